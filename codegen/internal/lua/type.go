package lua

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

// scalars has the annotation of each kind of single value. Those for which a lookup takes a plain number too have that.
var scalars = map[ir.Kind]struct{ name, plain string }{
	ir.KindInt:      {name: "integer"},
	ir.KindInt32:    {name: "integer"},
	ir.KindUint32:   {name: "integer"},
	ir.KindUint64:   {name: "integer|rulesheet.Uint64"},
	ir.KindFloat:    {name: "number"},
	ir.KindBool:     {name: "boolean"},
	ir.KindString:   {name: "string"},
	ir.KindPath:     {name: "string"},
	ir.KindDecimal:  {"rulesheet.Decimal", "number"},
	ir.KindChance:   {"rulesheet.Chance", "number"},
	ir.KindDuration: {"rulesheet.Duration", "number"},
	ir.KindDate:     {"rulesheet.Time", "number"},
	ir.KindDateTime: {"rulesheet.Time", "number"},
}

func (m *model) fieldType(f *ir.Field) string { return orNil(m.presentType(f), f.Type.Nullable) }

// presentType is the annotation of a field's values other than null.
func (m *model) presentType(f *ir.Field) string {
	if id := m.ids[f]; id != "" {
		return id
	}
	return m.valueType(f.Type)
}

func orNil(typ string, nullable bool) string {
	if nullable {
		return typ + "|nil"
	}
	return typ
}

func (m *model) valueType(t *ir.Type) string {
	switch {
	case t.Ref.Single():
		return m.presentType(t.Ref.Targets[0].Field)
	case t.Enum != nil:
		return m.prefix + m.types.Enums[t.Enum]
	case t.Struct != nil:
		return m.prefix + m.types.Records[t.Struct]
	case t.Union != nil:
		return m.unions[t.Union].name
	case t.Kind == ir.KindFlags:
		return fmt.Sprintf("{ [integer]: %s, has: fun(self, value: %[1]s): boolean }", m.valueType(t.Elem))
	case t.Kind == ir.KindMap:
		return fmt.Sprintf("table<%s, %s>", m.valueType(t.Key), orNil(m.valueType(t.Elem), t.Elem.Nullable))
	case t.Kind == ir.KindList:
		element := orNil(m.valueType(t.Elem), t.Elem.Nullable)
		if strings.Contains(element, "|") {
			element = "(" + element + ")"
		}
		return element + "[]"
	case scalars[t.Kind].name == "":
		m.err = message.Error("Lua cannot be generated for the type {kind:code}", t.Kind)
	}
	return scalars[t.Kind].name
}

// argument widens the annotation of a kind to all that a lookup takes for it.
func argument(typ string, kind ir.Kind) string {
	if plain := scalars[kind].plain; plain != "" {
		return typ + "|" + plain
	}
	return typ
}

// literal writes a value that can be a key. For what the library holds as an object, it gives the numbers that make one.
func literal(kind ir.Kind, v ir.Value) string {
	switch kind {
	case ir.KindString, ir.KindPath:
		return quote(v.Str())
	case ir.KindBool:
		return strconv.FormatBool(v.Uint() == 1)
	case ir.KindUint64:
		return inline(integer(int64(v.Uint())))
	case ir.KindDuration:
		return inline(integer(v.Int()))
	case ir.KindDecimal, ir.KindChance:
		num, den := v.Fraction()
		return inline(integer(num), integer(den))
	case ir.KindDate, ir.KindDateTime:
		return inline(integer(v.Time().Unix()), strconv.Itoa(v.Time().Nanosecond()))
	default:
		return integer(v.Int())
	}
}
