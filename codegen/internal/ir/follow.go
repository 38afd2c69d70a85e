package ir

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// Found is what a ref's value finds at its target, as the noun that comments and the names of methods have for it.
type Found string

// A key or a unique column finds a row, a pool's group finds the pool, and any other column finds rows.
const (
	FoundRow  Found = "row"
	FoundRows Found = "rows"
	FoundPool Found = "pool"
)

// Finds returns what a value finds there.
func (to Target) Finds() Found {
	switch {
	case to.Pool:
		return FoundPool
	case to.Index == nil || slices.Contains(to.Table.Unique, to.Index):
		return FoundRow
	}
	return FoundRows
}

// Tags returns the values of By that choose a target.
func (r *Ref) Tags(to Target) []Value {
	cases := lists.Filter(r.Cases, func(c Case) bool { return c.Target == to })
	return lists.Map(cases, func(c Case) Value { return c.Tag })
}

// Follower is a record's method that follows a field's ref to one target. Every language has the same ones.
type Follower struct {
	Field *Field
	To    Target
	// Each says that the field is a list, and the method gives what each of its refs finds.
	Each bool
	// Branch says that the ref may point elsewhere, so the method's name must say where it looks.
	Branch bool
}

// Followers lists the field's. A ref has one for each target, and a list has one if each of its refs finds just one thing.
func (f *Field) Followers() []Follower {
	t := f.Type
	if t.Ref.Followable() {
		return lists.Map(t.Ref.Targets, func(to Target) Follower { return Follower{Field: f, To: to, Branch: !t.Ref.Single()} })
	}
	if t.Kind != KindList || t.Elem.Nullable {
		return nil
	}
	if ref := t.Elem.Ref; ref.Followable() && ref.Single() && ref.Targets[0].Finds() != FoundRows {
		return []Follower{{Field: f, To: ref.Targets[0], Each: true}}
	}
	return nil
}

// MayMiss reports whether the ref can be null, or point elsewhere.
func (f Follower) MayMiss() bool { return f.Branch || !f.Each && f.Field.Type.Nullable }
