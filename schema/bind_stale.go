package schema

import (
	"slices"

	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/internal/badcell"
)

// checkStale warns, once for each column, of the cells that are read though their formulas' results may be out of date.
func (b *binder) checkStale() {
	g := b.grid
	if !g.Sheet.HasStale() {
		return
	}
	for _, column := range append(slices.Clone(g.Table.Columns), tagsColumn(g.Table)) {
		var first diag.Place
		firstSlot, seen := 0, map[diag.Place]bool{}
		slots := g.Layout(column).slots()
		for record := range g.eachRow {
			for _, slot := range slots {
				place := g.place(record, slot)
				if _, isStale := g.Sheet.Stale(place.Row, place.Col); !isStale {
					continue
				}
				if len(seen) == 0 {
					first, firstSlot = place, slot
				}
				seen[place] = true
			}
		}
		if formula, ok := g.Sheet.Stale(first.Row, first.Col); ok {
			warning := badcell.Complete(*badcell.Stale(formula, len(seen)-1), formula, g.slotName(firstSlot, column))
			warning.Place, warning.Column, warning.Subject, warning.Essential = first, column.Name, formula, false
			b.add(warning)
		}
	}
}
