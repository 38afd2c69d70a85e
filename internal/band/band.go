// Package band puts a table's bands on a line and finds the gaps between them, for the check and the page.
package band

import (
	"cmp"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/schema"
)

// Edge is where a band starts, or the first value past its end.
type Edge struct {
	At exact.Rat
	// Open is -1 below every value, 1 above every value, or 0.
	Open int
	// Value is what the cell holds.
	Value schema.Value
}

// Compare orders two edges along the line.
func (e Edge) Compare(other Edge) int {
	return cmp.Or(cmp.Compare(e.Open, other.Open), e.At.Cmp(other.At))
}

// Start returns the edge of a `from`.
func Start(spec *schema.Bands, from schema.Value) Edge {
	if from.IsNull() {
		return Edge{Open: -1, Value: from}
	}
	return Edge{At: spec.From.Type.Exact(from), Value: from}
}

// End returns the edge of a `to`.
func End(spec *schema.Bands, to schema.Value) Edge {
	if to.IsNull() {
		return Edge{Open: 1, Value: to}
	}
	e := Edge{At: spec.To.Type.Exact(to), Value: to}
	if !spec.Exclusive {
		e.At = e.At.Add(Unit(spec))
	}
	return e
}

// Unit is how far a band that includes its `to` reaches past it. Dates are measured in seconds.
func Unit(spec *schema.Bands) exact.Rat {
	if spec.To.Type.Plain().Kind == schema.KindDate {
		return exact.Int(24 * 60 * 60)
	}
	return exact.Int(1)
}

// Band is a row's span.
type Band struct {
	Row        int
	Start, End Edge
}

// Line is one group's bands.
type Line struct {
	// Bands holds those whose ends are sound and in order, and Inverted those that hold nothing.
	Bands, Inverted []Band

	spec *schema.Bands
	// faultyEdges holds the edges of the faulty bands, in order.
	faultyEdges []Edge
}

// NewLine takes a group's rows in order of their starts, which must be sound.
func NewLine(table *schema.Rows, rows []int, sound schema.Soundness) *Line {
	spec := table.Table.Bands
	l := &Line{Bands: make([]Band, 0, len(rows)), spec: spec}
	for _, row := range rows {
		b := Band{Row: row, Start: Start(spec, table.At(row, spec.From))}
		if !sound(table, row, spec.To) {
			l.faultyEdges = append(l.faultyEdges, b.Start)
			continue
		}
		b.End = End(spec, table.At(row, spec.To))
		if b.Start.Compare(b.End) < 0 {
			l.Bands = append(l.Bands, b)
		} else {
			l.Inverted = append(l.Inverted, b)
			l.faultyEdges = append(l.faultyEdges, b.Start, b.End)
		}
	}
	slices.SortFunc(l.faultyEdges, Edge.Compare)
	return l
}

// Gap is values that need a band and have none.
type Gap struct {
	Start, End Edge
	// Before and After are the bands beside it. One is nil at an end of `covers`.
	Before, After *Band
}

// Gaps returns them in rising order. It leaves out one that touches a faulty band, which may be its cause.
func (l *Line) Gaps() (gaps []Gap) {
	if l.spec.Gaps || len(l.Bands) == 0 {
		return nil
	}
	add := func(g Gap) {
		if g.Start.Compare(g.End) >= 0 {
			return
		}
		at, _ := slices.BinarySearchFunc(l.faultyEdges, g.Start, Edge.Compare)
		if at == len(l.faultyEdges) || l.faultyEdges[at].Compare(g.End) > 0 {
			gaps = append(gaps, g)
		}
	}
	covers, furthest := l.spec.Covers, &l.Bands[0]
	if covers != nil {
		add(Gap{Start(l.spec, covers[0]), furthest.Start, nil, furthest})
	}
	for i := 1; i < len(l.Bands); i++ {
		b := &l.Bands[i]
		add(Gap{furthest.End, b.Start, furthest, b})
		if b.End.Compare(furthest.End) > 0 {
			furthest = b
		}
	}
	if covers != nil {
		add(Gap{furthest.End, End(l.spec, covers[1]), furthest, nil})
	}
	return gaps
}
