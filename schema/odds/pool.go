package odds

import (
	"iter"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/schema"
)

// Pool is a table's weighted draws.
type Pool struct {
	Grouping
	Spec *schema.Pool
	// Groups is in order of first appearance. With entries, each row is one.
	Groups []Group
}

// Group is what can be opened. An opening makes each draw in turn.
type Group struct {
	// Row is the group's first row, whose cells in Pool.By are its values.
	Row int
	// Draws is in rising order of slot, a null slot first. In an independent
	// pool or a sequence each entry is a draw of its own, in sheet order.
	Draws []Draw
}

// Draw picks one of its entries, or nothing, Rolls times over.
type Draw struct {
	// Row is the draw's first row.
	Row   int
	Rolls int64
	// Entries is in sheet order. It keeps those of weight 0 and those that are no drop.
	Entries []Entry
	// Sum is the weights as typed, the miss column's included.
	Sum exact.Rat
	// Miss is the weight of picking no entry: the miss column's, and what a
	// remainder or an independent roll leaves of the total.
	Miss exact.Rat
	// WholeMiss and each entry's Whole are the weights times their least common
	// denominator. They add up to WholeTotal, which is positive and below 2⁶³.
	WholeMiss, WholeTotal uint64
	// Faults holds the draw's own faults and those of its entries.
	Faults Fault
	// InOrder marks a step of a sequence: its one entry is taken Rolls times.
	InOrder bool

	// distinct is set where several rolls never pick an entry twice.
	distinct *distinctOdds
}

// Distinct reports whether the draw has several rolls, which never pick an entry twice. Miss is no entry.
func (d *Draw) Distinct() bool { return d.distinct != nil }

// Kind says what picking an entry does.
type Kind uint8

// The kinds of entry.
const (
	// Win gives the entry's outcome, unless its count comes out as 0.
	Win Kind = iota
	// Nested opens the group Entry.Nest, count times.
	Nested
	// NoDrop gives nothing.
	NoDrop
)

// Entry is a row of a pool, or an element of a row's entries.
type Entry struct {
	Row int
	// Index is the position in the row's entries, or -1 where the row is the entry.
	Index  int
	Weight exact.Rat
	Whole  uint64
	// Min and Max bound the count, which is drawn evenly and may be 0.
	Min, Max int64
	// Nest is an index of Pool.Groups, for a Nested entry.
	Nest   int
	Kind   Kind
	Faults Fault

	// serial numbers the entries of a table.
	serial int32
	// once marks a Nested entry of a graph that opens its group once, and multiplies the wins by its count.
	once bool
}

// All yields the group's entries, each with its draw.
func (g *Group) All() iter.Seq2[*Draw, *Entry] {
	return func(yield func(*Draw, *Entry) bool) {
		for i := range g.Draws {
			draw := &g.Draws[i]
			for j := range draw.Entries {
				if !yield(draw, &draw.Entries[j]) {
					return
				}
			}
		}
	}
}

// Field returns an entry's value in one of the pool's columns, which with entries is a field.
func (p *Pool) Field(e *Entry, c *schema.Column) schema.Value {
	if e.Index < 0 {
		return p.Rows.At(e.Row, c)
	}
	return p.Rows.At(e.Row, p.Spec.Entries).Part(e.Index).Part(c.Index)
}

// Chance returns how often one roll picks the entry. The draw must have no fatal fault.
func (d *Draw) Chance(e *Entry) exact.Rat { return share(e.Whole, d.WholeTotal) }

// MissChance returns how often one roll picks no entry. The draw must have no fatal fault.
func (d *Draw) MissChance() exact.Rat { return share(d.WholeMiss, d.WholeTotal) }

func share(part, total uint64) exact.Rat { return exact.New(int64(part), int64(total)) }

// Live reports whether the entry can be picked with a count above 0.
func (d *Draw) Live(e *Entry) bool { return d.Rolls > 0 && e.Max > 0 && e.Weight.Sign() > 0 }

// Opens reports whether the entry can open a group.
func (d *Draw) Opens(e *Entry) bool { return e.Kind == Nested && d.Live(e) }

// Mean returns the mean count that the entry gives over all of the draw's rolls.
// For a distinct draw it means nothing if the group's odds pass a limit.
func (d *Draw) Mean(e *Entry) exact.Rat { return d.mean(new(arith), e) }

func (d *Draw) mean(a *arith, e *Entry) exact.Rat {
	if d.Distinct() {
		return a.mul(d.pickChance(a, e.Whole), e.MeanCount())
	}
	return d.Chance(e).Mul(e.MeanCount()).Mul(exact.Int(d.Rolls))
}

// MeanCount returns the mean of the entry's count.
func (e *Entry) MeanCount() exact.Rat {
	if e.Min == e.Max {
		return exact.Int(e.Min)
	}
	return exact.New(e.Min, 2).Add(exact.New(e.Max, 2))
}

// Targets returns where an entry's value in a column points: nowhere, unless it is a ref.
func (p *Pool) Targets(e *Entry, c *schema.Column) []schema.RefTarget {
	tag, _ := p.field(e, tagOf(c))
	return targetsOf(c, tag)
}

// Settled reports whether a group is known to have all of its rows, and no fatal fault.
func (p *Pool) Settled(group int) bool {
	g := &p.Groups[group]
	if slices.ContainsFunc(g.Draws, func(d Draw) bool { return d.Faults.Fatal() }) {
		return false
	}
	return p.Spec.Entries != nil && !p.Rows.Incomplete || p.Whole(g.Row)
}

// Fault is a set of things wrong with a draw or an entry, for the check to put into words.
type Fault uint16

// The faults.
const (
	// UnknownWeight, UnknownCount and UnknownPrize mark a cell that is not sound.
	UnknownWeight Fault = 1 << iota
	UnknownCount
	UnknownPrize
	// BadWeight is a negative weight, or an independent one above the total.
	BadWeight
	BadMiss
	// BadCount is a negative count, or a least count above the greatest.
	BadCount
	BadRolls
	// HugeCount is a count, and HugeRolls a number of rolls, past 63 bits.
	HugeCount
	HugeRolls
	// NoSuchGroup is a nest cell that had to name a group and does not.
	NoSuchGroup
	// Empty is a draw with no positive weight. An independent entry of weight 0 is not one.
	Empty
	// WrongTotal is a draw that misses its total. Its weights are taken as relative.
	WrongTotal
	// HugeWeights is a draw whose weights, as whole numbers, sum past 63 bits.
	HugeWeights
	// UnevenRolls is an entry whose row gives other rolls than the first of its draw.
	UnevenRolls
	// FewEntries is a distinct draw with more rolls than entries that can be picked.
	FewEntries
)

// Has reports whether any of the given faults is in the set.
func (f Fault) Has(faults Fault) bool { return f&faults != 0 }

// Fatal reports whether the faults leave the odds undefined.
func (f Fault) Fatal() bool { return f&^WrongTotal != 0 }
