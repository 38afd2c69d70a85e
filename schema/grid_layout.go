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
	// Parts are a struct's fields by index, or the entries of a list or a map in order. A missing field is nil.
	// A map's entry is one cell, or has the parts key and value; or only the value, if the key is in its header.
	// What goes down has one part, which is each row's entry. A union's parts are its cells.
	Parts []*Layout
	// Number is that of an entry's header.
	Number int

	// under is the slot in the sheet beneath a patch, which a blank patch cell leaves standing.
	under int
	// instead is the layout beneath a patch, for a value that the patch replaces whole or not at all.
	instead *Layout
	// down is the column or field, if this is its list or map, and takes an entry from each row.
	down *Column
	// starts lists the slots that start such an entry, if it goes down in its turn.
	starts []int
	nests  bool
	// isStream says that the parts are the cells of a value with `format: luban`.
	isStream bool
	// key is that of a map's entry, or the member that a flag's column is for, where the header gives it.
	key *Value
	// cases gives the fields of each of a union's cases. Its first part names the case, unless another column does.
	cases []*Layout
}

// downward returns the layout of a list or a map that has an entry in each row.
func downward(c *Column, entry *Layout) *Layout {
	if entry == nil {
		return nil
	}
	return &Layout{Parts: []*Layout{entry}, down: c, starts: entry.ownSlots(), nests: entry.some((*Layout).goesDown)}
}

// Key returns the key, or the member of flags, that an entry's header gives; or null.
func (l *Layout) Key() Value {
	if l.key == nil {
		return Null()
	}
	return *l.key
}

// IsStream reports whether the parts are the cells of one value with `format: luban`.
func (l *Layout) IsStream() bool { return l.isStream }

func (l *Layout) goesDown() bool { return l.down != nil }

// ownSlots lists the slots that are read in the first row alone.
func (l *Layout) ownSlots() (slots []int) {
	if l == nil || l.goesDown() {
		return nil
	}
	for _, part := range l.Parts {
		slots = append(slots, part.ownSlots()...)
	}
	if l.Slot != 0 {
		slots = append(slots, l.Slot)
	}
	return slots
}

// isKeyed reports whether the headers give the keys of the layout's entries.
func (l *Layout) isKeyed() bool {
	return len(l.Parts) > 0 && l.Parts[0] != nil && l.Parts[0].key != nil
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

// eachCell visits the slots of a value of that type, each with the type of what it holds. A union's cells all have the union's.
func (l *Layout) eachCell(t *Type, visit func(t *Type, slot int)) {
	if l == nil {
		return
	}
	if l.Slot != 0 {
		visit(t, l.Slot)
	}
	for i, part := range l.Parts {
		switch {
		case t.Kind == KindStruct:
			part.eachCell(t.Struct.Fields[i].Type, visit)
		case t.Kind == KindList:
			part.eachCell(t.Elem, visit)
		case t.Kind == KindMap && part != nil && len(part.Parts) > 0:
			part.Parts[len(part.Parts)-1].eachCell(t.Elem, visit)
		default:
			part.eachCell(t, visit)
		}
	}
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
	case patch == nil && original.isStream:
		return &Layout{Number: original.Number, instead: original}
	case patch == nil:
		return overlay(t, &Layout{Number: original.Number}, original)
	case !overlaps(t, patch, original):
		whole := *patch
		whole.instead = original
		return &whole
	case original.isKeyed():
		return overlayKeyed(t, patch, original)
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

// overlaps reports whether a patch's cells can stand for the original's one by one.
func overlaps(t *Type, patch, original *Layout) bool {
	switch {
	case patch.isStream, original.isStream:
		return false
	case t.Kind == KindStruct, patch.Parts == nil && original.Parts == nil:
		return true
	case t.Kind == KindUnion, patch.goesDown(), original.goesDown(), original.Parts == nil, patch.Slot != 0:
		return false
	case patch.Parts != nil && patch.isKeyed() != original.isKeyed():
		return false
	}
	return t.Kind != KindMap || original.isKeyed()
}

func overlayKeyed(t *Type, patch, original *Layout) *Layout {
	both := &Layout{Number: patch.Number}
	added := slices.Clone(patch.Parts)
	for _, entry := range original.Parts {
		var above *Layout
		if at := slices.IndexFunc(added, func(other *Layout) bool { return other.key.Equal(*entry.key) }); at >= 0 {
			above = added[at].Parts[0]
			added = slices.Delete(added, at, at+1)
		}
		key := *entry.key
		key.col |= beneathPatch
		both.Parts = append(both.Parts, &Layout{key: &key, Parts: []*Layout{overlay(t.Elem, above, entry.Parts[0])}})
	}
	both.Parts = append(both.Parts, added...)
	return both
}

func (l *Layout) entry(number int) *Layout {
	return lists.Find(l.Parts, func(entry *Layout) bool { return entry.Number == number })
}

// emptiedSlot returns where an entry has been taken from a value whose entries lie side by side, or 0.
func (g *Grid) emptiedSlot(record int32, c *Column, now, before Value) int {
	l, step := g.Layout(c), 1
	if l == nil || l.goesDown() || c.Type.hasFields() || now.Len() >= before.Len() {
		return 0
	}
	if c.Type.Kind == KindMap {
		step = 2
	}
	same := 0
	for same < now.Len() && now.Part(same).Equal(before.Part(same)) {
		same++
	}
	// So many entries come before the first that differs.
	earlier := same / step
	for _, entry := range l.Parts {
		switch {
		case entry.key != nil:
			if entry.key.Equal(before.Part(same / step * step)) {
				return entry.first()
			}
		case g.isFilled(record, entry):
			earlier--
		case earlier == 0:
			return entry.first()
		}
	}
	return 0
}
