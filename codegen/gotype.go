package codegen

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/rulesheet/rulesheet/schema"
)

// goType is how one type appears in Go. Its code is shared, so it is added to
// statements and never extended.
type goType struct {
	name jen.Code
	// id is the name of a number, string or enum type; two of those convert to each other.
	id string
	// under is the type that an ID is defined as.
	under *goType
	// inner is what an optional holds.
	inner *goType
	// elem is the type of a list's elements or a map's values, and key that of a map's keys.
	elem, key *goType

	// read is an expression that reads a value from the decoder d, and reader is
	// a function that does, if there is one by name.
	read, reader jen.Code
	// literal writes a value. For a composite it writes the braces only.
	literal   func(schema.Value) jen.Code
	composite bool
	// untyped says that Go cannot tell the type from a literal.
	untyped bool
	// compare is a function that orders values. It is nil where cmp.Compare will do.
	compare jen.Code
}

// site is the field in which a type occurs.
type site struct {
	record *record
	field  *field
}

// fieldType returns a field's type. Refs take theirs from other fields, so it is found on demand.
func (m *model) fieldType(r *record, f *field) *goType {
	if f.typ != nil {
		return f.typ
	}
	if t := r.table; t != nil && t.id != nil && t.Key[0] == f.Column {
		f.typ = t.id
	} else {
		f.typ = m.typeOf(f.Type, &site{r, f})
	}
	return f.typ
}

func (m *model) typeOf(t *schema.Type, at *site) *goType {
	return m.orNull(isOptional(t), m.valueType(t, at))
}

// valueType returns the type of t's values other than null.
func (m *model) valueType(t *schema.Type, at *site) *goType {
	switch t.Kind {
	case schema.KindEnum:
		return m.enum(t.Enum).goType()
	case schema.KindList, schema.KindFlags:
		return m.listType(t, m.orNull(t.HoldsNulls(), m.valueType(t.Elem, at)))
	case schema.KindMap:
		return m.mapType(m.valueType(t.Key, at), m.typeOf(t.Elem, at))
	case schema.KindStruct:
		return m.recordType(m.record(t.Struct))
	case schema.KindUnion:
		return m.unionType(m.union(t.Union, at))
	case schema.KindRef:
		if targets := t.Ref.Targets; len(targets) == 1 {
			row := m.tables[targets[0].Table.Index].row
			return m.fieldType(row, row.field(targets[0].Column)).present()
		}
		return m.valueType(t.Ref.Plain, at)
	default:
		return m.scalarType(t.Kind)
	}
}

// union returns the view of a union, which is named after the first field that has it.
func (m *model) union(u *schema.Union, at *site) *unionView {
	if known := slices.IndexFunc(m.unions, func(v *unionView) bool { return v.Union == u }); known >= 0 {
		return m.unions[known]
	}
	name := m.names.claim(at.record.name + at.field.name)
	view := &unionView{u, name, m.names.claim("read" + name), "is" + name, at.record.name + "." + at.field.name}
	m.unions = append(m.unions, view)
	return view
}

// named returns a type that is defined as a number or a string.
func named(name string, under *goType) *goType {
	return &goType{name: jen.Id(name), id: name, under: under, read: jen.Id(name).Call(under.read), literal: under.literal, untyped: true}
}

// present returns the type without its optional.
func (g *goType) present() *goType {
	if g.inner != nil {
		return g.inner
	}
	return g
}

// plain returns the type without its optional, and for an ID what it is defined as.
func (g *goType) plain() *goType {
	if g = g.present(); g.under != nil {
		return g.under
	}
	return g
}

// convert makes a value of another type one of this type.
func (g *goType) convert(from *goType, value jen.Code) jen.Code {
	if g.id == from.id {
		return value
	}
	return jen.Add(g.name).Call(value)
}

// value writes a value where Go needs a composite's type spelled out.
func (g *goType) value(v schema.Value) jen.Code {
	if g.composite {
		return jen.Add(g.name, g.literal(v))
	}
	return g.literal(v)
}

func (m *model) reader(g *goType) jen.Code {
	if g.reader != nil {
		return g.reader
	}
	return jen.Func().Params(m.decoderParam()).Add(g.name, returning(g.read))
}

func (m *model) decoderParam() jen.Code { return jen.Id("d").Op("*").Add(m.lib("Decoder")) }
