package schema

import (
	"cmp"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// Layout says where in a sheet a value lies: in one slot, or in parts. Nil is nowhere.
type Layout struct {
	// Slot is the sheet's column, or for a constant a number that rises with its row. It is 0 where there are Parts.
	Slot int
	// Parts are a struct's fields by index, or a list's numbered entries in order. A missing field is nil.
	Parts []*Layout
	// Number is that of an entry's header.
	Number int

	// under is the slot in the sheet beneath a patch, which a blank patch cell leaves standing.
	under int
}

// some reports whether the layout, or any part of it, passes a test.
func (l *Layout) some(test func(*Layout) bool) bool {
	if l == nil {
		return false
	}
	for _, part := range l.Parts {
		if part.some(test) {
			return true
		}
	}
	return test(l)
}

// slots lists all the layout's slots.
func (l *Layout) slots() (slots []int) {
	l.some(func(part *Layout) bool {
		if part.Slot != 0 {
			slots = append(slots, part.Slot)
		}
		return false
	})
	return slots
}

// first returns the layout's first slot, or 0.
func (l *Layout) first() (slot int) {
	l.some(func(part *Layout) bool {
		slot = part.Slot
		return slot != 0
	})
	return slot
}

// overlay returns a patch's layout with the original's beneath it. A struct may
// be a single cell in one and have parts in the other.
func overlay(t *Type, patch, original *Layout) *Layout {
	switch {
	case original == nil:
		return patch
	case patch == nil:
		patch = &Layout{Number: original.Number}
	case patch.Parts != nil && original.Parts == nil:
		return &Layout{Parts: patch.Parts, under: original.Slot, Number: patch.Number}
	}
	both := &Layout{Slot: patch.Slot, under: original.Slot, Number: patch.Number}
	if t.Kind == KindStruct {
		for i, field := range original.Parts {
			var above *Layout
			if patch.Parts != nil {
				above = patch.Parts[i]
			}
			both.Parts = append(both.Parts, overlay(t.Struct.Fields[i].Type, above, field))
		}
		return both
	}
	both.Parts = lists.Map(original.Parts, func(entry *Layout) *Layout { return overlay(t.Elem, patch.entry(entry.Number), entry) })
	added := lists.Filter(patch.Parts, func(entry *Layout) bool { return original.entry(entry.Number) == nil })
	both.Parts = append(both.Parts, added...)
	slices.SortFunc(both.Parts, func(a, b *Layout) int { return cmp.Compare(a.Number, b.Number) })
	return both
}

func (l *Layout) entry(number int) *Layout {
	return lists.Find(l.Parts, func(entry *Layout) bool { return entry.Number == number })
}
