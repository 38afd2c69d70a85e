package schema

import (
	"cmp"
	"slices"
)

// layout says where in a sheet a value lies: in one slot, or in parts. Nil is nowhere.
type layout struct {
	slot int
	// under is the slot in the sheet beneath a patch, which a blank patch cell leaves standing.
	under int
	// parts are a struct's fields by index, or a list's numbered entries in order.
	parts []*layout
	// number is an entry's number.
	number int
}

// slots lists all the layout's slots.
func (l *layout) slots() []int {
	if l == nil {
		return nil
	}
	var slots []int
	if l.slot != 0 {
		slots = append(slots, l.slot)
	}
	for _, part := range l.parts {
		slots = append(slots, part.slots()...)
	}
	return slots
}

// first returns the layout's first slot, or 0.
func (l *layout) first() int {
	if l == nil {
		return 0
	}
	for _, part := range l.parts {
		if slot := part.first(); slot != 0 {
			return slot
		}
	}
	return l.slot
}

// overlay returns a patch's layout with the original's beneath it. A struct may
// be a single cell in one and have parts in the other.
func overlay(t *Type, patch, original *layout) *layout {
	switch {
	case original == nil:
		return patch
	case patch == nil:
		patch = &layout{number: original.number}
	case patch.parts != nil && original.parts == nil:
		return &layout{parts: patch.parts, under: original.slot, number: patch.number}
	}
	both := &layout{slot: patch.slot, under: original.slot, number: patch.number}
	if t.Kind == KindStruct {
		for i, field := range original.parts {
			var above *layout
			if patch.parts != nil {
				above = patch.parts[i]
			}
			both.parts = append(both.parts, overlay(t.Struct.Fields[i].Type, above, field))
		}
		return both
	}
	for _, entry := range original.parts {
		both.parts = append(both.parts, overlay(t.Elem, patch.entry(entry.number), entry))
	}
	for _, entry := range patch.parts {
		if original.entry(entry.number) == nil {
			both.parts = append(both.parts, entry)
		}
	}
	slices.SortFunc(both.parts, func(a, b *layout) int { return cmp.Compare(a.number, b.number) })
	return both
}

func (l *layout) entry(number int) *layout {
	return find(l.parts, func(entry *layout) bool { return entry.number == number })
}
