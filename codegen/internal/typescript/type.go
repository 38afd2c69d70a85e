package typescript

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

// scalar is the type of a kind without parts, and the decoder's method that reads it.
type scalar struct{ name, method string }

var scalars = map[ir.Kind]scalar{
	ir.KindInt:      {"number", "int"},
	ir.KindInt32:    {"number", "int32"},
	ir.KindUint32:   {"number", "uint32"},
	ir.KindUint64:   {"bigint", "uint64"},
	ir.KindFloat:    {"number", "float"},
	ir.KindBool:     {"boolean", "bool"},
	ir.KindString:   {"string", "string"},
	ir.KindPath:     {"string", "string"},
	ir.KindDecimal:  {"rt.Decimal", "decimal"},
	ir.KindChance:   {"rt.Chance", "chance"},
	ir.KindDuration: {"rt.Duration", "duration"},
	ir.KindDate:     {"rt.Time", "time"},
	ir.KindDateTime: {"rt.Time", "time"},
}

func (m *model) scalar(t *ir.Type) scalar {
	if t.Kind == ir.KindInt && t.BigInt {
		return scalar{"bigint", "bigint"}
	}
	s, known := scalars[t.Kind]
	if !known {
		m.err = message.Error("TypeScript cannot be generated for the type {type}", t.Kind)
	}
	return s
}

// isMeasure reports whether a type's values are objects, which === does not compare.
func isMeasure(t *ir.Type) bool { return strings.HasPrefix(scalars[t.Kind].name, "rt.") }

func (m *model) isBigInt(t *ir.Type) bool { return t.Kind.IsInteger() && m.scalar(t).name == "bigint" }

// id returns the type of ids that a field holds, or nothing.
func (m *model) id(f *ir.Field) string { return cmp.Or(m.ids[f], m.refID(f.Type)) }

func (m *model) refID(t *ir.Type) string {
	if !t.Ref.Single() {
		return ""
	}
	return m.id(t.Ref.Targets[0].Field)
}

// present returns a field's type without its null.
func (m *model) present(f *ir.Field) string { return cmp.Or(m.id(f), m.plain(f.Type)) }

func (m *model) fieldType(f *ir.Field) string { return orNull(m.present(f), f.Type) }

func (m *model) typeOf(t *ir.Type) string { return orNull(cmp.Or(m.refID(t), m.plain(t)), t) }

func orNull(name string, t *ir.Type) string {
	if t.Nullable {
		return name + " | null"
	}
	return name
}

// plain returns a type without its null, and for ids what they are at run time.
func (m *model) plain(t *ir.Type) string {
	switch t.Kind {
	case ir.KindEnum:
		return m.types.Enums[t.Enum]
	case ir.KindList, ir.KindFlags:
		return listOf(m.typeOf(t.Elem))
	case ir.KindMap:
		return fmt.Sprintf("ReadonlyMap<%s, %s>", m.typeOf(t.Key), m.typeOf(t.Elem))
	case ir.KindStruct:
		return m.types.Records[t.Struct]
	case ir.KindUnion:
		return m.unions[t.Union]
	}
	return m.scalar(t).name
}

func listOf(elem string) string {
	if strings.HasPrefix(elem, "readonly ") || strings.HasSuffix(elem, " | null") {
		elem = "(" + elem + ")"
	}
	return "readonly " + elem + "[]"
}

// read returns the expression that reads a value from the decoder d, as ids if they are named.
func (m *model) read(t *ir.Type, id, d string) string {
	var value string
	switch t.Kind {
	case ir.KindEnum:
		value = fmt.Sprintf("%s.member(%s)", d, m.enums[t.Enum])
	case ir.KindFlags:
		value = fmt.Sprintf("%s.flags(%s)", d, m.enums[t.Elem.Enum])
	case ir.KindList:
		value = fmt.Sprintf("%s.list(%s)", d, m.reader(t.Elem))
	case ir.KindMap:
		value = fmt.Sprintf("%s.map(%s, %s)", d, m.reader(t.Key), m.reader(t.Elem))
	case ir.KindStruct:
		value = fmt.Sprintf("Object.freeze(new %s(%s))", m.types.Records[t.Struct], d)
	case ir.KindUnion:
		value = fmt.Sprintf("read%s(%s)", m.unions[t.Union], d)
	default:
		value = cast(fmt.Sprintf("%s.%s()", d, m.scalar(t).method), id)
	}
	if t.Nullable {
		return fmt.Sprintf("%s.bool() ? %s : null", d, value)
	}
	return value
}

func (m *model) reader(t *ir.Type) string { return "(e) => " + m.read(t, m.refID(t), "e") }

func cast(value, id string) string {
	if id == "" {
		return value
	}
	return value + " as " + id
}

// literal writes a named key, or a value that selects a ref's target.
func (m *model) literal(t *ir.Type, v ir.Value) string {
	switch {
	case v.IsNull():
		return "null"
	case t.Enum != nil:
		return quote(t.Enum.Members[t.Enum.Positions[v.Int()]].Name)
	case t.Kind == ir.KindBool:
		return strconv.FormatBool(v.Bool())
	case t.Kind == ir.KindUint64:
		return fmt.Sprint(v.Uint(), "n")
	case m.isBigInt(t):
		return fmt.Sprint(v.Int(), "n")
	case t.Kind.IsInteger():
		return fmt.Sprint(v.Int())
	}
	return quote(v.Str())
}
