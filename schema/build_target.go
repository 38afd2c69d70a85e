package schema

import (
	"cmp"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// ForTarget returns the build as one target gets it, for output only: without
// the tables and columns that are for others, or the enums and structs that only
// those use. A ref to what is left out has its plain type. Nothing that was left
// out can be reached from the result's Spec. A nil target gets everything.
func (b *Build) ForTarget(target *Target) *Build {
	if target == nil {
		return b
	}
	p := &projection{
		target: target.Name, tables: map[*Table]*Table{}, columns: map[*Column]*Column{}, structs: map[*Struct]*Struct{},
	}
	spec := &Spec{Dir: b.Spec.Dir, File: b.Spec.File, Go: b.Spec.Go, Snapshot: b.Spec.Snapshot}
	projected := &Build{Spec: spec}
	for _, t := range b.Spec.Tables {
		if p.wants(t.Only) {
			kept := new(*t)
			kept.Index = len(spec.Tables)
			// Rules have been checked by now, and may lead to what is left out.
			kept.Asserts, kept.RowSchema, kept.Exchanges, kept.Acyclic = nil, nil, nil, nil
			columns := lists.Filter(t.Columns, func(c *Column) bool { return p.wants(c.Only) })
			kept.Columns = p.copyColumns(columns)
			p.tables[t] = kept
			spec.Tables = append(spec.Tables, kept)
			projected.Tables = append(projected.Tables, b.Rows(t).View(kept, columns))
		}
	}
	for _, s := range b.Spec.Structs {
		p.structs[s] = &Struct{Name: s.Name, Doc: s.Doc, Line: s.Line, Fields: p.copyColumns(s.Fields)}
	}
	for _, column := range p.columns {
		column.Type = p.typeOf(column.Type)
	}
	for t, kept := range p.tables {
		p.copyLookups(t, kept)
	}
	p.keepUsed(b.Spec, spec)
	return projected
}

// projection maps what a target keeps to its copies.
type projection struct {
	target  string
	tables  map[*Table]*Table
	columns map[*Column]*Column
	structs map[*Struct]*Struct
}

func (p *projection) wants(only []string) bool { return only == nil || slices.Contains(only, p.target) }

func (p *projection) copyColumns(columns []*Column) []*Column {
	copies := make([]*Column, len(columns))
	for i, c := range columns {
		copies[i] = new(*c)
		copies[i].Index = i
		copies[i].Constraints, copies[i].WonFrom = nil, nil
		p.columns[c] = copies[i]
	}
	return copies
}

// all returns the columns' copies. One that is left out is nil.
func (p *projection) all(columns []*Column) []*Column {
	return lists.Map(columns, func(c *Column) *Column { return p.columns[c] })
}

// whole returns the copies of the sets that lose no column.
func (p *projection) whole(sets [][]*Column) [][]*Column {
	return lists.Filter(lists.Map(sets, p.all), func(copies []*Column) bool { return !slices.Contains(copies, nil) })
}

// copyLookups relies on the project file's rule that a kept table keeps its key,
// the columns that its methods need, and the `by` of each kept column.
func (p *projection) copyLookups(t, kept *Table) {
	kept.Key, kept.Unique, kept.Indexes = p.all(t.Key), p.whole(t.Unique), p.whole(t.Indexes)
	kept.Names = p.columns[t.Names]
	for _, kind := range meaningKinds {
		m, declared := kind.of(t)
		if !declared || !p.wants(m.Only) {
			kind.drop(kept)
			continue
		}
		kind.detach(kept)
		m, _ = kind.of(kept)
		for _, r := range append(m.Roles, m.Group) {
			copies := p.all(r.Columns)
			if r.Separable {
				copies = lists.Filter(copies, func(c *Column) bool { return c != nil })
			}
			if len(r.Columns) > 0 {
				r.assign(copies)
			}
		}
	}
	if kept.Pool != nil {
		// Like a rule, it may lead to what is left out.
		kept.Pool.Worth = nil
	}
}

func (p *projection) typeOf(t *Type) *Type {
	if t == nil {
		return nil
	}
	copied := *t
	copied.Elem, copied.Key, copied.Struct = p.typeOf(t.Elem), p.typeOf(t.Key), cmp.Or(p.structs[t.Struct], t.Struct)
	switch t.Kind {
	case KindRef:
		copied.Ref = p.ref(t.Ref)
		if copied.Ref == nil {
			copied = *p.typeOf(t.Ref.Plain)
		}
	case KindUnion:
		copied.Union = p.union(t.Union)
	case KindList:
		copied.Elem.Optional = t.HoldsNulls()
	default:
	}
	// What made the type nullable may have been left out.
	copied.Optional = copied.Optional || t.Nullable() && !copied.Nullable()
	return &copied
}

// ref returns nil if the target cannot tell where the values point.
func (p *projection) ref(ref *Ref) *Ref {
	copied := &Ref{By: p.columns[ref.By], Plain: p.typeOf(ref.Plain), None: ref.None}
	for _, target := range ref.Targets {
		kept := p.refTarget(&target)
		if kept == nil {
			return nil
		}
		copied.Targets = append(copied.Targets, *kept)
	}
	for _, c := range ref.Cases {
		if kept := p.refTarget(c.Target); kept != nil || c.Target == nil {
			copied.Cases = append(copied.Cases, RefCase{c.Tag, kept})
		}
	}
	if ref.By != nil && len(copied.AllTargets()) == 0 {
		return nil
	}
	return copied
}

func (p *projection) refTarget(target *RefTarget) *RefTarget {
	if target == nil || p.columns[target.Column] == nil {
		return nil
	}
	return &RefTarget{p.tables[target.Table], p.columns[target.Column]}
}

func (p *projection) union(u *Union) *Union {
	cases := lists.Map(u.Cases, func(c UnionCase) UnionCase { return UnionCase{c.Tag, p.typeOf(c.Type)} })
	return &Union{By: p.columns[u.By], Names: u.Names, Cases: cases}
}

// usedBy returns the enums and structs that the tables' columns use.
func usedBy(tables []*Table) (map[*Enum]bool, map[*Struct]bool) {
	enums, structs := map[*Enum]bool{}, map[*Struct]bool{}
	for _, table := range tables {
		for _, column := range table.Columns {
			column.Type.Holds(func(t *Type) bool {
				enums[t.Plain().Enum] = true
				structs[t.Plain().Struct] = true
				return false
			})
		}
	}
	return enums, structs
}

// keepUsed gives a target the enums and structs that its columns use, and those
// that no column uses, unless they are built on one that it must not see.
func (p *projection) keepUsed(whole, kept *Spec) {
	usedEnums, usedStructs := usedBy(whole.Tables)
	keptEnums, keptStructs := usedBy(kept.Tables)
	hiddenEnum := func(e *Enum) bool { return e != nil && usedEnums[e] && !keptEnums[e] }
	hidden := func(t *Type) bool {
		s := t.Plain().Struct
		return hiddenEnum(t.Plain().Enum) || s != nil && usedStructs[s] && !keptStructs[p.structs[s]]
	}
	kept.Enums = slices.DeleteFunc(slices.Clone(whole.Enums), hiddenEnum)
	for _, s := range whole.Structs {
		if !(&Type{Kind: KindStruct, Struct: s}).Holds(hidden) {
			kept.Structs = append(kept.Structs, p.structs[s])
		}
	}
}
