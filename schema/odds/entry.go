package odds

import (
	"slices"

	"github.com/rulesheet/rulesheet/schema"
)

// field is Field with soundness. A row's entries are read only if their cell is sound.
func (p *Pool) field(e *Entry, c *schema.Column) (schema.Value, bool) {
	if e.Index < 0 || c == nil {
		return p.cells.at(e.Row, c)
	}
	return p.Field(e, c), true
}

// listed reads a row that is a whole pool.
func (b *poolBuilder) listed(d *Draw) {
	spec := b.Spec
	list, sound := b.cells.at(d.Row, spec.Entries)
	if sound {
		for i := range list.Len() {
			b.entries = append(b.entries, b.entry(d.Row, i))
		}
	} else {
		d.Faults |= UnknownWeight | UnknownPrize
	}

	rolls, sound := b.cells.at(d.Row, spec.Rolls)
	var fits bool
	switch d.Rolls, fits = whole(spec.Rolls, rolls, 1); {
	case !sound:
		d.Faults |= UnknownCount
	case !fits:
		d.Faults |= HugeRolls
	case d.Rolls < 0:
		d.Faults |= BadRolls
	}

	if miss, sound := b.cells.at(d.Row, spec.Miss); !sound {
		d.Faults |= UnknownWeight
	} else if miss.IsSet() {
		if d.Miss = spec.Miss.Type.Exact(miss); d.Miss.Sign() < 0 {
			d.Faults |= BadMiss
		}
	}
}

// whole returns an int cell's value, or the given one if its column is not declared.
func whole(c *schema.Column, v schema.Value, undeclared int64) (n int64, fits bool) {
	if !v.IsSet() {
		return undeclared, true
	}
	return c.Type.Exact(v).Int64()
}

func (b *poolBuilder) entry(row, index int) Entry {
	e := Entry{Row: row, Index: index, Min: 1, Max: 1, serial: int32(len(b.entries))}
	e.Faults = b.readWeight(&e) | b.readCount(&e) | b.readPrize(&e)
	return e
}

func (b *poolBuilder) readWeight(e *Entry) Fault {
	spec := b.Spec
	weight, sound := b.field(e, spec.Weight)
	if !sound {
		return UnknownWeight
	}
	e.Weight = spec.Weight.Type.Exact(weight)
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
	least, leastSound := b.field(e, spec.CountMin)
	most, mostSound := b.field(e, spec.CountMax)
	if !leastSound || !mostSound {
		return UnknownCount
	}
	var leastFits, mostFits bool
	e.Min, leastFits = whole(spec.CountMin, least, 1)
	e.Max, mostFits = whole(spec.CountMax, most, e.Min)
	switch {
	case !leastFits || !mostFits:
		return HugeCount
	case e.Min < 0 || e.Min > e.Max:
		return BadCount
	}
	return 0
}

// readPrize decides whether the entry opens a group, wins its outcome, or is no drop.
func (b *poolBuilder) readPrize(e *Entry) Fault {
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

// tagOf returns the column that selects a tagged ref's target, or nil for any other column.
func tagOf(c *schema.Column) *schema.Column {
	if c == nil || c.Type.Kind != schema.KindRef {
		return nil
	}
	return c.Type.Ref.By
}

func (p *Pool) tagSound(e *Entry, c *schema.Column) bool {
	_, sound := p.field(e, tagOf(c))
	return sound
}

// Targets returns where an entry's value in a column points: nowhere, unless it is a ref.
func (p *Pool) Targets(e *Entry, c *schema.Column) []schema.RefTarget {
	tag, _ := p.field(e, tagOf(c))
	return targetsOf(c, tag)
}

func targetsOf(c *schema.Column, tag schema.Value) []schema.RefTarget {
	if c.Type.Kind != schema.KindRef {
		return nil
	}
	return c.Type.Ref.TargetsFor(tag)
}

// mayNest is false where a tagged ref points outside this table.
func (p *Pool) mayNest(e *Entry) bool {
	if tagOf(p.Spec.Nest) == nil {
		return true
	}
	targets := p.Targets(e, p.Spec.Nest)
	return len(targets) > 0 && targets[0].Table.Name == p.Rows.Table.Name
}

// nestFinder returns a function that finds the group which a nest cell names.
func (p *Pool) nestFinder() func(schema.Value) (group int, ok bool) {
	nestType := p.Spec.Nest.Type
	if len(p.By) != 1 || !sameValues(nestType.Plain(), p.By[0].Type.Plain()) {
		names := p.groupNames()
		return func(v schema.Value) (int, bool) { return names.find(nestType.Text(v)) }
	}
	// The column's own index spares naming every group.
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
