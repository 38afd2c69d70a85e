package schema

import (
	"cmp"
	"encoding/json"
	"math"
	"strconv"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/words"
)

func init() {
	behaviours[KindInt] = integer("int", math.MinInt64, math.MaxInt64)
	behaviours[KindInt32] = integer("int32", math.MinInt32, math.MaxInt32)
	behaviours[KindUint32] = integer("uint32", 0, math.MaxUint32)

	unsigned := integer("uint64", 0, math.MaxUint64)
	unsigned.appendJSON = func(out []byte, _ *Type, v Value) []byte { return strconv.AppendUint(out, v.Uint(), 10) }
	unsigned.compare = func(a, b Value) int { return cmp.Compare(a.Uint(), b.Uint()) }
	unsigned.exact = func(v Value) exact.Rat { return exact.Uint(v.Uint()) }
	behaviours[KindUint64] = unsigned
}

func integer(word string, low int64, high uint64) behaviour {
	lowest, highest := exact.Int(low), exact.Uint(high)
	short := func(cell ingest.Cell) (num, den int64, ok bool) {
		num, ok = shortInteger(cell)
		return num, 0, ok && num >= low && (num < 0 || uint64(num) <= high)
	}
	return behaviour{
		word:  word,
		wants: always("a whole number"),
		parse: func(p *parser, t *Type, cell ingest.Cell, _ *Vector) (Value, *fault) {
			return p.integer(t, cell, lowest, highest)
		},
		quick:      func(*parser, *Type) quickReader { return short },
		text:       jsonAsText,
		appendJSON: func(out []byte, _ *Type, v Value) []byte { return strconv.AppendInt(out, v.num, 10) },
		jsonSchema: describedAs(JSONSchema{Type: "integer", Minimum: json.Number(lowest.String()), Maximum: json.Number(highest.String())}),
		compare:    compareNumbers,
		exact:      func(v Value) exact.Rat { return exact.Int(v.num) },
	}
}

// shortInteger reads the usual cell: a few digits, and nothing to interpret.
func shortInteger(cell ingest.Cell) (int64, bool) {
	text, sign := cell.Text, int64(1)
	if len(text) > 1 && text[0] == '-' {
		text, sign = text[1:], -1
	}
	if text == "" || len(text) > excelDigits || cell.Kind != ingest.Text && cell.Kind != ingest.Number {
		return 0, false
	}
	var n int64
	for i := range len(text) {
		digit := text[i] - '0'
		if digit > 9 {
			return 0, false
		}
		n = n*10 + int64(digit)
	}
	return sign * n, true
}

func (p *parser) integer(t *Type, cell ingest.Cell, lowest, highest exact.Rat) (Value, *fault) {
	const hint = "Type digits only, such as 12."
	if n, ok := shortInteger(cell); ok && exact.Int(n).Cmp(lowest) >= 0 && exact.Int(n).Cmp(highest) <= 0 {
		return Value{num: n}, nil
	}
	if hasLostDigits(cell) {
		return Value{}, lostDigits(written(cell))
	}
	number, f := p.number(t, cell, hint)
	if f != nil {
		return Value{}, f
	}
	value, ok := number.exact()
	switch {
	case number.per != 1:
		return Value{}, mismatch(t, written(cell), "Leave out the percent sign, or change the type to `decimal` or `chance`.")
	case ok && !value.IsInt():
		return Value{}, mismatch(t, written(cell), "Nothing is rounded here. Round it in the sheet (with ROUND, if it is a formula), or change the type to `decimal`.")
	case !ok || value.Cmp(lowest) < 0 || value.Cmp(highest) > 0:
		span := words.Grouped(lowest.String()) + " to " + words.Grouped(highest.String())
		return Value{}, typeFault(written(cell), "does not fit in the type "+behaviours[t.Kind].word+", which holds "+span,
			"Correct the number, or give the column a type that holds it.")
	}
	if n, fits := value.Int64(); fits {
		return Value{num: n}, nil
	}
	return Value{num: int64(value.Big().Num().Uint64())}, nil
}
