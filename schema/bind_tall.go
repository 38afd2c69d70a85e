package schema

import (
	"maps"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// heading is a slot's name, and the lowest of the cells that make it.
type heading struct {
	text string
	at   address
}

// headerFrom returns the rows of the header that starts in a row, and how many of the columns it names; -1 if it has no names.
// Where the rows could be chosen in several ways, it takes the first that names the most.
func (b *binder) headerFrom(top int, columns []*Column) (rows []int, named int) {
	height := b.grid.Table.HeaderRows
	if height <= 1 {
		return []int{top}, b.headersIn(top, columns).count(columns)
	}
	named = -2
	for _, choice := range b.tallChoices(top, height) {
		names, _ := b.tallNames(choice, columns)
		if count := names.count(columns); count > named {
			rows, named = choice, count
		}
	}
	// A patch need not have its header as the table's sheets do.
	if b.isPatch && b.headersIn(top, columns).count(columns) > named {
		return []int{top}, b.headersIn(top, columns).count(columns)
	}
	return rows, named
}

// tallChoices lists the rows that could be a tall header: those that follow one another; or, since a header may have
// comments between its rows, and its rows may start with a mark such as "##var", those that all start alike.
func (b *binder) tallChoices(top, height int) [][]int {
	g := b.grid
	var following []int
	for i := top; i < g.indexOf(g.upright.Row(top).Number()+height); i++ {
		following = append(following, i)
	}
	if marked := b.lubanNameRows(top, height); len(marked) == height {
		return [][]int{marked}
	}
	choices := [][]int{following}
	alike := map[string][]int{}
	for i := top + 1; i < min(g.upright.Len(), top+2*height+2) && len(alike[""]) < height-1; i++ {
		mark := ""
		if _, first := firstFilled(g.upright.Row(i), 1); b.isComment(first) {
			mark = celltext.Written(first)
		}
		alike[mark] = append(alike[mark], i)
		if len(alike[mark]) == height-1 {
			choices = append(choices, append([]int{top}, alike[mark]...))
		}
	}
	return choices
}

// lubanNameRows returns a row, and those of the comments under it that say that they hold further names.
func (b *binder) lubanNameRows(top, height int) []int {
	rows := []int{top}
	for i := top + 1; i < b.grid.upright.Len() && len(rows) < height && b.isComment(b.grid.upright.Row(i).Cell(1)); i++ {
		if header.MarksNames(b.grid.upright.Row(i).Cell(1).Text) {
			rows = append(rows, i)
		}
	}
	return rows
}

// tallNames joins each column's cells in the header's rows.
func (b *binder) tallNames(rows []int, columns []*Column) (*matcher, map[int]heading) {
	levels := lists.Map(rows, func(index int) []headerCell { return b.unmarkedCells(index, columns) })
	if mark := b.grid.Table.Tags; slices.Contains(b.comments, mark) {
		b.headMarks(rows[0], levels)
	}
	// lowest gives the last level in which each column has a cell.
	lowest := map[int]int{}
	for level, cells := range levels {
		for _, cell := range cells {
			for col := cell.at.col; col <= cell.at.col+cell.span; col++ {
				lowest[col] = level
			}
		}
	}
	cols := slices.Sorted(maps.Keys(lowest))
	headings := map[int]heading{}
	for level, cells := range levels {
		headColumns(cells, lists.Filter(cols, func(col int) bool { return lowest[col] >= level }), headings, func(col int) bool {
			return lowest[col] > level
		})
	}
	names := newMatcher(columns)
	var last *header.Name
	for _, col := range cols {
		if last != nil && headings[col] == headings[col-1] {
			last.Span++
		} else {
			last = names.Add(headings[col].text, col)
		}
	}
	return names, headings
}

// headMarks names the column of a header's comment marks after the mark alone, for a table that has its tags there.
func (b *binder) headMarks(top int, levels [][]headerCell) {
	mark := b.grid.Table.Tags
	col, first := firstFilled(b.grid.upright.Row(top), 1)
	if b.commentMark(celltext.Written(first)) != mark {
		return
	}
	for level := range levels {
		levels[level] = slices.DeleteFunc(levels[level], func(cell headerCell) bool { return cell.at.col == col })
	}
	levels[0] = slices.Insert(levels[0], 0, headerCell{text: mark, at: address{top, col}, isMerged: true})
}

// headColumns adds one row's cells to the headings that the rows above have made.
// A cell that is not merged also heads the columns to its right that are filled below, as far as the cell above it does.
func headColumns(cells []headerCell, cols []int, headings map[int]heading, isFilledBelow func(col int) bool) {
	var current *headerCell
	var parent heading
	for _, col := range cols {
		above := headings[col]
		if len(cells) > 0 && cells[0].at.col == col {
			current, parent, cells = &cells[0], above, cells[1:]
		}
		switch {
		case current == nil, above.at == current.at:
		case col <= current.at.col+current.span, !current.isMerged && above == parent && isFilledBelow(col):
			text := current.text
			if above.text != "" {
				text = above.text + "." + text
			}
			headings[col] = heading{text, current.at}
		}
	}
}

// unmarkedCells returns a header row's cells. What follows a comment mark is a name only if a column's header starts with it.
func (b *binder) unmarkedCells(index int, columns []*Column) []headerCell {
	cells := b.grid.headerCells(index)
	if len(cells) == 0 || b.commentMark(cells[0].text) == "" || slices.Contains(headersOf(columns), cells[0].text) {
		return cells
	}
	cells[0].text = celltext.Trim(cells[0].text[len(b.commentMark(cells[0].text)):])
	startsHeader := func(text string) bool {
		first, _, _ := strings.Cut(text, ".")
		return header.Normal(first) == header.Normal(cells[0].text)
	}
	isRepeated := slices.ContainsFunc(cells[1:], func(other headerCell) bool { return startsHeader(other.text) })
	if isRepeated || !slices.ContainsFunc(headersOf(columns), startsHeader) {
		return cells[1:]
	}
	return cells
}
