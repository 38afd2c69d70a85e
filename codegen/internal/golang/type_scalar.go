package golang

import (
	"math"
	"strconv"
	"time"

	"github.com/dave/jennifer/jen"

	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

// scalar is how a kind without parts is written.
type scalar struct {
	// pkg is the Go type's package: empty for a built-in type, or inLibrary.
	pkg, name string
	// method is the decoder's that reads it.
	method  string
	literal func(*model, ir.Value) jen.Code
	// cost is for literalCost.
	cost int
}

const inLibrary = "table"

var scalars = map[ir.Kind]scalar{
	ir.KindInt:      {"", "int64", "Int", intLiteral, 1},
	ir.KindInt32:    {"", "int32", "Int32", intLiteral, 1},
	ir.KindUint32:   {"", "uint32", "Uint32", uintLiteral, 1},
	ir.KindUint64:   {"", "uint64", "Uint", uintLiteral, 1},
	ir.KindFloat:    {"", "float64", "Float", floatLiteral, 1},
	ir.KindBool:     {"", "bool", "Bool", boolLiteral, 1},
	ir.KindString:   {"", "string", "Text", stringLiteral, 1},
	ir.KindPath:     {"", "string", "Text", stringLiteral, 1},
	ir.KindDecimal:  {inLibrary, "Decimal", "Decimal", decimalLiteral, 10},
	ir.KindChance:   {inLibrary, "Chance", "Chance", chanceLiteral, 10},
	ir.KindDuration: {"time", "Duration", "Duration", durationLiteral, 1},
	ir.KindDate:     {"time", "Time", "Time", timeLiteral, 40},
	ir.KindDateTime: {"time", "Time", "Time", timeLiteral, 40},
}

func (m *model) scalarType(kind ir.Kind) *goType {
	s, known := scalars[kind]
	if !known {
		m.err = message.Error("Go cannot be generated for the type {type}", kind)
	}
	g := &goType{
		id:      s.name,
		read:    func(d jen.Code) jen.Code { return jen.Add(d).Dot(s.method).Call() },
		reader:  jen.Parens(jen.Op("*").Add(m.lib("Decoder"))).Dot(s.method),
		literal: func(v ir.Value) jen.Code { return s.literal(m, v) },
	}
	switch s.pkg {
	case "":
		g.name, g.untyped = jen.Id(s.name), s.name != "string" && s.name != "bool"
	case inLibrary:
		g.name = m.lib(s.name)
	default:
		g.name = jen.Qual(s.pkg, s.name)
	}
	if s.pkg != "" && kind != ir.KindDuration {
		g.compare = jen.Add(g.name).Dot("Compare")
	}
	return g
}

func (e *enumView) goType() *goType {
	read := jen.Id(e.variable).Dot("Read")
	return &goType{
		name: jen.Id(e.name), id: e.name, reader: read, read: calling(read),
		literal: func(v ir.Value) jen.Code { return jen.Id(e.members[e.Positions[v.Int()]]) },
	}
}

func intLiteral(_ *model, v ir.Value) jen.Code { return number(v.Int()) }

func uintLiteral(_ *model, v ir.Value) jen.Code { return jen.Id(strconv.FormatUint(v.Uint(), 10)) }

func boolLiteral(_ *model, v ir.Value) jen.Code { return jen.Lit(v.Bool()) }

func stringLiteral(_ *model, v ir.Value) jen.Code { return jen.Id(strconv.Quote(v.Str())) }

func floatLiteral(_ *model, v ir.Value) jen.Code {
	form := byte('f')
	if size := math.Abs(v.Float()); size != 0 && (size < 1e-6 || size >= 1e18) {
		form = 'e'
	}
	return jen.Id(strconv.FormatFloat(v.Float(), form, -1, 64))
}

// decimalLiteral shows the digits where they fit: 2.5 is 25 over 10.
func decimalLiteral(m *model, v ir.Value) jen.Code {
	num, den := v.Fraction()
	for power := int64(1); power <= math.MaxInt64/10; power *= 10 {
		if factor := power / den; power%den == 0 && num*factor/factor == num {
			num, den = num*factor, power
			break
		}
	}
	return m.lib("NewDecimal").Call(number(num), number(den))
}

func chanceLiteral(m *model, v ir.Value) jen.Code {
	num, den := v.Fraction()
	return m.lib("NewChance").Call(number(num), number(den))
}

func durationLiteral(_ *model, v ir.Value) jen.Code {
	d := v.Duration()
	names := []string{"Hour", "Minute", "Second", "Millisecond", "Microsecond"}
	for i, unit := range []time.Duration{time.Hour, time.Minute, time.Second, time.Millisecond, time.Microsecond} {
		if d != 0 && d%unit == 0 {
			return number(int64(d/unit)).Op("*").Qual("time", names[i])
		}
	}
	return jen.Qual("time", "Duration").Call(number(int64(d)))
}

func timeLiteral(_ *model, v ir.Value) jen.Code {
	t := v.Time()
	parts := []int{t.Year(), int(t.Month()), t.Day(), t.Hour(), t.Minute(), t.Second(), t.Nanosecond()}
	args := lists.Map(parts, func(n int) jen.Code { return jen.Lit(n) })
	return jen.Qual("time", "Date").Call(append(args, jen.Qual("time", "UTC"))...)
}
