package template

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// tab is the plan of one table's sheet.
type tab struct {
	name  string
	table *schema.Table
	rows  *schema.Rows
	// tags holds each row's edition tags, or is nil.
	tags *schema.Vector
	// length is how many rows are copied.
	length           int
	headerRow, first int
	slots            []*slot
	// extras are the sheet's notes and undeclared columns, which are copied as text.
	extras []*extra
	// tagsCol is the column of edition tags, or 0; width is the number of columns.
	tagsCol, width int
}

// extra is a column that the table does not read.
type extra struct {
	header string
	col    int
	// from is where each of the table's sheets has it.
	from map[*schema.Grid]int
}

func newTab(build *schema.Build, table *schema.Table, withData bool) *tab {
	t := &tab{table: table, rows: build.Rows(table), headerRow: max(1, table.HeaderRow)}
	t.first = max(t.headerRow+1, table.FirstRow)
	if build.Edition == nil {
		t.rows, t.tags = t.rows.EveryEdition()
	}
	if withData {
		t.length = t.rows.Len()
		t.findExtras()
	}
	for _, column := range table.Columns {
		t.addColumn(column)
	}
	if !slices.ContainsFunc(t.slots, func(s *slot) bool { return s.order == 0 }) {
		slices.SortStableFunc(t.slots, func(a, b *slot) int { return cmp.Compare(a.order, b.order) })
	}
	for _, s := range t.slots {
		s.form = t.formOf(s)
	}
	t.placeColumns()
	return t
}

// The columns of a sheet of constants.
const nameCol, valueCol, docCol = 1, 2, 3

const docHeader = "#about"

func (t *tab) placeColumns() {
	t.width = len(t.slots)
	for i, s := range t.slots {
		s.col, s.row = i+1, t.first
		if t.table.Constants {
			s.col, s.row = valueCol, t.first+i
			t.width = docCol
		}
	}
	holdsTags := func(s *slot) bool { return s.header == t.table.Tags }
	if t.table.Tags != "" && !t.table.Constants && !slices.ContainsFunc(t.slots, holdsTags) {
		t.width++
		t.tagsCol = t.width
	}
	for _, e := range t.extras {
		t.width++
		e.col = t.width
	}
}

func (t *tab) findExtras() {
	for _, grid := range t.rows.Grids() {
		header, ok := grid.RowAt(grid.HeaderRow)
		if !ok {
			continue
		}
		for col, cell := range header.Cells() {
			name := strings.TrimSpace(cell.Plain())
			if name == "" || grid.Reads(col) || t.table.Constants && name == docHeader {
				continue
			}
			e := lists.Find(t.extras, func(e *extra) bool { return e.header == name && e.from[grid] == 0 })
			if e == nil {
				e = &extra{header: name, from: map[*schema.Grid]int{}}
				t.extras = append(t.extras, e)
			}
			e.from[grid] = col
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
func (t *tab) typed(s *slot, row int, value schema.Value) string {
	cell := t.cellAt(t.rows.PartPlace(row, s.column, value))
	if cell.Kind == ingest.Number && cell.Percent() {
		return cell.Plain() + " as %"
	}
	return strings.TrimSpace(cell.Plain())
}
