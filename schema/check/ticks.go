package check

import (
	"math/big"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// ticks finds the times and decimals that C# would round, and that its loader therefore refuses.
var ticks = &Check{Codes: []diag.Code{diag.Precision}, Phase: Cells, Run: checkTicks}

// tick is the step of .NET's times, in nanoseconds.
const tick = 100

func checkTicks(p *Pass) {
	mayRound := func(_ *schema.Column, t *schema.Type) bool {
		// A ref's value is reported where it points.
		return t.Kind == schema.KindDecimal || t.Kind == schema.KindDuration || t.Kind == schema.KindDateTime
	}
	for _, column := range p.Table.Columns {
		if !isGenerated(p.Build.Spec, "csharp", p.Table.Only, column.Only) {
			continue
		}
		p.Rows.Walk(column, mayRound, func(part schema.Part) {
			if !part.Value.IsSet() || fitsDotNet(part.Type.Kind, part.Value) {
				return
			}
			value, header := p.text(part.Type, part.Value), p.Rows.PartHeader(part.Row, column, part.Value)
			text := message.New("{value} in column {column} is finer than 100 nanoseconds, so C# would round it.", value, header)
			hint := message.New("Round it to at most 7 decimal places of a second.")
			if part.Type.Kind == schema.KindDecimal {
				text = message.New("{value} in column {column} has more digits than a decimal of C# holds.", value, header)
				hint = message.New("Round it to at most 18 digits.")
			}
			p.reportPart(column, part, problem.Problem{Code: diag.Precision, Message: text, Hint: hint})
		})
	}
}

func fitsDotNet(kind schema.Kind, v schema.Value) bool {
	switch kind {
	case schema.KindDuration:
		return v.Duration()%tick == 0
	case schema.KindDateTime:
		return v.Time().Nanosecond()%tick == 0
	default:
		return fitsDecimal(v.Fraction())
	}
}

// fitsDecimal has the limits of PartReader.Decimal, in C#'s library.
func fitsDecimal(num, den int64) bool {
	const mostPlaces, mostBits, alwaysFits = 27, 96, 1e9
	if alwaysFits%den == 0 {
		return true
	}
	places, _ := big.NewRat(num, den).FloatPrec()
	digits := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(places)), nil)
	digits.Quo(digits.Mul(digits, big.NewInt(num)), big.NewInt(den))
	return places <= mostPlaces && digits.BitLen() <= mostBits
}
