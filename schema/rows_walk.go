package schema

import (
	"cmp"
	"slices"
)

// Part is a value, or a piece of one, met on a walk.
type Part struct {
	Row int
	// Column is the column, or the struct's field, that declares the part.
	Column *Column
	// Type is the column's type, or that of an element, key or value within it.
	Type *Type
	// Value is null only for a tagged ref.
	Value Value
	// By is a tagged ref's tag.
	By Value
}

// Holds reports whether the type, or one within it, matches.
func (t *Type) Holds(match func(*Type) bool) bool {
	return holds(nil, t, func(_ *Column, t *Type) bool { return match(t) })
}

func holds(c *Column, t *Type, wanted func(*Column, *Type) bool) bool {
	if t == nil {
		return false
	}
	return wanted(c, t) || slices.ContainsFunc(t.inner(c), func(p Part) bool { return holds(p.Column, p.Type, wanted) })
}

// inner lists the types directly within a column's type, in the order of a value's parts or of a union's cases.
// A case that must be blank has a nil Type.
func (t *Type) inner(c *Column) (parts []Part) {
	for _, inner := range []*Type{t.Key, t.Elem} {
		if inner != nil {
			parts = append(parts, Part{Column: c, Type: inner})
		}
	}
	if t.Struct != nil {
		for _, field := range t.Struct.Fields {
			parts = append(parts, Part{Column: field, Type: field.Type})
		}
	}
	if t.Union != nil {
		for _, selected := range t.Union.Cases {
			parts = append(parts, Part{Column: c, Type: selected.Type})
		}
	}
	return parts
}

// Walk visits each set value of a column, and each set part of one at any
// depth, whose declaration is wanted. It visits a blank tagged ref too,
// and the sound cells of a bad value that lies across several.
// A part with no cell of its own is given that of the part around it.
func (r *Rows) Walk(c *Column, wanted func(*Column, *Type) bool, visit func(Part)) {
	plan := planWalk(c, c.Type, wanted)
	if plan == nil {
		return
	}
	vector := r.Column(c)
	for row := range r.Len() {
		var by Value
		if plan.by != nil {
			by = r.At(row, plan.by)
		}
		plan.walk(row, vector.At(row), by, visit)
	}
}

// Walk visits the part and the parts within it, as Rows.Walk does.
func (p Part) Walk(wanted func(*Column, *Type) bool, visit func(Part)) {
	if plan := planWalk(p.Column, p.Type, wanted); plan != nil {
		plan.walk(p.Row, p.Value, p.By, visit)
	}
}

// walkPlan is the part of a type that leads to something wanted.
type walkPlan struct {
	column *Column
	t      *Type
	wanted bool
	// by is the sibling that a tagged ref at or within this value needs.
	by *Column
	// parts has an element's plan; a map's key's and value's; each field's; or each case's.
	parts []*walkPlan
}

func planWalk(c *Column, t *Type, wanted func(*Column, *Type) bool) *walkPlan {
	if !holds(c, t, wanted) {
		return nil
	}
	plan := &walkPlan{column: c, t: t, wanted: wanted(c, t)}
	if t.Kind == KindRef {
		plan.by = t.Ref.By
	}
	for _, inner := range t.inner(c) {
		part := planWalk(inner.Column, inner.Type, wanted)
		plan.parts = append(plan.parts, part)
		// The entries of a list or a map have no siblings but those of the list itself.
		if t.Elem != nil && part != nil && part.by != nil {
			plan.by = part.by
		}
	}
	return plan
}

func (plan *walkPlan) walk(row int, value, by Value, visit func(Part)) {
	if plan.wanted && (value.IsSet() || value.IsNull() && plan.t.Kind == KindRef && plan.by != nil) {
		visit(Part{Row: row, Column: plan.column, Type: plan.t, Value: value, By: by})
	}
	if plan.t.Kind == KindUnion {
		if value.IsSet() && plan.parts[value.Case()] != nil {
			plan.parts[value.Case()].walk(row, value, by, visit)
		}
		return
	}
	for i := range value.storedParts() {
		inner := plan.parts[i%len(plan.parts)]
		if inner == nil {
			continue
		}
		part := value.Part(i)
		if part.col == 0 {
			part.col = value.col
		}
		if plan.t.Kind == KindStruct && inner.by != nil {
			by = value.Part(inner.by.Index)
		}
		inner.walk(row, part, by, visit)
	}
}

// Part returns a cell's value as a part, with the tag of the tagged ref that it is or holds.
func (r *Rows) Part(row int, c *Column) Part {
	part := Part{Row: row, Column: c, Type: c.Type, Value: r.At(row, c)}
	if by := c.Type.Tag(); by != nil {
		part.By = r.At(row, by)
	}
	return part
}

// Tag returns the sibling that selects the target of a tagged ref, or of those in a list or a map; or nil.
func (t *Type) Tag() *Column {
	switch {
	case t == nil:
		return nil
	case t.Kind == KindRef:
		return t.Ref.By
	}
	return cmp.Or(t.Elem.Tag(), t.Key.Tag())
}
