package schema

import (
	"cmp"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/internal/badcell"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
	"github.com/rulesheet/rulesheet/schema/internal/numeral"
)

var wantedFloat = &numeral.Wanted{Name: message.New("a number"), Hint: message.New("Type a number, such as 1.5.")}

func init() {
	behaviours[KindFloat] = behaviour{
		word:  "float",
		wants: always(wantedFloat.Name),
		parse: parseFloat,
		quick: func(p *parser, _ *Type) quickReader {
			return func(cell ingest.Cell) (num, den int64, ok bool) {
				// Both are exact as floats, so their quotient is the nearest float.
				digits, scale, ok := p.numbers.ShortDecimal(cell)
				return int64(math.Float64bits(float64(digits) / float64(scale))), 0, ok
			}
		},
		text:       jsonAsText,
		appendJSON: func(out []byte, _ *Type, v Value) []byte { return appendFloat(out, v.Float()) },
		jsonSchema: describedAs(JSONSchema{Type: "number"}),
		compare:    func(a, b Value) int { return cmp.Compare(a.Float(), b.Float()) },
		exact: func(v Value) exact.Rat {
			if value, ok := exact.Parse(strconv.FormatFloat(v.Float(), 'g', -1, 64)); ok {
				return value
			}
			return exact.FromBig(new(big.Rat).SetFloat64(v.Float()))
		},
		vectorJSON: func(_ *Type, v *Vector) jsonAppender {
			return func(out []byte, row int) []byte { return appendFloat(out, math.Float64frombits(uint64(v.IntAt(row)))) }
		},
	}
}

func parseFloat(p *parser, _ *Type, cell ingest.Cell, _ *Vector) (Value, *problem.Problem) {
	number, bad := p.numbers.Read(cell, wantedFloat)
	if bad != nil {
		return Value{}, bad
	}
	value, err := strconv.ParseFloat(number.Digits, 64)
	if err == nil && number.Per != 1 {
		fraction, _ := number.Exact()
		value = fraction.Float()
	}
	mantissa, _, _ := strings.Cut(strings.ToLower(number.Digits), "e")
	if err != nil || value == 0 && strings.ContainsAny(mantissa, "123456789") {
		return Value{}, badcell.New(celltext.Written(cell), message.New("{@cell} is too large or too small for a float."),
			message.New("Correct the number."))
	}
	if value == 0 {
		// Minus zero would be a second spelling of zero.
		return Value{}, nil
	}
	return Value{num: int64(math.Float64bits(value))}, nil
}

// appendFloat writes a float as encoding/json does.
func appendFloat(out []byte, number float64) []byte {
	format := byte('f')
	if size := math.Abs(number); size != 0 && (size < 1e-6 || size >= 1e21) {
		format = 'e'
	}
	return strconv.AppendFloat(out, number, format, -1, 64)
}
