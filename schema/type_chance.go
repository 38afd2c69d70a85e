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

var (
	wantedChance = &numeral.Wanted{
		Name: message.New("a chance"),
		Hint: message.New("Type a percentage such as 12.5%, or a fraction such as 1/8."),
	}
	wantedFigure = &numeral.Wanted{
		Name: message.New("a number, a percentage or a fraction"),
		Hint: message.New("Type such as 0.125, 12.5% or 1/8."),
	}
)

func init() {
	behaviours[KindChance] = behaviour{
		word:       "chance",
		wants:      always(wantedChance.Name),
		parse:      parseChance,
		text:       chanceText,
		appendJSON: func(out []byte, _ *Type, v Value) []byte { return AppendJSONString(out, fractionOf(v).String()) },
		jsonSchema: describedAs(JSONSchema{Type: "string", Pattern: `^(0|1|[1-9][0-9]*/[1-9][0-9]*)$`}),
		compare:    compareFractions,
		exact:      fractionOf,
		isExact:    true,
	}
	behaviours[KindFigure] = behaviour{
		word:  "figure",
		wants: always(wantedFigure.Name),
		parse: func(p *parser, _ *Type, cell ingest.Cell, _ *Vector) (Value, *problem.Problem) {
			value, _, bad := p.numbers.Ratio(cell, wantedFigure)
			return Value{text: value.String()}, bad
		},
		text:       func(_ *Type, v Value) string { return v.text },
		appendJSON: textAsJSONString,
		jsonSchema: describedAs(JSONSchema{Type: "string"}),
		compare:    func(a, b Value) int { return figureOf(a).Cmp(figureOf(b)) },
		exact:      figureOf,
	}
}

func figureOf(v Value) exact.Rat {
	value, _ := exact.Parse(v.text)
	return value
}

// parseChance needs no known decimal mark for 1.125%, since 1125% is no chance.
func parseChance(p *parser, t *Type, cell ingest.Cell, _ *Vector) (Value, *problem.Problem) {
	value, bad := readChance(&p.numbers, t, cell)
	if bad == nil || p.numbers.Mark != 0 {
		return value, bad
	}
	withPoint, badWithPoint := readChance(&numeral.Reader{Mark: '.'}, t, cell)
	withComma, badWithComma := readChance(&numeral.Reader{Mark: ','}, t, cell)
	switch {
	case badWithPoint == nil && badWithComma != nil:
		return withPoint, nil
	case badWithComma == nil && badWithPoint != nil:
		return withComma, nil
	}
	return value, bad
}

func readChance(numbers *numeral.Reader, t *Type, cell ingest.Cell) (Value, *problem.Problem) {
	value, bare, bad := numbers.Ratio(cell, wantedChance)
	if bad != nil {
		return Value{}, bad
	}
	// Zero is zero on any scale.
	if bare && value.Sign() != 0 {
		if t.Scale == 0 {
			return Value{}, badcell.New(celltext.Written(cell),
				message.New("{@cell} is a bare number, which could be a chance out of 1, 100 or 10,000."),
				message.New("Write it as a percentage or a fraction, or set `scale` on the column (1, 100, 10000 …) to say what certainty is."))
		}
		value = value.Quo(exact.Int(t.Scale))
	}
	if value.Sign() < 0 || value.Cmp(exact.Int(1)) > 0 {
		text := message.New("{@cell} is not a chance, which goes from 0% to 100%.")
		if bare {
			text = message.New("{@cell} is not a chance, which goes from 0 to {scale:grouped} (the column's `scale`).", t.Scale)
		}
		hint := message.New("Correct it. A multiplier or a relative weight needs the type `decimal`.")
		return Value{}, badcell.New(celltext.Written(cell), text, hint)
	}
	num, den, fits := value.Parts()
	if !fits {
		bad = numeral.TooManyDigits(cell)
		bad.Hint = message.Join(bad.Hint, message.New("Or format the cell as Text, and type a fraction such as 1/30000."))
	}
	return Value{num: num, den: den}, bad
}

func chanceText(_ *Type, v Value) string {
	if percent, ends := fractionOf(v).Mul(exact.Int(100)).Decimal(); ends {
		return percent + "%"
	}
	return fractionOf(v).String()
}
