package odds

import (
	"slices"

	"github.com/rulesheet/rulesheet/schema"
)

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
