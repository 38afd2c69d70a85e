package schema

import (
	"cmp"
	"encoding/json"
	"math"
	"strconv"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/internal/badcell"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
	"github.com/rulesheet/rulesheet/schema/internal/numeral"
)

var wantedInteger = &numeral.Wanted{
	Name: message.New("a whole number"), Hint: message.New("Type digits only, such as 12."), IsInteger: true,
}

func init() {
	behaviours[KindInt] = integer("int", math.MinInt64, math.MaxInt64)
	behaviours[KindInt32] = integer("int32", math.MinInt32, math.MaxInt32)
	behaviours[KindUint32] = integer("uint32", 0, math.MaxUint32)

	unsigned := integer("uint64", 0, math.MaxUint64)
	unsigned.appendJSON = func(out []byte, _ *Type, v Value) []byte { return strconv.AppendUint(out, v.Uint(), 10) }
	unsigned.compare = func(a, b Value) int { return cmp.Compare(a.Uint(), b.Uint()) }
	unsigned.exact = func(v Value) exact.Rat { return exact.Uint(v.Uint()) }
	unsigned.vectorJSON = nil
	behaviours[KindUint64] = unsigned
}

func integer(word string, low int64, high uint64) behaviour {
	lowest, highest := exact.Int(low), exact.Uint(high)
	described := JSONSchema{Type: "integer", Minimum: json.Number(lowest.String()), Maximum: json.Number(highest.String())}
	short := func(cell ingest.Cell) (num, den int64, ok bool) {
		num, ok = numeral.ShortInteger(cell)
		return num, 0, ok && num >= low && (num < 0 || uint64(num) <= high)
	}
	return behaviour{
		word:  word,
		wants: always(wantedInteger.Name),
		parse: func(p *parser, t *Type, cell ingest.Cell, _ *Vector) (Value, *problem.Problem) {
			if num, _, ok := short(cell); ok {
				return Value{num: num}, nil
			}
			return p.integer(t, cell, lowest, highest)
		},
		quick:      func(*parser, *Type) quickReader { return short },
		text:       jsonAsText,
		appendJSON: func(out []byte, _ *Type, v Value) []byte { return strconv.AppendInt(out, v.num, 10) },
		jsonSchema: describedAs(described),
		compare:    compareNumbers,
		exact:      func(v Value) exact.Rat { return exact.Int(v.num) },
		vectorJSON: func(_ *Type, v *Vector) jsonAppender {
			return func(out []byte, row int) []byte { return strconv.AppendInt(out, v.IntAt(row), 10) }
		},
		isInteger: true,
		isExact:   true,
	}
}

func (p *parser) integer(t *Type, cell ingest.Cell, lowest, highest exact.Rat) (Value, *problem.Problem) {
	if numeral.HasLostDigits(cell) {
		return Value{}, badcell.LostDigits(celltext.Written(cell))
	}
	number, bad := p.numbers.Read(cell, wantedInteger)
	if bad != nil {
		return Value{}, bad
	}
	value, ok := number.Exact()
	switch {
	case number.Per != 1:
		return Value{}, badcell.Mismatch(t.wanted(), celltext.Written(cell),
			message.New("Leave out the percent sign, or change the type to `decimal` or `chance`."))
	case ok && !value.IsInt():
		return Value{}, badcell.Mismatch(t.wanted(), celltext.Written(cell),
			message.New("Nothing is rounded here. Round it in the sheet (with ROUND, if it is a formula), or change the type to `decimal`."))
	case !ok || value.Cmp(lowest) < 0 || value.Cmp(highest) > 0:
		return Value{}, badcell.New(celltext.Written(cell),
			message.New("{@cell} does not fit in the type {type}, which holds {lowest:grouped} to {highest:grouped}.",
				behaviours[t.Kind].word, lowest, highest),
			message.New("Correct the number, or give the column a type that holds it."))
	}
	if n, fits := value.Int64(); fits {
		return Value{num: n}, nil
	}
	return Value{num: int64(value.Big().Num().Uint64())}, nil
}
