package codegen

import (
	"github.com/dave/jennifer/jen"

	"github.com/rulesheet/rulesheet/schema"
)

// isOptional reports whether a type's values are optionals. A union's null is nil instead.
func isOptional(t *schema.Type) bool { return t.Nullable() && t.Kind != schema.KindUnion }

func (m *model) orNull(optional bool, inner *goType) *goType {
	if !optional {
		return inner
	}
	g := &goType{name: m.lib("Optional").Types(inner.name), inner: inner}
	g.read = m.lib("ReadOptional").Call(jen.Id("d"), m.reader(inner))
	g.literal = func(v schema.Value) jen.Code {
		if v.IsNull() {
			return jen.Add(g.name).Values()
		}
		return m.some(inner, inner.value(v))
	}
	return g
}

func (m *model) some(inner *goType, value jen.Code) jen.Code {
	if inner.untyped {
		return m.lib("Some").Types(inner.name).Call(value)
	}
	return m.lib("Some").Call(value)
}

func (m *model) listType(t *schema.Type, elem *goType) *goType {
	g := &goType{name: jen.Index().Add(elem.name), elem: elem, composite: true}
	if t.Kind == schema.KindFlags {
		g.name = m.lib("Flags").Types(elem.name)
	}
	g.read = m.lib("ReadList").Call(jen.Id("d"), m.reader(elem))
	g.literal = func(v schema.Value) jen.Code {
		return jen.ValuesFunc(func(values *jen.Group) {
			for i := range v.Len() {
				values.Add(elem.literal(v.Part(i)))
			}
		})
	}
	return g
}

func (m *model) mapType(key, elem *goType) *goType {
	g := &goType{name: m.lib("Map").Types(key.name, elem.name), key: key, elem: elem}
	g.read = m.lib("ReadMap").Call(jen.Id("d"), m.reader(key), m.reader(elem))
	g.literal = func(v schema.Value) jen.Code {
		if v.Len() == 0 {
			return jen.Add(g.name).Values()
		}
		return m.lib("NewMap").Call(jen.Index().Add(m.lib("Pair")).Types(key.name, elem.name).ValuesFunc(func(pairs *jen.Group) {
			for i := 0; i < v.Len(); i += 2 {
				pairs.Values(keyed("Key", key.value(v.Part(i))), keyed("Value", elem.value(v.Part(i+1))))
			}
		}))
	}
	return g
}

func (m *model) recordType(r *record) *goType {
	return &goType{
		name: jen.Id(r.name), reader: jen.Id(r.reader), read: jen.Id(r.reader).Call(jen.Id("d")), composite: true,
		literal: func(v schema.Value) jen.Code { return jen.Values(r.literals(v.Part)...) },
	}
}

// literals writes a record's fields, but for those that are null or empty.
func (r *record) literals(value func(field int) schema.Value) []jen.Code {
	var fields []jen.Code
	for i, f := range r.fields {
		if v := value(i); v.IsSet() && (f.typ.elem == nil || v.Len() > 0) {
			fields = append(fields, keyed(f.name, f.typ.value(v)))
		}
	}
	return fields
}

func (m *model) unionType(u *unionView) *goType {
	return &goType{
		name: jen.Id(u.name), reader: jen.Id(u.reader), read: jen.Id(u.reader).Call(jen.Id("d")),
		literal: func(v schema.Value) jen.Code {
			if v.IsNull() {
				return jen.Nil()
			}
			return m.recordType(m.record(u.Cases[v.Case()].Type.Struct)).value(v)
		},
	}
}

// members lists the structs that a union can hold, each once.
func (m *model) members(u *schema.Union) []*record {
	var members []*record
	for _, s := range unionStructs(u) {
		members = append(members, m.record(s))
	}
	return members
}
