package schema

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// boundSkipRule is a rule of `skipRows`, with the slot that it looks in.
type boundSkipRule struct {
	texts []string
	slot  int
	// fills says that a blank there stands for the text above it.
	fills bool
}

// claimSkipRules finds the columns that `skipRows` looks in. Only a patch may lack one.
func (b *binder) claimSkipRules(names *matcher) {
	table := b.grid.Table
	for _, rule := range table.SkipRows {
		declared := table.columnHeaded(rule.Header)
		column := cmp.Or(declared, &Column{Name: rule.Header, Line: table.Line})
		found := names.Claim(column.Header())
		switch at := max(1, column.Nth) - 1; {
		case len(found) > 1 && declared == nil:
			names.repeats = append(names.repeats, repeatedHeader{column, found[0], found[1]})
		case len(found) > at:
			b.skipRules = append(b.skipRules, boundSkipRule{rule.Texts, found[at].Slot, column.Fill && !column.Down && !b.isPatch})
		// A value with parts need not have a cell under its own header, so nothing else would miss it.
		case !b.isPatch && (declared == nil || !declared.rowType().IsScalar()):
			names.missing = append(names.missing, missingHeader{&Column{Name: rule.Header, Line: table.Line}, rule.Header})
		}
	}
}

// columnHeaded returns the declared column that has a header, exactly if one does; or nil.
func (t *Table) columnHeaded(text string) *Column {
	if t.hasNamedRows() {
		return nil
	}
	return cmp.Or(lists.Find(t.Columns, func(c *Column) bool { return c.Header() == text }),
		lists.Find(t.Columns, func(c *Column) bool { return header.Normal(c.Header()) == header.Normal(text) }))
}

// applySkipRules marks the rows that `skipRows` makes no data.
func (b *binder) applySkipRules() {
	g := b.grid
	g.ruledOut = map[int]int{}
	heads := b.headSlots()
	for _, rule := range b.skipRules {
		if !g.read[rule.slot] {
			g.spreadMerges(map[int]bool{rule.slot: true})
		}
		// A blank says nothing in a patch, nor where a record's later rows are blank by rule.
		isPerRecord := g.Table.goesDown() && !slices.Contains(g.downSlots(), rule.slot)
		var above ingest.Cell
		for i := b.firstDataIndex(); i < g.upright.Len(); i++ {
			cell := g.cell(int32(i), rule.slot)
			switch {
			case !rule.fills:
			case !isFilled(cell):
				cell = above
			case b.isData(i):
				above = cell
			}
			if !slices.ContainsFunc(rule.texts, func(text string) bool { return hasText(cell, text) }) || !b.isData(i) {
				continue
			}
			if isFilled(cell) || !b.isPatch && (!isPerRecord || g.firstOwn(int32(i), heads) != 0) {
				b.skipped[i] = true
				g.ruledOut[i] = rule.slot
			}
		}
	}
}

// Skipped finds the rows that `skipRows` leaves out, by the [Rows.Name] that some columns give them.
func (r *Rows) Skipped(columns []*Column) map[string]diag.Place {
	places := map[string]diag.Place{}
	for name, from := range r.skipped(columns) {
		places[name] = r.grids[from.grid].place(from.record, 0)
	}
	return places
}

func (r *Rows) skipped(columns []*Column) map[string]origin {
	found := map[string]origin{}
	for at, g := range r.grids {
		lacks := func(c *Column) bool { return g.Layout(c) == nil }
		// A matrix's rows are its inner cells, which are not what is skipped.
		if len(g.ruledOut) == 0 || r.Table.Matrix || slices.ContainsFunc(columns, lacks) {
			continue
		}
		readers := lists.Map(columns, func(c *Column) *columnReader { return g.readerWith(c, new(*g.parsers[c.Index])) })
		for _, index := range slices.Sorted(maps.Keys(g.ruledOut)) {
			values := lists.Map(readers, func(reader *columnReader) Value { return reader.try(int32(index)) })
			if slices.ContainsFunc(values, Value.IsBad) || g.isHeading(index) {
				continue
			}
			name := nameOf(columns, values, nil)
			if _, repeated := found[name]; !repeated {
				found[name] = origin{int32(at), int32(index)}
			}
		}
	}
	return found
}

// isHeading reports whether a row has just one cell.
func (g *Grid) isHeading(index int) bool { return len(header.Filled(g.upright.Row(index))) == 1 }

// hasText compares a cell as it is stored or as it is shown. Spreadsheets write true and false in capitals.
func hasText(cell ingest.Cell, text string) bool {
	written := celltext.Written(cell)
	isBool := strings.EqualFold(text, "true") || strings.EqualFold(text, "false")
	return written == text || isBool && strings.EqualFold(written, text) || cell.Kind == ingest.Number && cell.Shown() == text
}
