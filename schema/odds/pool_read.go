package odds

import (
	"slices"
	"sync"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema"
)

// NewPool models the rows of a table that declares a pool.
func NewPool(rows *schema.Rows, sound Sound) *Pool {
	spec := rows.Table.Pool
	p := &Pool{Grouping: Grouping{Rows: rows, By: spec.Group, cells: cells{rows, sound}}, Spec: spec}
	var members [][]int
	var findGroup groupFinder
	if len(p.By) == 1 && p.cells.allColumnsSound(spec.Slot) {
		members, findGroup = p.cells.plainGroups(p.By[0])
	}
	if spec.Entries != nil {
		p.By = rows.Table.Key
		members, p.Strays = p.cells.singles(p.By)
	} else if findGroup == nil {
		members, p.Strays = p.cells.groups(p.By, spec.Slot)
	}
	p.Groups = lists.Map(members, func(group []int) Group { return Group{Row: group[0]} })
	b := poolBuilder{
		Pool: p, plain: p.plainColumns(findGroup), groupNamed: sync.OnceValue(p.nestFinder),
		entries: make([]Entry, 0, p.entryCount()), draws: make([]Draw, 0, len(members)),
	}
	for i, group := range members {
		p.Groups[i].Draws = b.group(group)
	}
	return p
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

// poolBuilder reads a pool. All groups share two slices of draws and entries, to save allocations.
type poolBuilder struct {
	*Pool
	plain      plainPool
	groupNamed func() func(schema.Value) (group int, ok bool)
	entries    []Entry
	draws      []Draw
}

func (b *poolBuilder) group(rows []int) []Draw {
	first, firstEntry := len(b.draws), len(b.entries)
	draw := Draw{Row: rows[0]}
	if b.Spec.Entries == nil {
		for _, row := range rows {
			b.add(row, -1)
		}
	} else {
		b.readRowPool(&draw)
	}
	entries := slices.Clip(b.entries[firstEntry:])
	if slot := b.Spec.Slot; slot != nil {
		slices.SortStableFunc(entries, func(x, y Entry) int { return slot.Type.Compare(b.Field(&x, slot), b.Field(&y, slot)) })
	}
	for {
		size := b.drawSize(entries)
		draw.Entries, entries = entries[:size:size], entries[size:]
		if size > 0 {
			draw.Row = draw.Entries[0].Row
		}
		b.addDraw(draw)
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

// field is Field with soundness. A row's entries are read only if their cell is sound.
func (p *Pool) field(e *Entry, c *schema.Column) (schema.Value, bool) {
	if e.Index < 0 || c == nil {
		return p.cells.at(e.Row, c)
	}
	return p.Field(e, c), true
}

// readRowPool reads a row that is a whole pool.
func (b *poolBuilder) readRowPool(d *Draw) {
	spec := b.Spec
	list, sound := b.cells.at(d.Row, spec.Entries)
	if sound {
		for i := range list.Len() {
			b.add(d.Row, i)
		}
	} else {
		d.Faults |= UnknownWeight | UnknownPrize
	}

	d.Miss, sound = b.cells.number(d.Row, spec.Miss)
	if !sound {
		d.Faults |= UnknownWeight
	} else if d.Miss.Sign() < 0 {
		d.Faults |= BadMiss
	}
}

func (b *poolBuilder) add(row, index int) {
	b.entries = append(b.entries, Entry{Row: row, Index: index, Min: 1, Max: 1, serial: int32(len(b.entries))})
	e := &b.entries[len(b.entries)-1]
	e.Faults = b.readWeight(e) | b.readCount(e) | b.readPrize(e)
}

func (b *poolBuilder) readWeight(e *Entry) Fault {
	spec := b.Spec
	if b.plain.weights != nil {
		e.Weight = exact.Int(b.plain.weights.IntAt(e.Row))
	} else if weight, sound := b.field(e, spec.Weight); sound {
		e.Weight = spec.Weight.Type.Exact(weight)
	} else {
		return UnknownWeight
	}
	if e.Weight.Sign() < 0 || spec.Independent && e.Weight.Cmp(*spec.Total) > 0 {
		return BadWeight
	}
	return 0
}

func (b *poolBuilder) readCount(e *Entry) Fault {
	spec := b.Spec
	if spec.CountMin == nil {
		return 0
	}
	if b.plain.least != nil && b.plain.most != nil {
		e.Min, e.Max = b.plain.least.IntAt(e.Row), b.plain.most.IntAt(e.Row)
	} else if fault := b.readWideCount(e); fault != 0 {
		return fault
	}
	if e.Min < 0 || e.Min > e.Max {
		return BadCount
	}
	return 0
}

func (b *poolBuilder) readWideCount(e *Entry) Fault {
	least, leastSound := b.field(e, b.Spec.CountMin)
	most, mostSound := b.field(e, b.Spec.CountMax)
	if !leastSound || !mostSound {
		return UnknownCount
	}
	// A null count is the default, and a null maximum makes the range one number.
	leastFits, mostFits := true, true
	if least.IsSet() {
		e.Min, leastFits = b.Spec.CountMin.Type.Exact(least).Int64()
	}
	e.Max = e.Min
	if most.IsSet() {
		e.Max, mostFits = b.Spec.CountMax.Type.Exact(most).Int64()
	}
	if !leastFits || !mostFits {
		return HugeCount
	}
	return 0
}

// readPrize decides whether the entry opens a group, wins its outcome, or is no drop.
func (b *poolBuilder) readPrize(e *Entry) Fault {
	if b.plain.nests != nil {
		if group, ok := b.plain.findGroup(b.plain.nests, e.Row); ok {
			e.Kind, e.Nest = Nested, group
			return 0
		}
	}
	if b.plain.allWin {
		return 0
	}
	spec := b.Spec
	nest, sound := b.field(e, spec.Nest)
	if !sound || !b.tagSound(e, spec.Nest) {
		return UnknownPrize
	}
	if nest.IsSet() && b.mayNest(e) {
		if group, ok := b.groupNamed()(nest); ok {
			e.Kind, e.Nest = Nested, group
			return 0
		}
		if !slices.Contains(spec.Outcome, spec.Nest) {
			return NoSuchGroup
		}
	}
	blank := nest.IsNull()
	for _, column := range spec.Outcome {
		value, sound := b.field(e, column)
		if !sound || !b.tagSound(e, column) {
			return UnknownPrize
		}
		blank = blank && value.IsNull()
	}
	if blank {
		e.Kind = NoDrop
	}
	return 0
}

func (p *Pool) tagSound(e *Entry, c *schema.Column) bool {
	_, sound := p.field(e, tagOf(c))
	return sound
}

// mayNest is false where a tagged ref points outside this table.
func (p *Pool) mayNest(e *Entry) bool {
	if tagOf(p.Spec.Nest) == nil {
		return true
	}
	targets := p.Targets(e, p.Spec.Nest)
	return len(targets) > 0 && targets[0].Table.Name == p.Rows.Table.Name
}

func (p *Pool) row(group int) int { return p.Groups[group].Row }

// nestFinder returns a function that finds the group which a nest cell names.
func (p *Pool) nestFinder() func(schema.Value) (group int, ok bool) {
	nestType := p.Spec.Nest.Type
	if len(p.By) != 1 || !sameValues(nestType.Plain(), p.By[0].Type.Plain()) {
		names := p.nameGroups(len(p.Groups), p.row)
		return func(v schema.Value) (int, bool) { return names.find(nestType.Text(v)) }
	}
	// The column's own index saves naming every group.
	column := p.Rows.Column(p.By[0])
	index, groupAt := column.Index(), make([]int32, p.Rows.Len())
	for i := range slices.Backward(p.Groups) {
		if first, ok := index.Find(column.At(p.Groups[i].Row)); ok {
			groupAt[first] = int32(i + 1)
		}
	}
	return func(v schema.Value) (int, bool) {
		first, ok := index.Find(v)
		if !ok {
			return 0, false
		}
		return int(groupAt[first]) - 1, groupAt[first] != 0
	}
}

func sameValues(a, b *schema.Type) bool { return a.IsScalar() && a.Kind == b.Kind && a.Enum == b.Enum }
