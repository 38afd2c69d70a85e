package golang

import (
	"cmp"

	"github.com/dave/jennifer/jen"

	"github.com/rulesheet/rulesheet/codegen/internal/ir"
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

	// read gives an expression that reads a value from a decoder, and reader is
	// a function that does, if there is one by name.
	read   func(d jen.Code) jen.Code
	reader jen.Code
	// literal writes a value. For a composite it writes the braces only.
	literal   func(ir.Value) jen.Code
	composite bool
	// untyped says that Go cannot tell the type from a literal.
	untyped bool
	// compare is a function that orders values. It is nil where cmp.Compare will do.
	compare jen.Code
}

// fieldType returns a field's type. Refs take theirs from other fields, so it is found on demand.
func (m *model) fieldType(f *field) *goType {
	switch t := f.record.table; {
	case f.typ != nil:
	case t != nil && t.OwnID && t.Key[0] == f.Field:
		f.typ = t.id
	default:
		f.typ = m.typeOf(f.Type)
	}
	return f.typ
}

func (m *model) typeOf(t *ir.Type) *goType {
	if isOptional(t) {
		return m.optionalType(m.valueType(t))
	}
	return m.valueType(t)
}

// valueType returns the type of t's values other than null.
func (m *model) valueType(t *ir.Type) *goType {
	if t.Ref.Single() {
		return m.fieldType(m.fieldOf[t.Ref.Targets[0].Field]).present()
	}
	switch t.Kind {
	case ir.KindEnum:
		return m.enumOf[t.Enum].goType()
	case ir.KindList, ir.KindFlags:
		return m.listType(t)
	case ir.KindMap:
		return m.mapType(m.typeOf(t.Key), m.typeOf(t.Elem))
	case ir.KindStruct:
		return m.recordOf[t.Struct].goType()
	case ir.KindUnion:
		return m.unionType(m.unionOf[t.Union])
	default:
		return m.scalarType(t.Kind)
	}
}

// named returns a type that is defined as a number or a string.
func named(name string, under *goType) *goType {
	read := func(d jen.Code) jen.Code { return jen.Id(name).Call(under.read(d)) }
	return &goType{name: jen.Id(name), id: name, under: under, read: read, literal: under.literal, untyped: true}
}

// present returns the type without its optional.
func (g *goType) present() *goType { return cmp.Or(g.inner, g) }

// plain returns the type without its optional, and for an ID what it is defined as.
func (g *goType) plain() *goType { return cmp.Or(g.present().under, g.present()) }

// convert makes a value of another type one of this type.
func (g *goType) convert(from *goType, value jen.Code) jen.Code {
	if g.id == from.id {
		return value
	}
	return jen.Add(g.name).Call(value)
}

// value writes a value where Go needs a composite's type spelled out.
func (g *goType) value(v ir.Value) jen.Code {
	if g.composite {
		return jen.Add(g.name, g.literal(v))
	}
	return g.literal(v)
}

func (g *goType) comparison() jen.Code {
	return cmp.Or[jen.Code](g.compare, jen.Qual("cmp", "Compare").Types(g.name))
}

func (m *model) reader(g *goType) jen.Code {
	return cmp.Or[jen.Code](g.reader, jen.Func().Params(m.decoderParam()).Add(g.name, returning(g.read(jen.Id("d")))))
}

// calling is a read that passes a function the decoder, and then the other arguments.
func calling(function jen.Code, args ...jen.Code) func(d jen.Code) jen.Code {
	return func(d jen.Code) jen.Code { return jen.Add(function).Call(append([]jen.Code{d}, args...)...) }
}

func (m *model) decoderParam() jen.Code { return jen.Id("d").Op("*").Add(m.lib("Decoder")) }
