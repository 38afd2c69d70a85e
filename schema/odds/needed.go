package odds

import (
	"math/big"

	"github.com/rulesheet/rulesheet/internal/base/exact"
)

// precision is in bits. Unlike float64, big.Float gives the same result on every machine.
const precision = 256

func floatOf(r exact.Rat) *big.Float { return new(big.Float).SetPrec(precision).SetRat(r.Big()) }

func product(x, y *big.Float) *big.Float { return new(big.Float).Mul(x, y) }

// missAllowed is slightly above 1 - sure, so that rounding cannot undo an exact tie.
func missAllowed(sure exact.Rat) *big.Float {
	allowed := floatOf(one.Sub(sure))
	return allowed.Add(allowed, new(big.Float).SetMantExp(allowed, 32-precision))
}

// maxDoublings keeps the number of tries that Needed counts within 63 bits.
const maxDoublings = 62

// Needed returns the fewest tries, each at a chance, that succeed at least
// once with the chance sure, which is below 1. It fails if that passes 2⁶².
func Needed(chance, sure exact.Rat) (tries int64, ok bool) {
	allowed := missAllowed(sure)
	powers := []*big.Float{floatOf(new(arith).complement(chance))}
	for last := powers[0]; last.Cmp(allowed) > 0; last = powers[len(powers)-1] {
		if len(powers) > maxDoublings {
			return 0, false
		}
		powers = append(powers, product(last, last))
	}
	// Build the greatest number of tries that is too few, bit by bit.
	miss := floatOf(one)
	for bit := len(powers) - 1; bit >= 0; bit-- {
		if further := product(miss, powers[bit]); further.Cmp(allowed) > 0 {
			miss, tries = further, tries+1<<bit
		}
	}
	return tries + 1, true
}
