package schema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/words"
)

// findHeader sets the grid's header to the row that names the most of the columns, or to the one that the table names.
func (b *binder) findHeader(columns []*Column) bool {
	g, table := b.grid, b.grid.Table
	if b.headerIsGiven = table.HeaderRow != 0 && (!b.isPatch || b.keepsHeaderRow(columns)); b.headerIsGiven {
		g.header = g.indexOf(table.HeaderRow)
		if g.header == g.Sheet.Len() || g.Sheet.Row(g.header).Number() != table.HeaderRow {
			b.reportSheet(table.HeaderRow, "Row "+words.Number(table.HeaderRow)+" is blank, but `headerRow` says that it holds the column names.",
				"Change `headerRow` at "+b.spec.Place(table.Line).String()+", or leave it out to have the header found.")
			return false
		}
	} else if g.header = b.likeliestHeader(columns); g.header < 0 {
		b.reportSheet(0, "The sheet is empty, but "+b.tableName()+" needs at least a row of column names.",
			"Put these names in its first row: "+strings.Join(headersOf(columns), ", ")+".")
		return false
	}
	g.HeaderRow = g.Sheet.Row(g.header).Number()
	return true
}

func (b *binder) likeliestHeader(columns []*Column) (index int) {
	firstRow := b.grid.Table.FirstRow
	if b.isPatch {
		firstRow = 0
	}
	return header.Find(b.grid.Sheet, firstRow, len(columns), func(i int) int { return b.headersIn(i, columns).count(columns) })
}

// keepsHeaderRow reports whether a patch has its header where the table's sheets do. It need not.
func (b *binder) keepsHeaderRow(columns []*Column) bool {
	given := b.grid.indexOf(b.grid.Table.HeaderRow)
	if _, stored := b.grid.RowAt(b.grid.Table.HeaderRow); !stored {
		return false
	}
	found := b.likeliestHeader(columns)
	return found < 0 || b.headersIn(given, columns).count(columns) >= max(1, b.headersIn(found, columns).count(columns))
}

func headersOf(columns []*Column) []string {
	texts := make([]string, len(columns))
	for i, column := range columns {
		texts[i] = column.Header()
	}
	return texts
}

// headersIn reads a row as names. Its first may start with the comment mark, and a name may be merged down from above.
func (b *binder) headersIn(index int, columns []*Column) *matcher {
	g := b.grid
	row := g.Sheet.Row(index)
	var cells []header.Name
	for col, cell := range row.Cells() {
		if !isBlank(cell) {
			cells = append(cells, header.Name{Text: written(cell), Slot: col})
		}
	}
	for _, merge := range g.Sheet.Merges {
		if merge.Top < row.Number() && row.Number() <= merge.Bottom && isBlank(row.Cell(merge.Left)) {
			if anchor := g.Sheet.Row(g.indexOf(merge.Top)); anchor.Number() == merge.Top && !isBlank(anchor.Cell(merge.Left)) {
				cells = append(cells, header.Name{Text: written(anchor.Cell(merge.Left)), Slot: merge.Left})
			}
		}
	}
	slices.SortFunc(cells, func(a, b header.Name) int { return cmp.Compare(a.Slot, b.Slot) })

	names := newMatcher(columns)
	for i, cell := range cells {
		if mark := b.commentMark(cell.Text); i == 0 && mark != "" && !slices.Contains(headersOf(columns), cell.Text) {
			if cell.Text = b.unmarked(trim(cell.Text[len(mark):]), cells[1:], columns); cell.Text == "" {
				continue
			}
		}
		names.Add(cell.Text, cell.Slot)
	}
	return names
}

// unmarked returns what follows a header's comment mark, if a column needs it; else it is a note's, and "".
func (b *binder) unmarked(text string, others []header.Name, columns []*Column) string {
	names := newMatcher(columns)
	names.Add(text, 1)
	for _, column := range columns {
		names.match(column)
	}
	repeated := slices.ContainsFunc(others, func(other header.Name) bool { return header.Normal(other.Text) == header.Normal(text) })
	if !names.All[0].IsClaimed() || repeated {
		return ""
	}
	return text
}

// commentMark returns the comment mark that a text starts with, or "".
func (b *binder) commentMark(text string) string {
	for _, mark := range b.comments {
		if strings.HasPrefix(text, mark) && !isErrorText(text) {
			return mark
		}
	}
	return ""
}
