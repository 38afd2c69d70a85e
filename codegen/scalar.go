package codegen

import (
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/dave/jennifer/jen"

	"github.com/rulesheet/rulesheet/schema"
)

// scalarKind is how a kind without parts is written, in Go and in a snapshot.
type scalarKind struct {
	// pkg is the Go type's package: empty for a built-in type, or inLibrary.
	pkg, name string
	// method is the decoder's that reads what encode writes.
	method  string
	encode  func(*encoder, schema.Value)
	literal func(*model, schema.Value) jen.Code
}

const inLibrary = "table"

var scalarKinds = map[schema.Kind]scalarKind{
	schema.KindInt:      {"", "int64", "Int", encodeInt, intLiteral},
	schema.KindInt32:    {"", "int32", "Int32", encodeInt, intLiteral},
	schema.KindUint32:   {"", "uint32", "Uint32", encodeUint, uintLiteral},
	schema.KindUint64:   {"", "uint64", "Uint", encodeUint, uintLiteral},
	schema.KindFloat:    {"", "float64", "Float", encodeFloat, floatLiteral},
	schema.KindBool:     {"", "bool", "Bool", encodeUint, boolLiteral},
	schema.KindString:   {"", "string", "Text", encodeText, stringLiteral},
	schema.KindPath:     {"", "string", "Text", encodeText, stringLiteral},
	schema.KindDecimal:  {inLibrary, "Decimal", "Decimal", encodeFraction, decimalLiteral},
	schema.KindChance:   {inLibrary, "Chance", "Chance", encodeFraction, chanceLiteral},
	schema.KindDuration: {"time", "Duration", "Duration", encodeInt, durationLiteral},
	schema.KindDate:     {"time", "Time", "Time", encodeTime, timeLiteral},
	schema.KindDateTime: {"time", "Time", "Time", encodeTime, timeLiteral},
}

func (m *model) scalarType(kind schema.Kind) *goType {
	s := scalarKinds[kind]
	g := &goType{
		id:      s.name,
		read:    jen.Id("d").Dot(s.method).Call(),
		reader:  jen.Parens(jen.Op("*").Add(m.lib("Decoder"))).Dot(s.method),
		literal: func(v schema.Value) jen.Code { return s.literal(m, v) },
	}
	switch s.pkg {
	case "":
		g.name, g.untyped = jen.Id(s.name), s.name != "string" && s.name != "bool"
	case inLibrary:
		g.name = m.lib(s.name)
	default:
		g.name = jen.Qual(s.pkg, s.name)
	}
	if s.pkg != "" && kind != schema.KindDuration {
		g.compare = jen.Add(g.name).Dot("Compare")
	}
	return g
}

func (e *enumView) goType() *goType {
	read := jen.Id(e.variable).Dot("Read")
	return &goType{
		name: jen.Id(e.name), id: e.name, reader: read, read: jen.Add(read).Call(jen.Id("d")),
		literal: func(v schema.Value) jen.Code {
			return jen.Id(e.members[slices.IndexFunc(e.Values, func(m schema.EnumValue) bool { return m.Number == v.Int() })])
		},
	}
}

func intLiteral(_ *model, v schema.Value) jen.Code { return number(v.Int()) }

func uintLiteral(_ *model, v schema.Value) jen.Code { return jen.Id(strconv.FormatUint(v.Uint(), 10)) }

func boolLiteral(_ *model, v schema.Value) jen.Code { return jen.Lit(v.Bool()) }

func stringLiteral(_ *model, v schema.Value) jen.Code { return jen.Id(strconv.Quote(v.Str())) }

func floatLiteral(_ *model, v schema.Value) jen.Code {
	form := byte('f')
	if size := math.Abs(v.Float()); size != 0 && (size < 1e-6 || size >= 1e18) {
		form = 'e'
	}
	return jen.Id(strconv.FormatFloat(v.Float(), form, -1, 64))
}

// decimalLiteral shows the digits where they fit: 2.5 is 25 over 10.
func decimalLiteral(m *model, v schema.Value) jen.Code {
	num, den := v.Fraction()
	for power := int64(1); power <= math.MaxInt64/10; power *= 10 {
		if factor := power / den; power%den == 0 && num*factor/factor == num {
			num, den = num*factor, power
			break
		}
	}
	return m.lib("NewDecimal").Call(number(num), number(den))
}

func chanceLiteral(m *model, v schema.Value) jen.Code {
	num, den := v.Fraction()
	return m.lib("NewChance").Call(number(num), number(den))
}

func durationLiteral(_ *model, v schema.Value) jen.Code {
	d := v.Duration()
	for _, unit := range []struct {
		name string
		size time.Duration
	}{{"Hour", time.Hour}, {"Minute", time.Minute}, {"Second", time.Second}, {"Millisecond", time.Millisecond}, {"Microsecond", time.Microsecond}} {
		if d != 0 && d%unit.size == 0 {
			return number(int64(d/unit.size)).Op("*").Qual("time", unit.name)
		}
	}
	return jen.Qual("time", "Duration").Call(number(int64(d)))
}

func timeLiteral(_ *model, v schema.Value) jen.Code {
	t := v.Time()
	var args []jen.Code
	for _, n := range []int{t.Year(), int(t.Month()), t.Day(), t.Hour(), t.Minute(), t.Second(), t.Nanosecond()} {
		args = append(args, number(int64(n)))
	}
	return jen.Qual("time", "Date").Call(append(args, jen.Qual("time", "UTC"))...)
}
