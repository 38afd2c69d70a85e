package odds

import (
	"slices"
	"sync"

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
	// pool each entry is a draw of its own, in sheet order.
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
}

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
}

// NewPool models the rows of a table that declares a pool.
func NewPool(rows *schema.Rows, sound Sound) *Pool {
	spec := rows.Table.Pool
	p := &Pool{Grouping: Grouping{Rows: rows, By: spec.Group, cells: cells{rows, sound}}, Spec: spec}
	var members [][]int
	var findGroup func(*schema.Vector, int) (int, bool)
	if len(p.By) == 1 && p.cells.flawless(spec.Slot) {
		members, findGroup = p.cells.plainGroups(p.By[0])
	}
	if spec.Entries != nil {
		p.By = rows.Table.Key
		members, p.Strays = p.cells.singles(p.By)
	} else if findGroup == nil {
		members, p.Strays = p.cells.groups(p.By, spec.Slot)
	}
	p.Groups = make([]Group, len(members))
	for i, group := range members {
		p.Groups[i].Row = group[0]
	}
	b := poolBuilder{
		Pool: p, plain: p.plainColumns(findGroup), groupNamed: sync.OnceValue(p.nestFinder),
		entries: make([]Entry, 0, p.entryCount()), draws: make([]Draw, 0, len(members)),
	}
	for i, group := range members {
		p.Groups[i].Draws = b.group(group)
	}
	return p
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

// MeanCount returns the mean of the entry's count.
func (e *Entry) MeanCount() exact.Rat {
	if e.Min == e.Max {
		return exact.Int(e.Min)
	}
	return exact.New(e.Min, 2).Add(exact.New(e.Max, 2))
}

func (p *Pool) entryCount() int {
	if p.Spec.Entries == nil {
		return p.Rows.Len()
	}
	count := 0
	for row := range p.Rows.Len() {
		count += p.Rows.At(row, p.Spec.Entries).Len()
	}
	return count
}

// singles makes a group of each row whose cells in the columns are sound.
func (c cells) singles(columns []*schema.Column) (groups [][]int, strays []int) {
	numbers := make([]int, c.rows.Len())
	groups = make([][]int, 0, len(numbers))
	for row := range numbers {
		if numbers[row] = row; c.allSound(row, columns) {
			groups = append(groups, numbers[row:row+1])
		} else {
			strays = append(strays, row)
		}
	}
	return groups, strays
}

// poolBuilder cuts every group's draws and entries from two shared slices.
type poolBuilder struct {
	*Pool
	plain      plainPool
	groupNamed func() func(schema.Value) (group int, ok bool)
	entries    []Entry
	draws      []Draw
}

func (b *poolBuilder) group(rows []int) []Draw {
	first, firstEntry := len(b.draws), len(b.entries)
	draw := Draw{Row: rows[0], Rolls: 1}
	if b.Spec.Entries == nil {
		for _, row := range rows {
			b.add(row, -1)
		}
	} else {
		b.listed(&draw)
	}
	entries := slices.Clip(b.entries[firstEntry:])
	if slot := b.Spec.Slot; slot != nil {
		slices.SortStableFunc(entries, func(x, y Entry) int { return slot.Type.Compare(b.Field(&x, slot), b.Field(&y, slot)) })
	}
	for {
		size := b.drawSize(entries)
		if draw.Entries, entries = entries[:size:size], entries[size:]; size > 0 {
			draw.Row = draw.Entries[0].Row
		}
		b.draws = append(b.draws, draw)
		b.weigh(&b.draws[len(b.draws)-1])
		if len(entries) == 0 {
			return slices.Clip(b.draws[first:])
		}
	}
}

// drawSize returns how many of the entries, from the first on, make one draw.
func (b *poolBuilder) drawSize(entries []Entry) int {
	if b.Spec.Independent {
		return min(1, len(entries))
	}
	if slot := b.Spec.Slot; slot != nil {
		for i := range entries {
			if !b.Field(&entries[i], slot).Equal(b.Field(&entries[0], slot)) {
				return i
			}
		}
	}
	return len(entries)
}
