package golang

import (
	"github.com/dave/jennifer/jen"

	"github.com/rulesheet/rulesheet/codegen/internal/ir"
)

// isOptional reports whether a type's values are optionals. A union's null is nil instead.
func isOptional(t *ir.Type) bool { return t.Nullable && t.Kind != ir.KindUnion }

func (m *model) optionalType(inner *goType) *goType {
	g := &goType{name: m.lib("Optional").Types(inner.name), inner: inner}
	g.read = calling(m.lib("ReadOptional"), m.reader(inner))
	g.literal = func(v ir.Value) jen.Code {
		switch {
		case v.IsNull():
			return jen.Add(g.name).Values()
		case inner.untyped:
			return m.lib("Some").Types(inner.name).Call(inner.value(v))
		}
		return m.lib("Some").Call(inner.value(v))
	}
	return g
}

func (m *model) listType(t *ir.Type) *goType {
	elem := m.typeOf(t.Elem)
	g := &goType{name: jen.Index().Add(elem.name), elem: elem, composite: true}
	g.read = calling(m.lib("ReadList"), m.reader(elem))
	if t.Kind == ir.KindFlags {
		g.name = m.lib("Flags").Types(elem.name)
		if m.Format > 1 {
			g.read = calling(jen.Id(m.enumOf[t.Elem.Enum].variable).Dot("ReadFlags"))
		}
	}
	g.literal = func(v ir.Value) jen.Code {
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
	g.read = calling(m.lib("ReadMap"), m.reader(key), m.reader(elem))
	g.literal = func(v ir.Value) jen.Code {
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

func (r *record) id() *jen.Statement { return jen.Id(r.name) }

func (r *record) goType() *goType {
	return &goType{
		name: r.id(), reader: jen.Id(r.reader), read: calling(jen.Id(r.reader)), composite: true,
		literal: func(v ir.Value) jen.Code { return jen.Values(r.literals(v.Part)...) },
	}
}

// literals writes a record's fields, but for those that are null or empty.
func (r *record) literals(value func(field int) ir.Value) (fields []jen.Code) {
	for i, f := range r.fields {
		if v := value(i); v.IsSet() && (f.typ.elem == nil || v.Len() > 0) {
			fields = append(fields, keyed(f.name, f.typ.value(v)))
		}
	}
	return fields
}

func (m *model) unionType(u *unionView) *goType {
	return &goType{
		name: jen.Id(u.name), reader: jen.Id(u.reader), read: calling(jen.Id(u.reader)),
		literal: func(v ir.Value) jen.Code {
			if v.IsNull() {
				return jen.Nil()
			}
			return m.recordOf[u.Cases[v.Case()]].goType().value(v)
		},
	}
}
