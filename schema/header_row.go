package schema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/words"
)

// headerSearchRows is how many rows from the top may be the header.
const headerSearchRows = 20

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
	index, most := -1, -1
	for i := 0; i < min(headerSearchRows, b.grid.Sheet.Len()) && most < len(columns); i++ {
		if first := b.grid.Table.FirstRow; first != 0 && !b.isPatch && i > 0 && b.grid.Sheet.Row(i).Number() >= first {
			break
		}
		names := b.headersIn(i, columns)
		if named := names.count(columns); named > most && len(names.list) > 0 {
			index, most = i, named
		}
	}
	return index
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
func (b *binder) headersIn(index int, columns []*Column) *headers {
	g := b.grid
	row := g.Sheet.Row(index)
	var cells []header
	for col, cell := range row.Cells() {
		if !isBlank(cell) {
			cells = append(cells, header{text: written(cell), slot: col})
		}
	}
	for _, merge := range g.Sheet.Merges {
		if merge.Top < row.Number() && row.Number() <= merge.Bottom && isBlank(row.Cell(merge.Left)) {
			if anchor := g.Sheet.Row(g.indexOf(merge.Top)); anchor.Number() == merge.Top && !isBlank(anchor.Cell(merge.Left)) {
				cells = append(cells, header{text: written(anchor.Cell(merge.Left)), slot: merge.Left})
			}
		}
	}
	slices.SortFunc(cells, func(a, b header) int { return cmp.Compare(a.slot, b.slot) })

	names := newHeaders(columns)
	for i, cell := range cells {
		if mark := b.commentMark(cell.text); i == 0 && mark != "" && !names.declared[cell.text] {
			if cell.text = b.unmarked(trim(cell.text[len(mark):]), cells[1:], columns); cell.text == "" {
				continue
			}
		}
		names.add(cell.text, cell.slot)
	}
	return names
}

// unmarked returns what follows a header's comment mark, if a column needs it; else it is a note's, and "".
func (b *binder) unmarked(text string, others []header, columns []*Column) string {
	names := newHeaders(columns)
	names.add(text, 1)
	for _, column := range columns {
		names.match(column)
	}
	repeated := slices.ContainsFunc(others, func(other header) bool { return NormalHeader(other.text) == names.list[0].normal })
	if !names.list[0].claimed || repeated {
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
