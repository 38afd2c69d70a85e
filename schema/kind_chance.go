package schema

import (
	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/words"
)

// parseChance needs no known decimal mark for 1.125%, since 1125% is no chance.
func parseChance(p *parser, t *Type, cell ingest.Cell, _ *Vector) (Value, *fault) {
	value, f := p.chance(t, cell)
	if f == nil || p.decimal != 0 {
		return value, f
	}
	withPoint, pointFault := (&parser{decimal: '.'}).chance(t, cell)
	withComma, commaFault := (&parser{decimal: ','}).chance(t, cell)
	switch {
	case pointFault == nil && commaFault != nil:
		return withPoint, nil
	case commaFault == nil && pointFault != nil:
		return withComma, nil
	}
	return value, f
}

func (p *parser) chance(t *Type, cell ingest.Cell) (Value, *fault) {
	value, bare, f := p.ratio(t, cell, "Type a percentage such as 12.5%, or a fraction such as 1/8.")
	if f != nil {
		return Value{}, f
	}
	limits := "0% to 100%"
	// Zero is zero on any scale.
	if bare && value.Sign() != 0 {
		if t.Scale == 0 {
			return Value{}, typeFault(written(cell), "is a bare number, which could be a chance out of 1, 100 or 10,000",
				"Write it as a percentage or a fraction, or set `scale` on the column (1, 100, 10000 …) to say what certainty is.")
		}
		value, limits = value.Quo(exact.Int(t.Scale)), "0 to "+words.Number(int(t.Scale))+" (the column's `scale`)"
	}
	if value.Sign() < 0 || value.Cmp(exact.Int(1)) > 0 {
		return Value{}, typeFault(written(cell), "is not a chance, which goes from "+limits,
			"Correct it. A multiplier or a relative weight needs the type `decimal`.")
	}
	chance, f := fractionValue(value, cell)
	if f != nil {
		f.hint += " Or format the cell as Text, and type a fraction such as 1/30000."
	}
	return chance, f
}

func chanceText(_ *Type, v Value) string {
	if percent, ends := fractionOf(v).Mul(exact.Int(100)).Decimal(); ends {
		return percent + "%"
	}
	return fractionOf(v).String()
}
