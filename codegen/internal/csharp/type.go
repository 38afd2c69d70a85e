package csharp

import (
	"cmp"
	"fmt"
	"math/big"
	"strconv"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

// csType is how one type appears in C#.
type csType struct {
	name string
	// under is what an id holds, and inner what a nullable type is without its null.
	under, inner *csType
	// elem is the type of a list's elements or a map's values, and key that of a map's keys.
	elem, key *csType
	// read gives the expression that takes a value from a reader.
	read func(reader string) string
	// literal writes a single value, in a class with those members.
	literal func(v ir.Value, members *emit.Scope) string
}

// tick is the step of .NET's times, in nanoseconds.
const tick = 100

// scalar is how a kind without parts is written. The method is the reader's. Floats are never keys, and need no literal.
type scalar struct {
	name, method string
	literal      func(ir.Value) string
}

var scalars = map[ir.Kind]scalar{
	ir.KindInt:      {"long", "Int64", intLiteral},
	ir.KindInt32:    {"int", "Int32", intLiteral},
	ir.KindUint32:   {"uint", "UInt32", uintLiteral},
	ir.KindUint64:   {"ulong", "UInt64", uintLiteral},
	ir.KindFloat:    {"double", "Double", nil},
	ir.KindBool:     {"bool", "Bool", func(v ir.Value) string { return strconv.FormatBool(v.Bool()) }},
	ir.KindString:   {"string", "Text", stringLiteral},
	ir.KindPath:     {"string", "Text", stringLiteral},
	ir.KindDecimal:  {"decimal", "Decimal", decimalLiteral},
	ir.KindChance:   {"Chance", "Chance", chanceLiteral},
	ir.KindDuration: {"TimeSpan", "Duration", func(v ir.Value) string { return fmt.Sprintf("new TimeSpan(%d)", v.Int()/tick) }},
	ir.KindDate:     {"DateTimeOffset", "Time", timeLiteral},
	ir.KindDateTime: {"DateTimeOffset", "Time", timeLiteral},
}

func intLiteral(v ir.Value) string { return strconv.FormatInt(v.Int(), 10) }

func uintLiteral(v ir.Value) string { return strconv.FormatUint(v.Uint(), 10) }

func stringLiteral(v ir.Value) string { return quoted(v.Str()) }

func decimalLiteral(v ir.Value) string {
	value := big.NewRat(v.Fraction())
	places, _ := value.FloatPrec()
	return value.FloatString(places) + "m"
}

func chanceLiteral(v ir.Value) string {
	num, den := v.Fraction()
	return fmt.Sprintf("new Chance(%d, %d)", num, den)
}

func timeLiteral(v ir.Value) string {
	at := v.Time()
	return fmt.Sprintf("new DateTimeOffset(%d, %d, %d, %d, %d, %d, default).AddTicks(%d)",
		at.Year(), at.Month(), at.Day(), at.Hour(), at.Minute(), at.Second(), at.Nanosecond()/tick)
}

func (m *model) scalarType(kind ir.Kind) *csType {
	s, known := scalars[kind]
	if !known {
		m.err = message.Error("C# cannot be generated for the type {type}", kind)
	}
	literal := func(v ir.Value, _ *emit.Scope) string { return s.literal(v) }
	return &csType{name: s.name, read: calling(s.method + "()"), literal: literal}
}

// calling is a read that is one call of the reader's.
func calling(call string) func(string) string {
	return func(reader string) string { return reader + "." + call }
}

// fieldType returns a field's type. Refs take theirs from other fields, so it is found on demand.
func (m *model) fieldType(f *field) *csType {
	switch t := f.record.table; {
	case f.typ != nil:
	case t != nil && t.OwnID && t.Key[0] == f.Field:
		f.typ = t.id
	default:
		f.typ = m.typeOf(f.Type)
	}
	return f.typ
}

func (m *model) typeOf(t *ir.Type) *csType {
	inner := m.valueType(t)
	if !t.Nullable {
		return inner
	}
	read := func(reader string) string { return reader + ".Bool() ? " + inner.read(reader) + " : null" }
	return &csType{name: inner.name + "?", inner: inner, read: read}
}

// valueType returns the type of t's values other than null.
func (m *model) valueType(t *ir.Type) *csType {
	if t.Ref.Single() {
		return m.fieldType(m.fieldOf[t.Ref.Targets[0].Field]).present()
	}
	switch t.Kind {
	case ir.KindEnum:
		return m.enumType(m.enumOf[t.Enum])
	case ir.KindList:
		elem := m.typeOf(t.Elem)
		return listOf(elem, fmt.Sprintf("List<%s>(%s)", elem.name, elem.lambda()))
	case ir.KindFlags:
		elem := m.typeOf(t.Elem)
		return listOf(elem, fmt.Sprintf("Flags(static number => (%s)number)", elem.name))
	case ir.KindMap:
		key, elem := m.typeOf(t.Key), m.typeOf(t.Elem)
		both := "<" + commas(key.name, elem.name) + ">"
		read := calling("Map" + both + "(" + commas(key.lambda(), elem.lambda()) + ")")
		return &csType{name: "ValueMap" + both, key: key, elem: elem, read: read}
	case ir.KindStruct:
		name := m.recordOf[t.Struct].name
		return &csType{name: name, read: func(reader string) string { return "new " + name + "(" + reader + ")" }}
	case ir.KindUnion:
		u := m.unionOf[t.Union]
		return &csType{name: u.name, read: calling(u.reader + "()")}
	default:
		return m.scalarType(t.Kind)
	}
}

func listOf(elem *csType, call string) *csType {
	return &csType{name: "ValueList<" + elem.name + ">", elem: elem, read: calling(call)}
}

func (m *model) enumType(e *enum) *csType {
	return &csType{
		name: e.name,
		read: func(reader string) string { return "(" + e.name + ")" + reader + ".Member()" },
		literal: func(v ir.Value, members *emit.Scope) string {
			return m.unhidden(e.name, members) + "." + e.members[e.Positions[v.Int()]]
		},
	}
}

func idType(name string, under *csType) *csType {
	return &csType{
		name: name, under: under,
		read: func(reader string) string { return "new " + name + "(" + under.read(reader) + ")" },
		literal: func(v ir.Value, members *emit.Scope) string {
			return "new " + name + "(" + under.literal(v, members) + ")"
		},
	}
}

// lambda is a function that reads a value.
func (t *csType) lambda() string { return "static reader => " + t.read("reader") }

// present returns the type without its null.
func (t *csType) present() *csType { return cmp.Or(t.inner, t) }

// plain returns the type without its null, and for an id what it holds.
func (t *csType) plain() *csType { return cmp.Or(t.present().under, t.present()) }

// convert makes a value of another type one of this type. Neither is nullable, and they differ only as ints or ids do.
func (t *csType) convert(from *csType, value string) string {
	if t.name == from.name {
		return value
	}
	if from.under != nil {
		value += ".Value"
	}
	if t.plain().name != from.plain().name {
		value = "unchecked((" + t.plain().name + ")" + value + ")"
	}
	if t.under != nil {
		value = "new " + t.name + "(" + value + ")"
	}
	return value
}
