package template

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/internal/workbook"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// tab is the plan of one table's sheet.
type tab struct {
	*workbook.Sheet
	build *schema.Build
	table *schema.Table
	rows  *schema.Rows
	// tags holds each row's edition tags, or is nil.
	tags     *schema.Vector
	withData bool
	// headerRow is the first of the header's rows, and first that of the data.
	headerRow, headerRows, first int
	slots                        []*slot
	// shared is set while a union's cases are laid out.
	shared *sharedSlots
	// starts has the first line of each record, or each line of a matrix.
	starts []spot
	// extras are the sheet's notes and undeclared columns, which are copied as text.
	extras []*extra
	// tagsCol is the column of edition tags, or 0; width is the number of columns.
	tagsCol, width int
	headings       map[int]heading
}

func newTab(sheet *workbook.Sheet, build *schema.Build, table *schema.Table, withData bool) *tab {
	sheet.Sideways = table.Transpose
	t := &tab{Sheet: sheet, build: build, table: table, rows: build.Rows(table), withData: withData, headings: map[int]heading{}}
	t.headerRow, t.headerRows = max(1, table.HeaderRow), max(1, table.HeaderRows)
	t.first = max(t.headerRow+t.headerRows, table.FirstRow)
	if build.Edition == nil {
		t.rows, t.tags = t.rows.EveryEdition()
	}
	if withData {
		t.findExtras()
	}
	if table.Matrix {
		t.planMatrix()
	} else {
		t.planColumns()
	}
	t.addSkipColumns()
	t.placeTheRest()
	return t
}

// hasNamedRows reports whether the tab is one of names and values.
func (t *tab) hasNamedRows() bool { return t.table.Constants && !t.table.Record }

// The columns of a sheet of constants.
const nameCol, valueCol, docCol = 1, 2, 3

const docHeader = "#about"

func (t *tab) planColumns() {
	placers := lists.Map(t.table.Columns, t.addColumn)
	linkTags(t.slots)
	for row, line := 0, 0; row < t.rows.Len(); row++ {
		start, lines := spot{row: row, line: line}, 1
		for i, place := range placers {
			lines = max(lines, place(start, t.rows.At(row, t.table.Columns[i])))
		}
		t.starts = append(t.starts, start)
		line += lines
	}
	if !slices.ContainsFunc(t.slots, func(s *slot) bool { return s.order == 0 }) {
		slices.SortStableFunc(t.slots, func(a, b *slot) int { return cmp.Compare(a.order, b.order) })
	}
	t.sortEqualHeaders()
	equals := map[string]int{}
	for i, s := range t.slots {
		s.form = t.formOf(s)
		if t.hasNamedRows() {
			s.place(valueCol, t.first+i, valueCol, t.first+i)
			t.width = docCol
			continue
		}
		// `nth` counts the equal headers that nothing reads too.
		for equals[s.header]++; equals[s.header] < s.column.Nth; equals[s.header]++ {
			t.width++
			t.unplacedExtra(s.header).col = t.width
		}
		t.width++
		s.place(t.width, t.first, t.width, t.LastRow())
	}
}

// sortEqualHeaders puts the slots that share a header in the order of their `nth`.
func (t *tab) sortEqualHeaders() {
	positions := map[string][]int{}
	for i, s := range t.slots {
		positions[s.header] = append(positions[s.header], i)
	}
	for _, equal := range positions {
		sorted := lists.Map(equal, func(i int) *slot { return t.slots[i] })
		slices.SortStableFunc(sorted, func(a, b *slot) int { return cmp.Compare(a.column.Nth, b.column.Nth) })
		for i, at := range equal {
			t.slots[at] = sorted[i]
		}
	}
}

func (t *tab) placeTheRest() {
	holdsTags := func(s *slot) bool { return s.header == t.table.Tags }
	if t.table.Tags != "" && !t.table.Constants && !slices.ContainsFunc(t.slots, holdsTags) {
		t.width++
		t.tagsCol = t.width
	}
	for _, e := range t.extras {
		if e.col == 0 {
			t.width++
			e.col = t.width
		}
	}
}

func (t *tab) isUnreadable() bool {
	return t.rows.Incomplete || t.tags != nil && t.tags.HasBad() ||
		slices.ContainsFunc(t.table.Columns, func(c *schema.Column) bool { return t.rows.Column(c).HasBad() })
}

func (t *tab) gridOf(place diag.Place) *schema.Grid {
	return lists.Find(t.rows.Grids(), func(g *schema.Grid) bool { return g.File == place.File && g.Sheet.Name == place.Sheet })
}

// cellAt returns a cell of the sheets that the table is read from today.
func (t *tab) cellAt(place diag.Place) ingest.Cell {
	if grid := t.gridOf(place); grid != nil && place.Col > 0 {
		if row, ok := grid.RowAt(place.Row); ok {
			return row.Cell(place.Col)
		}
	}
	return ingest.Cell{}
}

// typed returns what a slot's value is typed as today. A number shown as a percentage ends in "%", and reads as no value.
func (t *tab) typed(s *slot, c cell) string {
	if c.row == noRow {
		return ""
	}
	cell := t.cellAt(t.rows.PartPlace(c.row, s.column, c.value))
	if cell.Kind == ingest.Number && cell.Percent() {
		return cell.Plain() + " as %"
	}
	return strings.TrimSpace(cell.Plain())
}
