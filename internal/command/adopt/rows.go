package adopt

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

// dataRows returns the rows that check will read, and settles which are comments or switched off.
func (t *table) dataRows(headers []*column) []ingest.Row {
	rows := make([]ingest.Row, 0, t.sheet.Len())
	for i := range t.sheet.Len() {
		row := t.sheet.Row(i)
		if row.Number() > t.Names.Number() && row.Number() >= t.First && !header.IsComment(row, header.CommentMark) {
			rows = append(rows, row)
		}
	}
	signed := lists.Filter(rows, startsWithSign)
	for _, mark := range commentMarks {
		marked := lists.Filter(signed, func(row ingest.Row) bool { return isCommentedOut(row, mark) })
		if len(headers) > 0 && len(marked) > 0 && t.isCommentMark(mark, marked, rows, headers) {
			if t.reading.Comment == nil {
				t.reading.Comment = []string{header.CommentMark}
			}
			t.reading.Comment = append(t.reading.Comment, mark)
			rows = slices.DeleteFunc(rows, func(row ingest.Row) bool { return isCommentedOut(row, mark) })
		}
	}
	rows = t.dropEnd(rows, headers)
	for _, c := range headers {
		rows = t.switchOff(c, rows)
	}
	return slices.DeleteFunc(rows, func(row ingest.Row) bool {
		return !slices.ContainsFunc(headers, func(c *column) bool { return strings.TrimSpace(row.Cell(c.col).Text) != "" })
	})
}

// commentMarks may start a row that is no data. All but the first two start names too, so they count only among numbers.
var commentMarks = []string{"#", "//", "_", ";", "--", "*", "!"}

func startsWithSign(row ingest.Row) bool {
	for _, cell := range row.Cells() {
		if text := strings.TrimSpace(cell.Text); text != "" {
			return slices.ContainsFunc(commentMarks, func(mark string) bool { return mark[0] == text[0] })
		}
	}
	return false
}

var (
	colourForm = lazy.Regexp(`^#([[:xdigit:]]{6}|[[:xdigit:]]{8})$`)
	errorForm  = lazy.Regexp(`^#(N/A|[A-Z/0]+[!?]|#+)$`)
)

func isCommentedOut(row ingest.Row, mark string) bool {
	return header.IsComment(row, mark) && !errorForm().MatchString(strings.TrimSpace(header.Filled(row)[0].Text))
}

// isCommentMark reports whether the rows that start with a mark are remarks or rows put aside, rather than
// values such as #FF0000.
func (t *table) isCommentMark(mark string, marked, rows []ingest.Row, headers []*column) bool {
	if slices.Index(commentMarks, mark) > 1 {
		first := headers[0]
		ids := lists.Count(rows, func(row ingest.Row) bool { return isPlainInteger(row.Cell(first.col)) })
		isAtStart := func(row ingest.Row) bool { return firstColumn(row) <= first.col }
		return ids > 0 && 10*(ids+len(marked)) >= 9*len(rows) && lists.All(marked, isAtStart) && !header.IsComment(t.Names, mark)
	}
	isAmongIDs := slices.ContainsFunc(rows, func(row ingest.Row) bool { return isPlainInteger(row.Cell(headers[0].col)) })
	isValue := func(row ingest.Row) bool {
		return colourForm().MatchString(strings.TrimSpace(header.Filled(row)[0].Text)) &&
			(!isAmongIDs || firstColumn(row) > headers[0].col)
	}
	inMargin := lists.All(marked, func(row ingest.Row) bool { return firstColumn(row) < headers[0].col })
	switch values := lists.Count(marked, isValue); {
	case values == len(marked) || len(marked) == len(rows) && !inMargin:
		return false
	case values > 0:
		t.doubt("", "{cell} starts with {mark}, as colours here do too, so its row is read as data. To leave it out, start it with ##.",
			t.firstCell(marked[slices.IndexFunc(marked, func(row ingest.Row) bool { return !isValue(row) })]), mark)
		return false
	}
	return true
}

// dropEnd leaves out a last row that only says that the table ends.
func (t *table) dropEnd(rows []ingest.Row, headers []*column) []ingest.Row {
	if len(rows) < 2 || len(headers) < 2 {
		return rows
	}
	last := rows[len(rows)-1]
	text := last.Cell(headers[0].col).Text
	if !lists.OneOf(text, "END EOF") || len(header.Filled(last)) > 1 {
		return rows
	}
	// In a margin, the word may also stand beside a row of data.
	if slices.ContainsFunc(rows[:len(rows)-1], func(row ingest.Row) bool { return row.Cell(headers[0].col).Text == text }) {
		return rows
	}
	t.skipRows.Add(true, headers[0].header, text)
	return rows[:len(rows)-1]
}

func (t *table) firstCell(row ingest.Row) string {
	return t.place(row.Number(), firstColumn(row)).Cell()
}

// switchOff follows a column that is there only to leave rows out, such as "ignore" or "export".
func (t *table) switchOff(c *column, rows []ingest.Row) []ingest.Row {
	name := header.Normal(c.header)
	skips, exports := lists.OneOf(name, "ignore skip noexport 忽略 不导出"), lists.OneOf(name, "export isexport 导出 是否导出")
	if !skips && !exports {
		return rows
	}
	var off []string
	for _, row := range rows {
		text := strings.TrimSpace(row.Cell(c.col).Plain())
		yes, no := lists.OneOf(strings.ToLower(text), "1 true yes y x 是 √"), lists.OneOf(strings.ToLower(text), "0 false no n 否")
		switch {
		case text != "" && !yes && !no:
			return rows // it is data after all
		case skips && yes, exports && no:
			off = append(off, text)
		}
	}
	if off == nil {
		return rows
	}
	off = lists.Distinct(off)
	c.isSwitch = true
	t.skipRows.Add(true, c.header, plan.OneOrMore(off))
	return slices.DeleteFunc(rows, func(row ingest.Row) bool {
		return slices.Contains(off, strings.TrimSpace(row.Cell(c.col).Plain()))
	})
}
