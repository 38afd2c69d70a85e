package schema

import (
	"slices"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// checkAboveHeader reports the rows above the header that read as data, which would be lost in silence.
func (b *binder) checkAboveHeader() {
	g := b.grid
	for i := range g.headerRows[0] {
		if !b.headerIsGiven && b.isData(i) && b.readsAsData(int32(i)) {
			b.lostRows = true
			p := problem.Problem{
				Code: diag.Read, Place: g.placeAt(address{index: i}),
				Message: message.New("The row reads as data, but it is above the header in row {row:grouped}, so it would be left out.",
					g.HeaderRow),
				Hint: message.New("Move it under the header (sorting a sheet with its header can cause this). If it is a title, start it with {mark}, or set `headerRow: {row}` on the table.",
					b.markName(), g.HeaderRow),
			}
			if g.Table.Transpose {
				p.Message = message.New("The column reads as data, but it is left of the names in {column}, so it would be left out.",
					g.lineName(g.HeaderRow))
				p.Hint = message.New("Move it to the right of the names. If it holds notes, start it with {mark}, or set `headerRow: {row}` on the table.",
					b.markName(), g.HeaderRow)
			}
			b.report(p)
		}
	}
}

func (b *binder) readsAsData(record int32) bool {
	g := b.grid
	filled, needed := 0, 1
	for _, column := range g.Table.Columns {
		l := g.layouts[column.Name]
		isFilled := g.isFilled(record, l)
		if l == nil && !b.isPatch && !column.Omissible {
			// The missing column might have shown that a lone cell is a title.
			needed = 2
		}
		if l == nil || isUnion(column) || !isFilled && (column.Fill || b.isPatch) {
			continue
		}
		if g.reader(column).try(record).IsBad() {
			return false
		}
		if isFilled && !g.namesColumn(record, l.first()) {
			filled++
		}
	}
	return filled >= needed
}

// namesColumn reports whether a cell above the header is a name merged down into it.
func (g *Grid) namesColumn(record int32, slot int) bool {
	number := g.upright.Row(int(record)).Number()
	return slices.ContainsFunc(g.upright.Merges, func(m ingest.Merge) bool {
		return m.Left == slot && m.Top == number && m.Bottom >= g.headerEnd()
	})
}

// checkRepeatedHeader reports a copy of the header among the rows, where no type would refuse it.
func (b *binder) checkRepeatedHeader() {
	g := b.grid
	var slots []int
	for _, column := range g.Table.Columns {
		slots = append(slots, g.layouts[column.Name].slots()...)
	}
	if len(slots) < 2 {
		return
	}
	names := g.upright.Row(g.header)
	g.records = slices.DeleteFunc(g.records, func(record int32) bool {
		row := g.upright.Row(int(record))
		differs := func(slot int) bool { return row.Cell(slot).Text != names.Cell(slot).Text }
		if slices.ContainsFunc(slots, differs) || !b.readsAsData(record) {
			return false
		}
		b.report(problem.Problem{
			Code: diag.Read, Place: g.place(record, 0),
			Message: message.New("The {row} repeats the header in {header}, and would be read as data.", g.lineNoun(),
				g.lineName(g.HeaderRow)),
			Hint: message.New("Delete it; pasting one sheet under another can cause this."),
		})
		return true
	})
}
