package csharp

import (
	"math/big"
	"slices"
	"time"

	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

// tick is the step of .NET's times, in nanoseconds.
const tick = 100

// refuseInexact finds a value that its C# type would round, and that the loader would therefore refuse.
func refuseInexact(p *ir.Program) error {
	for _, t := range p.Tables {
		for i, f := range t.Fields {
			for row := 0; row < t.Len && mayRound(f.Type); row++ {
				if value, found := inexact(f.Type, t.At(row, i)); found {
					return message.Error("{column:quoted} of {table:quoted} has {value}, which C# would round: its times go in steps of 100 ns, and its decimals have 27 places. Round it in the sheet",
						f.Name, t.Name, value)
				}
			}
		}
	}
	return nil
}

func mayRound(t *ir.Type) bool {
	return t.Elem != nil || slices.Contains([]ir.Kind{ir.KindStruct, ir.KindUnion, ir.KindDecimal, ir.KindDuration, ir.KindDateTime}, t.Kind)
}

// inexact returns the first such part of a value, as text.
func inexact(t *ir.Type, v ir.Value) (text string, found bool) {
	switch {
	case v.IsNull() || !mayRound(t):
	case t.Kind == ir.KindDuration:
		if v.Duration()%tick != 0 {
			return v.Duration().String(), true
		}
	case t.Kind == ir.KindDateTime:
		if v.Time().Nanosecond()%tick != 0 {
			return v.Time().Format(time.RFC3339Nano), true
		}
	case t.Kind == ir.KindDecimal:
		return inexactDecimal(v.Fraction())
	default:
		for i := 0; i < v.Len() && !found; i++ {
			text, found = inexact(t.Part(v, i), v.Part(i))
		}
	}
	return text, found
}

// inexactDecimal has the limits of PartReader.Decimal.
func inexactDecimal(num, den int64) (string, bool) {
	const mostPlaces, mostBits, alwaysFits = 27, 96, 1e9
	if alwaysFits%den == 0 {
		return "", false
	}
	value := big.NewRat(num, den)
	places, _ := value.FloatPrec()
	digits := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(places)), nil)
	digits.Quo(digits.Mul(digits, value.Num()), value.Denom())
	return value.FloatString(places), places > mostPlaces || digits.BitLen() > mostBits
}
