package odds

import "github.com/rulesheet/rulesheet/internal/base/exact"

// meanHits returns the mean number of hits for the featured prize: the sum of the chances of having lost 0, 1, 2 … times.
func (b *Banner) meanHits(a *arith) exact.Rat {
	if b.Guarantee == 0 {
		return a.quo(one, b.Featured)
	}
	hits, fits := a.powerSum(a.complement(b.Featured), 0, uint64(b.Guarantee-1), maxBits)
	if !fits {
		a.passed = digitLimit
	}
	return hits
}

// The most states that NeededFeatured keeps, and the most that it visits over all pulls.
const maxWaitingStates, maxWaitingVisits = 1 << 20, 50_000_000

// NeededFeatured is Needed for the featured prize, which the banner must have. It returns 0 if the pulls are too many to count.
// Each product is rounded by itself, so that no machine fuses it with a sum and gets another answer.
func (b *Banner) NeededFeatured(sure exact.Rat) int64 {
	last, rounds := b.Last(), max(b.Guarantee, 1)
	if last > maxWaitingStates/rounds {
		return 0
	}
	hits, misses := make([]float64, last), make([]float64, last)
	for i := range hits {
		chance := b.Chance(int64(i) + 1)
		hits[i], misses[i] = chance.Float(), one.Sub(chance).Float()
	}
	// The allowance is slightly raised, so that rounding cannot undo an exact tie.
	lose, allowed := one.Sub(b.Featured).Float(), one.Sub(sure).Float()*(1+1e-11)
	// waiting has the share of players without the prize, by their losses and then their misses.
	waiting := make([]float64, rounds*last)
	waiting[0] = 1
	for pull := int64(1); pull <= maxWaitingVisits/(rounds*last); pull++ {
		var left, lost float64
		for round := range rounds {
			players, hit := waiting[round*last:][:last], 0.0
			for i := last - 1; i >= 0; i-- {
				hit += float64(players[i] * hits[i])
				if i+1 < last {
					players[i+1] = float64(players[i] * misses[i])
					left += players[i+1]
				}
			}
			players[0] = lost
			left += lost
			lost = float64(hit * lose)
		}
		if b.Guarantee == 0 {
			waiting[0] = lost
			left += lost
		}
		if left <= allowed {
			return pull
		}
	}
	return 0
}
