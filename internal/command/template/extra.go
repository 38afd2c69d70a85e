package template

import (
	"cmp"
	"maps"
	"slices"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// extra is a column that the table does not read.
type extra struct {
	header string
	col    int
	// from is where each of the table's sheets has it.
	from map[*schema.Grid]int
}

func (t *tab) findExtras() {
	byHeader := map[string][]*extra{}
	for _, grid := range t.rows.Grids() {
		headers, seen := grid.Headers(), map[string]int{}
		for _, col := range slices.Sorted(maps.Keys(headers)) {
			name := headers[col]
			if grid.Reads(col) || t.hasNamedRows() && name == docHeader {
				continue
			}
			if seen[name] == len(byHeader[name]) {
				byHeader[name] = append(byHeader[name], t.addExtra(name))
			}
			byHeader[name][seen[name]].from[grid] = col
			seen[name]++
		}
	}
}

func (t *tab) addExtra(name string) *extra {
	t.extras = append(t.extras, &extra{header: name, from: map[*schema.Grid]int{}})
	return t.extras[len(t.extras)-1]
}

// unplacedExtra returns an extra with that header which has no column yet. It adds a blank one if need be.
func (t *tab) unplacedExtra(name string) *extra {
	for _, e := range t.extras {
		if e.col == 0 && header.Normal(e.header) == header.Normal(name) {
			return e
		}
	}
	return t.addExtra(name)
}

// addSkipColumns makes sure of the columns that `skipRows` looks in.
func (t *tab) addSkipColumns() {
	for _, rule := range t.table.SkipRows {
		isRule := func(name string) bool { return header.Normal(name) == header.Normal(rule.Header) }
		has := isRule(t.table.Tags) || slices.ContainsFunc(t.slots, func(s *slot) bool { return isRule(s.header) })
		if t.hasNamedRows() {
			has = isRule(cmp.Or(t.table.NameHeader, "name")) || isRule(cmp.Or(t.table.ValueHeader, "value"))
		}
		if !has {
			t.unplacedExtra(rule.Header)
		}
	}
}

func (w *writer) writeExtra(t *tab, e *extra, sources map[int]diag.Place) {
	w.startColumn(t, e.col, e.header, noteColor, asText)
	for row, from := range sources {
		if t.table.Transpose {
			from.Row = e.from[t.gridOf(from)]
		} else {
			from.Col = e.from[t.gridOf(from)]
		}
		text := t.mergedCellAt(from).Plain()
		t.SetText(e.col, row, text)
		t.Fit(e.col, row, termtext.Width(text))
	}
}

// mergedCellAt is cellAt, but a blank under a merge has the merged cell's value.
func (t *tab) mergedCellAt(place diag.Place) ingest.Cell {
	cell := t.cellAt(place)
	if cell.Kind != ingest.Blank || len(t.table.SkipRows) == 0 || t.gridOf(place) == nil {
		return cell
	}
	for _, m := range t.gridOf(place).Sheet.Merges {
		if m.Top <= place.Row && place.Row <= m.Bottom && m.Left <= place.Col && place.Col <= m.Right {
			place.Row, place.Col = m.Top, m.Left
			return t.cellAt(place)
		}
	}
	return cell
}

// sourcesOfRows gives, for each row of the tab, a cell of the row of today's sheets that it is copied from.
func (t *tab) sourcesOfRows() map[int]diag.Place {
	sources := map[int]diag.Place{}
	if !t.withData || len(t.extras) == 0 {
		return sources
	}
	for _, s := range t.slots {
		for _, c := range s.cells {
			if _, known := sources[s.row+c.line]; !known && !t.table.Matrix && (c.line > 0 || t.hasNamedRows()) {
				sources[s.row+c.line] = t.rows.PartPlace(c.row, s.column, c.value)
			}
		}
	}
	for _, start := range t.starts {
		if t.table.Matrix {
			sources[t.first+start.line] = t.rows.Place(start.row, t.table.Columns[0])
		} else if !t.hasNamedRows() {
			sources[t.first+start.line] = t.rows.RowPlace(start.row)
		}
	}
	return sources
}
