package schema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// findHeader sets the grid's header to the row that names the most of the columns, or to the one that the table names.
func (b *binder) findHeader(columns []*Column) bool {
	g, table := b.grid, b.grid.Table
	given, stored := g.find(table.HeaderRow)
	b.headerIsGiven = table.HeaderRow != 0 && (!b.isPatch || stored && b.keepsHeaderRow(given, columns))
	g.header = given
	if !b.headerIsGiven {
		g.header = b.likeliestHeader(columns)
	}
	switch {
	case b.headerIsGiven && !stored:
		b.report(problem.Problem{
			Code: diag.Read, Place: diag.Place{File: g.File, Sheet: g.Sheet.Name, Row: table.HeaderRow},
			Message: message.New("Row {row:grouped} is blank, but `headerRow` says that it holds the column names.", table.HeaderRow),
			Hint:    message.New("Change `headerRow` at {place}, or leave it out to have the header found.", b.spec.Place(table.Line)),
		})
		return false
	case g.header < 0:
		b.report(problem.Problem{
			Code: diag.Read, Place: diag.Place{File: g.File, Sheet: g.Sheet.Name},
			Message: message.New("The sheet is empty, but {table} needs at least a row of column names.", table.described()),
			Hint:    message.New("Put these names in its first row: {headers:commas}.", headersOf(columns)),
		})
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
func (b *binder) keepsHeaderRow(given int, columns []*Column) bool {
	found := b.likeliestHeader(columns)
	return found < 0 || b.headersIn(given, columns).count(columns) >= max(1, b.headersIn(found, columns).count(columns))
}

func headersOf(columns []*Column) []string { return lists.Map(columns, (*Column).Header) }

// headersIn reads a row as names. Its first may start with the comment mark, and a name may be merged down from above.
func (b *binder) headersIn(index int, columns []*Column) *matcher {
	g := b.grid
	row := g.Sheet.Row(index)
	var cells []header.Name
	for col, cell := range row.Cells() {
		if !celltext.IsBlank(cell) {
			cells = append(cells, header.Name{Text: celltext.Written(cell), Slot: col})
		}
	}
	for _, merge := range g.Sheet.Merges {
		if merge.Top < row.Number() && row.Number() <= merge.Bottom && celltext.IsBlank(row.Cell(merge.Left)) {
			if anchor, stored := g.RowAt(merge.Top); stored && !celltext.IsBlank(anchor.Cell(merge.Left)) {
				cells = append(cells, header.Name{Text: celltext.Written(anchor.Cell(merge.Left)), Slot: merge.Left})
			}
		}
	}
	slices.SortFunc(cells, func(a, b header.Name) int { return cmp.Compare(a.Slot, b.Slot) })

	names := newMatcher(columns)
	for i, cell := range cells {
		if mark := b.commentMark(cell.Text); i == 0 && mark != "" && !slices.Contains(headersOf(columns), cell.Text) {
			cell.Text = b.unmarked(celltext.Trim(cell.Text[len(mark):]), cells[1:], columns)
			if cell.Text == "" {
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
	repeated := slices.ContainsFunc(others, func(other header.Name) bool { return header.Normal(other.Text) == header.Normal(text) })
	if names.count(columns) == 0 || repeated {
		return ""
	}
	return text
}

// commentMark returns the comment mark that a text starts with, or "".
func (b *binder) commentMark(text string) string {
	for _, mark := range b.comments {
		if strings.HasPrefix(text, mark) && !celltext.IsError(text) {
			return mark
		}
	}
	return ""
}
