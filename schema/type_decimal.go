package schema

import (
	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/internal/badcell"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
	"github.com/rulesheet/rulesheet/schema/internal/numeral"
)

var wantedDecimal = &numeral.Wanted{
	Name: message.New("a number"),
	Hint: message.New("Type a number such as 0.25, or a percentage such as 150%."),
}

func init() {
	behaviours[KindDecimal] = behaviour{
		word:  "decimal",
		wants: always(wantedDecimal.Name),
		parse: parseDecimal,
		quick: func(p *parser, _ *Type) quickReader {
			return func(cell ingest.Cell) (num, den int64, ok bool) {
				num, den, ok = p.numbers.ShortDecimal(cell)
				if ok {
					num, den, _ = exact.New(num, den).Parts()
				}
				return num, den, ok
			}
		},
		text:       jsonAsText,
		appendJSON: func(out []byte, _ *Type, v Value) []byte { return append(out, fractionOf(v).Text()...) },
		jsonSchema: describedAs(JSONSchema{Type: "number"}),
		compare:    compareFractions,
		exact:      fractionOf,
		isExact:    true,
	}
}

func parseDecimal(p *parser, _ *Type, cell ingest.Cell, _ *Vector) (Value, *problem.Problem) {
	if numeral.HasLostDigits(cell) {
		return Value{}, badcell.LostDigits(celltext.Written(cell))
	}
	value, _, bad := p.numbers.Exact(cell, wantedDecimal)
	if bad != nil {
		return Value{}, bad
	}
	num, den, fits := value.Parts()
	if !fits {
		return Value{}, numeral.TooManyDigits(cell)
	}
	return Value{num: num, den: den}, nil
}

func fractionOf(v Value) exact.Rat { return exact.Reduced(v.num, v.den) }

func compareFractions(a, b Value) int { return fractionOf(a).Cmp(fractionOf(b)) }
