package schema

// HoldsNulls reports whether a list's elements or a map's values can be null.
// A list leaves out a ref that says none.
func (t *Type) HoldsNulls() bool { return t.Elem.Optional || t.Kind == KindMap && t.Elem.Nullable() }

// usage holds the enums and structs that some columns use.
type usage struct {
	enums   map[*Enum]bool
	structs map[*Struct]bool
}

func usageOf(tables []*Table) usage {
	u := usage{map[*Enum]bool{}, map[*Struct]bool{}}
	for _, t := range tables {
		u.addColumns(t.Columns)
	}
	return u
}

func (u usage) addColumns(columns []*Column) {
	for _, column := range columns {
		u.add(column.Type)
	}
}

func (u usage) add(t *Type) {
	if t == nil {
		return
	}
	t = t.Plain()
	u.enums[t.Enum] = true
	u.add(t.Key)
	u.add(t.Elem)
	if t.Struct != nil && !u.structs[t.Struct] {
		u.structs[t.Struct] = true
		u.addColumns(t.Struct.Fields)
	}
	if t.Union != nil {
		for _, c := range t.Union.Cases {
			u.add(c.Type)
		}
	}
}

// keepUsed gives a target the enums and structs that its columns use, and those
// that no column uses, unless they are built on one that it must not see.
func (p *projection) keepUsed(whole, kept *Spec) {
	byAny, byKept := usageOf(whole.Tables), usageOf(kept.Tables)
	hiddenEnum := func(e *Enum) bool { return e != nil && byAny.enums[e] && !byKept.enums[e] }
	for _, e := range whole.Enums {
		if !hiddenEnum(e) {
			kept.Enums = append(kept.Enums, e)
		}
	}
	for _, s := range whole.Structs {
		needs, hidden := usageOf(nil), false
		needs.add(&Type{Kind: KindStruct, Struct: s})
		for e := range needs.enums {
			hidden = hidden || hiddenEnum(e)
		}
		for part := range needs.structs {
			hidden = hidden || byAny.structs[part] && !byKept.structs[p.structs[part]]
		}
		if !hidden {
			kept.Structs = append(kept.Structs, p.structs[s])
		}
	}
}
