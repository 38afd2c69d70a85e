package schema

import (
	"cmp"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/exact"
)

func init() {
	behaviours[KindFloat] = behaviour{
		word:  "float",
		wants: always("a number"),
		parse: parseFloat,
		quick: func(p *parser, _ *Type) quickReader {
			return func(cell ingest.Cell) (num, den int64, ok bool) {
				// Both are exact as floats, so their quotient is the nearest float.
				digits, scale, ok := p.shortDecimal(cell)
				return int64(math.Float64bits(float64(digits) / float64(scale))), 0, ok
			}
		},
		text:       jsonAsText,
		appendJSON: appendFloat,
		jsonSchema: describedAs(JSONSchema{Type: "number"}),
		compare:    func(a, b Value) int { return cmp.Compare(a.Float(), b.Float()) },
		exact: func(v Value) exact.Rat {
			if value, ok := exact.Parse(strconv.FormatFloat(v.Float(), 'g', -1, 64)); ok {
				return value
			}
			return exact.FromBig(new(big.Rat).SetFloat64(v.Float()))
		},
	}
}

func parseFloat(p *parser, t *Type, cell ingest.Cell, _ *Vector) (Value, *fault) {
	number, f := p.number(t, cell, "Type a number, such as 1.5.")
	if f != nil {
		return Value{}, f
	}
	value, err := strconv.ParseFloat(number.digits, 64)
	if err == nil && number.per != 1 {
		fraction, _ := number.exact()
		value = fraction.Float()
	}
	mantissa, _, _ := strings.Cut(strings.ToLower(number.digits), "e")
	if err != nil || value == 0 && strings.ContainsAny(mantissa, "123456789") {
		return Value{}, typeFault(written(cell), "is too large or too small for a float", "Correct the number.")
	}
	return floatValue(value), nil
}

func floatValue(f float64) Value {
	if f == 0 {
		// Minus zero would be a second spelling of zero.
		return Value{}
	}
	return Value{num: int64(math.Float64bits(f))}
}

// shortDecimal reads the usual cell, such as "-12.5", as its digits over a power of ten.
func (p *parser) shortDecimal(cell ingest.Cell) (digits, scale int64, ok bool) {
	mark := p.decimal
	if cell.Kind == ingest.Number {
		mark = '.'
	} else if cell.Kind != ingest.Text || mark == 0 {
		return 0, 0, false
	}
	text, negative := strings.CutPrefix(cell.Text, "-")
	if text == "" || len(text) > excelDigits {
		return 0, 0, false
	}
	for i := range len(text) {
		switch digit := text[i] - '0'; {
		case digit <= 9:
			digits, scale = digits*10+int64(digit), scale*10
		case text[i] == mark && scale == 0 && i > 0:
			scale = 1
		default:
			return 0, 0, false
		}
	}
	if negative {
		digits = -digits
	}
	return digits, max(scale, 1), true
}

// appendFloat writes a float as encoding/json does.
func appendFloat(out []byte, _ *Type, v Value) []byte {
	format := byte('f')
	if size := math.Abs(v.Float()); size != 0 && (size < 1e-6 || size >= 1e21) {
		format = 'e'
	}
	return strconv.AppendFloat(out, v.Float(), format, -1, 64)
}
