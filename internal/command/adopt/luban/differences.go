package luban

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/adopt/carry"
)

// These are the cells that no setting reads as Luban does. Each is pointed out, so that no value changes in silence.

// leaveFalseComments lists the rows that start with the comment mark, but not in column A, where Luban looks for it.
func (d *draft) leaveFalseComments(s *sheet) {
	for _, row := range s.data {
		if header.IsComment(row, header.CommentMark) && s.root.someTitle(func(t *title) bool { return t.isFilled(row) }) {
			d.out.Leave(s.area(row.Number(), 0, row.Number(), 0),
				"The row's first filled cell starts with ##, so it is a comment, where Luban reads it as data of {table}. To have it, take the ## out.",
				d.names[d.current])
		}
	}
}

func (d *draft) doubtMerges(s *sheet) {
	if at := slices.IndexFunc(s.upright.Merges, s.sharesValue); at >= 0 {
		m := s.upright.Merges[at]
		carry.DoubtMerge(d.out, d.names[d.current], s.area(m.Top, m.Left, m.Bottom, m.Right))
	}
}

// sharesValue reports whether a merge puts a value in several records, or in several entries of a list that goes down.
func (s *sheet) sharesValue(m ingest.Merge) bool {
	at, isData := slices.BinarySearchFunc(s.data, m.Top, func(row ingest.Row, number int) int { return row.Number() - number })
	if !isData || m.Bottom == m.Top || s.root.over(m.Left) == nil || s.data[at].Cell(m.Left).Kind == ingest.Blank {
		return false
	}
	owner := s.root
	for t := s.root.over(m.Left); t != nil; t = t.over(m.Left) {
		if t.isDown() {
			owner = t
		}
	}
	if !owner.someTitle((*title).isDown) {
		return true
	}
	for _, row := range s.data[at+1:] {
		if row.Number() > m.Bottom {
			break
		}
		if owner.startsIn(row) {
			return true
		}
	}
	return false
}

func (t *title) over(col int) *title {
	return lists.Find(t.subs, func(sub *title) bool { return sub.left <= col && col <= sub.right })
}

// startsIn reports whether a row has a value under the title, other than in its lists that go down.
func (t *title) startsIn(row ingest.Row) bool {
	if t.subs == nil {
		return t.isFilled(row)
	}
	return slices.ContainsFunc(t.subs, func(sub *title) bool { return !sub.isDown() && sub.startsIn(row) })
}

func (t *title) isFilled(row ingest.Row) bool { return len(t.cellsIn(row)) > 0 }

// cellsIn returns a row's filled cells under the title.
func (t *title) cellsIn(row ingest.Row) (cells []ingest.Cell) {
	for col := t.left; col <= min(t.right, row.Width()); col++ {
		if cell := row.Cell(col); cell.Kind != ingest.Blank {
			cells = append(cells, cell)
		}
	}
	return cells
}

// doubtCells looks through the cells of a column or a field.
func (d *draft) doubtCells(k *kind, at *title) {
	switch {
	case k.key != nil && at.subs != nil && !at.isDown():
		hasBlankEntry := func(t *title, row ingest.Row) bool {
			return slices.ContainsFunc(t.subs, func(entry *title) bool { return entry.subs != nil && !entry.isFilled(row) })
		}
		if source, cells := at.firstRow(hasBlankEntry); source != "" {
			d.out.Doubt(d.names[d.current], at.name,
				"In {source}, {range} has a key with nothing under it. The map lacks that key, where Luban gives it zeros. If it needs them, type one.",
				source, cells)
		}
	case at.subs != nil:
	case k.elem != nil && k.separators() != "" && !at.isDown() && at.options["format"] != "json":
		hasMore := func(t *title, row ingest.Row) bool {
			cells := t.cellsIn(row)
			isCut := func(r rune) bool { return strings.ContainsRune(t.options["sep"], r) }
			return len(cells) > 1 || len(cells) == 1 && len(strings.FieldsFunc(cells[0].Text, isCut)) > 1
		}
		if source, cells := at.firstRow(hasMore); source != "" {
			d.out.Doubt(d.names[d.current], at.name,
				"In {source}, all of {range} is read, where Luban stops after the first cell or piece, since the type has its own sep. Take out what is not meant.",
				source, cells)
		}
	case k.scalar() == "string":
		isNoText := func(t *title, row ingest.Row) bool {
			kind := row.Cell(t.left).Kind
			return kind == ingest.Bool || kind == ingest.Date
		}
		if source, cells := at.firstRow(isNoText); source != "" {
			d.out.Doubt(d.names[d.current], at.name,
				"In {source}, {range} is a boolean or a time in a column of texts, which Luban spells in another way. Format the cell as text, and type it again.",
				source, cells)
		}
	}
}

// firstRow returns the place of the title's cells in the first row that passes a test, or blanks.
func (t *title) firstRow(test func(*title, ingest.Row) bool) (source, cells string) {
	for _, each := range t.everywhere() {
		for _, row := range each.sheet.data {
			if test(each, row) {
				return each.sheet.source(), each.sheet.area(row.Number(), each.left, row.Number(), each.right).Range()
			}
		}
	}
	return "", ""
}
