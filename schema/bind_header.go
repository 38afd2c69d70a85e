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
	if !b.headerIsGiven {
		given = b.likeliestHeader(columns)
	}
	switch {
	case b.headerIsGiven && !stored:
		b.report(problem.Problem{
			Code: diag.Read, Place: b.blankHeaderPlace(),
			Message: message.New("{row:capital} is blank, but `headerRow` says that it holds the column names.",
				g.lineName(table.HeaderRow)),
			Hint: message.New("Change `headerRow` at {place}, or leave it out to have the header found.", b.spec.Place(table.Line)),
		})
		return false
	case given < 0:
		b.report(problem.Problem{
			Code: diag.Read, Place: diag.Place{File: g.File, Sheet: g.Sheet.Name},
			Message: message.New("The sheet is empty, but {table} needs at least a row of column names.", table.described()),
			Hint:    message.New("Put these names in its first row: {headers:commas}.", headersOf(columns)),
		})
		return false
	}
	rows := []int{given}
	if table.HeaderRows > 1 {
		rows, _ = b.headerFrom(given, columns)
	}
	g.setHeader(rows...)
	return true
}

func (g *Grid) setHeader(rows ...int) {
	g.headerRows, g.header = rows, rows[len(rows)-1]
	g.HeaderRow = g.upright.Row(rows[0]).Number()
}

func (b *binder) blankHeaderPlace() diag.Place {
	place := b.grid.placeOf(b.grid.Table.HeaderRow, 0)
	place.Line = 0
	return place
}

// namedFrom returns how many of the columns a header that starts in a row would name, or -1 if it has no names.
func (b *binder) namedFrom(top int, columns []*Column) int {
	// Otherwise a title and the header's upper rows could pass for the header, and its last row for data.
	if b.grid.Table.HeaderRows > 1 && len(b.unmarkedCells(top, columns)) == 0 {
		return -1
	}
	_, named := b.headerFrom(top, columns)
	return named
}

// readHeader returns the names in the grid's header, and notes those that are not simply a cell of it.
func (b *binder) readHeader(columns []*Column) *matcher {
	g := b.grid
	if len(g.headerRows) > 1 {
		names, headings := b.tallNames(g.headerRows, columns)
		g.headings = headings
		return names
	}
	names := b.headersIn(g.header, columns)
	g.headings = map[int]heading{}
	for _, name := range names.All {
		for slot := name.Slot + 1; slot <= name.Slot+name.Span; slot++ {
			g.headings[slot] = heading{name.Text, address{g.header, name.Slot}}
		}
	}
	return names
}

func (b *binder) likeliestHeader(columns []*Column) (index int) {
	firstRow := b.grid.Table.FirstRow
	if b.isPatch {
		firstRow = 0
	}
	return header.Find(b.grid.upright, firstRow, len(columns), func(i int) int { return b.namedFrom(i, columns) })
}

// keepsHeaderRow reports whether a patch has its header where the table's sheets do. It need not.
func (b *binder) keepsHeaderRow(given int, columns []*Column) bool {
	found := b.likeliestHeader(columns)
	return found < 0 || b.namedFrom(given, columns) >= max(1, b.namedFrom(found, columns))
}

func headersOf(columns []*Column) []string { return lists.Map(columns, (*Column).Header) }

// headerCell is a cell of a header's row that has a text, its own or one merged down from above.
type headerCell struct {
	text string
	// at is where the text is typed, and span counts the further columns that it is merged across.
	at       address
	span     int
	isMerged bool
}

func (g *Grid) headerCells(index int) []headerCell {
	row := g.upright.Row(index)
	var cells []headerCell
	for col, cell := range row.Cells() {
		if isFilled(cell) {
			cells = append(cells, headerCell{text: celltext.Written(cell), at: address{index, col}})
		}
	}
	own := len(cells)
	for _, merge := range g.upright.Merges {
		if merge.Top > row.Number() || merge.Bottom < row.Number() {
			continue
		}
		at, isOwn := slices.BinarySearchFunc(cells[:own], merge.Left, func(c headerCell, col int) int { return c.at.col - col })
		if isOwn {
			cells[at].span, cells[at].isMerged = merge.Right-merge.Left, true
		} else if anchor, stored := g.find(merge.Top); stored && isFilled(g.upright.Row(anchor).Cell(merge.Left)) {
			text := celltext.Written(g.upright.Row(anchor).Cell(merge.Left))
			cells = append(cells, headerCell{text, address{anchor, merge.Left}, merge.Right - merge.Left, true})
		}
	}
	slices.SortFunc(cells, func(a, b headerCell) int { return cmp.Compare(a.at.col, b.at.col) })
	// A name that is hidden under a merge is still a name.
	for i := 1; i < len(cells); i++ {
		cells[i-1].span = min(cells[i-1].span, cells[i].at.col-cells[i-1].at.col-1)
	}
	return g.joinBrackets(cells)
}

// joinBrackets makes "[cost" and a later "cost]" one cell that is merged across both, which a text file cannot have otherwise.
// A table that declares either as a header has them as two.
func (g *Grid) joinBrackets(cells []headerCell) []headerCell {
	isDeclared := func(cell headerCell) bool { return slices.Contains(headersOf(g.Table.Columns), cell.text) }
	for i := 0; i+1 < len(cells); i++ {
		text, opens := strings.CutPrefix(cells[i].text, "[")
		if name, _, _ := strings.Cut(text, "#"); opens && cells[i+1].text == name+"]" &&
			!slices.ContainsFunc(cells[i:i+2], isDeclared) {
			cells[i] = headerCell{text, cells[i].at, cells[i+1].at.col - cells[i].at.col, true}
			cells = slices.Delete(cells, i+1, i+2)
		}
	}
	return cells
}

// headersIn reads a row as names. Its first may start with the comment mark, and a name may be merged down from above.
func (b *binder) headersIn(index int, columns []*Column) *matcher {
	cells := b.grid.headerCells(index)
	names := newMatcher(columns)
	for i, cell := range cells {
		if mark := b.commentMark(cell.text); i == 0 && mark != "" && !slices.Contains(headersOf(columns), cell.text) {
			cell.text = b.unmarked(celltext.Trim(cell.text[len(mark):]), cells[1:], columns)
			if cell.text == "" && mark == b.grid.Table.Tags {
				cell.text = mark
			} else if cell.text == "" {
				continue
			}
		}
		names.Add(cell.text, cell.at.col).Span = cell.span
	}
	return names
}

// unmarked returns what follows a header's comment mark, if a column needs it; else it is a note's, and "".
func (b *binder) unmarked(text string, others []headerCell, columns []*Column) string {
	names := newMatcher(columns)
	names.Add(text, 1)
	repeated := slices.ContainsFunc(others, func(other headerCell) bool { return header.Normal(other.text) == header.Normal(text) })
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
