package adopt

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

func (t *table) readColumns(sheet *ingest.Sheet) {
	headers, uses := t.headers()
	rows := t.dataRows(sheet, headers)
	t.rows = lists.Map(rows, ingest.Row.Number)
	if t.tool == luban {
		t.noteLubanTags(rows)
	}
	var repeated, spanning, reserved []string
	for _, c := range headers {
		switch {
		case uses[header.Normal(c.header)] > 1:
			repeated = append(repeated, c.header)
		case strings.Contains(header.Normal(c.header), header.NumberMark):
			reserved = append(reserved, c.header)
		case t.spansColumns(sheet, c.col, rows):
			spanning = append(spanning, c.header)
		default:
			c.collect(sheet, rows)
			t.columns = append(t.columns, c)
		}
	}
	slices.Sort(repeated)
	t.leaveOut(slices.Compact(repeated),
		"Left out {@headers:quoted:and}: a repeated header cannot be read. Number the columns (Skill1, Skill2) to read them as a list.")
	t.leaveOut(spanning,
		"Left out {@headers:quoted:and}: one header over several columns cannot be read. Give each column a header of its own (cost.item, cost.count).")
	t.leaveOut(reserved, "Left out {@headers:quoted:and}: {{n}} in a header stands for a number. Rename the column.")
	nameColumns(t.columns)
}

func (t *table) leaveOut(headers []string, why message.Template) {
	if len(headers) > 0 {
		t.leftOut = true
		t.remarks = append(t.remarks, why.Text().With("headers", headers))
	}
}

// headers returns a column for each header that is no note, and how often each is used.
func (t *table) headers() (columns []*column, uses map[string]int) {
	uses = map[string]int{}
	for col, cell := range t.Names.Cells() {
		name := strings.TrimSpace(cell.Plain())
		if len(uses) == 0 && t.tool != luban && header.IsComment(t.Names, header.CommentMark) {
			name = strings.TrimSpace(strings.TrimPrefix(name, header.CommentMark))
		}
		if header.Normal(name) == "" || strings.HasPrefix(name, "#") {
			continue
		}
		c := &column{header: name, col: col, declared: parseDeclaration(t.Types.Cell(col).Text)}
		c.declared.readOptions(name + " " + t.Options.Cell(col).Text)
		if strings.Contains(name, "#format=") { // JSON or Lua, in Luban
			c.declared = declaration{scalar: scalar(schema.KindString)}
		}
		if doc := strings.Join(strings.Fields(t.Docs.Cell(col).Plain()), " "); !strings.EqualFold(doc, name) {
			c.doc = doc
		}
		uses[header.Normal(name)]++
		columns = append(columns, c)
	}
	return columns, uses
}

// spansColumns reports whether a header is merged over further columns that hold data.
func (t *table) spansColumns(sheet *ingest.Sheet, col int, rows []ingest.Row) bool {
	return slices.ContainsFunc(sheet.Merges, func(m ingest.Merge) bool {
		return m.Top == t.Names.Number() && m.Left == col && slices.ContainsFunc(rows, func(row ingest.Row) bool {
			for at := range row.Cells() {
				if m.Left < at && at <= m.Right {
					return true
				}
			}
			return false
		})
	})
}

// dataRows returns the rows that check will read, and settles the comment marks.
func (t *table) dataRows(sheet *ingest.Sheet, headers []*column) (rows []ingest.Row) {
	for i := range sheet.Len() {
		row := sheet.Row(i)
		if row.Number() > t.Names.Number() && row.Number() >= t.First && !header.IsComment(row, header.CommentMark) &&
			slices.ContainsFunc(headers, func(c *column) bool { return strings.TrimSpace(row.Cell(c.col).Text) != "" }) {
			rows = append(rows, row)
		}
	}
	for _, mark := range []string{"#", "//"} {
		isMarked := func(row ingest.Row) bool { return header.IsComment(row, mark) }
		marked := lists.Filter(rows, isMarked)
		if len(marked) > 0 && len(marked) < len(rows) && len(headers) > 1 && (mark == "//" || lists.All(marked, isHashComment)) {
			if t.reading.Comment == nil {
				t.reading.Comment = []string{header.CommentMark}
			}
			t.reading.Comment = append(t.reading.Comment, mark)
			rows = slices.DeleteFunc(rows, isMarked)
		}
	}
	return rows
}

// isHashComment reports whether a row that starts with # is a remark or
// a row put aside, rather than a value such as #FF0000 or #N/A.
func isHashComment(row ingest.Row) bool {
	cells := header.Filled(row)
	rest := strings.TrimPrefix(strings.TrimSpace(cells[0].Text), "#")
	return strings.HasPrefix(rest, " ") || len(cells) == 1 && rest != strings.ToUpper(rest)
}

func (t *table) column(name string) *column {
	return lists.Find(t.columns, func(c *column) bool { return c.name == name })
}
