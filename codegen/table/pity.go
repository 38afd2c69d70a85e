package table

import (
	"math"
	"math/big"
	"math/rand/v2"
)

// Pity is a banner whose chance of a hit rises with each miss. Pulls count
// from 1, since the last hit. The game keeps each player's number of misses.
type Pity struct {
	// Base is the chance of a pull before SoftFrom.
	Base Chance
	// From pull SoftFrom on, each pull adds SoftStep to the chance. A SoftFrom
	// of 0 means never.
	SoftFrom int64
	SoftStep Chance
	// Hard is the pull that always hits.
	Hard int64
}

// Pull makes the pull that follows that many misses. It returns whether it
// hit, and the number of misses to keep for the next.
func (p Pity) Pull(src rand.Source, misses int64) (hit bool, missesAfter int64) {
	pull := min(max(misses, 0), math.MaxInt64-1) + 1
	if p.hits(src, pull) {
		return true, 0
	}
	return false, pull
}

// Rate returns the exact chance that a pull hits. Its terms may pass 64 bits.
func (p Pity) Rate(pull int64) *big.Rat {
	certain := big.NewRat(1, 1)
	rate := new(big.Rat).SetUint64(p.raises(pull))
	rate.Add(rate.Mul(rate, p.SoftStep.Rat()), p.Base.Rat())
	if pull >= p.Hard || rate.Cmp(certain) > 0 {
		return certain
	}
	return rate
}

// raises returns how many times SoftStep is added for a pull.
func (p Pity) raises(pull int64) uint64 {
	if p.SoftFrom <= 0 || pull < p.SoftFrom {
		return 0
	}
	return uint64(pull-p.SoftFrom) + 1
}

func (p Pity) hits(src rand.Source, pull int64) bool {
	if pull >= p.Hard {
		return true
	}
	baseNum, baseDen := p.Base.Fraction()
	stepNum, stepDen := p.SoftStep.Fraction()
	raise := product(p.raises(pull), uint64(stepNum))
	if raise.below(1) {
		return p.Base.Roll(src)
	}
	if !raise.below(uint64(stepDen)) {
		return true
	}
	// Over the denominator baseDen × stepDen, which may need 128 bits.
	hits := product(uint64(baseNum), uint64(stepDen)).plus(product(raise.low, uint64(baseDen)))
	roll := product(uniform(src, uint64(baseDen)), uint64(stepDen))
	return roll.plus(wide{low: uniform(src, uint64(stepDen))}).compare(hits) < 0
}

// Featured decides which of a banner's hits are its featured prize. The game
// keeps each player's number of losses: the hits since the last featured one.
type Featured struct {
	// Share is the chance that a hit is the featured prize.
	Share Chance
	// Guarantee is how many hits are sure to include it. 0 means never.
	Guarantee int64
}

// Roll decides the hit that follows that many losses. It returns whether it is the featured prize,
// and the number of losses to keep for the next. A guaranteed hit takes no number from the source.
func (f Featured) Roll(src rand.Source, losses int64) (featured bool, lossesAfter int64) {
	hit := min(max(losses, 0), math.MaxInt64-1) + 1
	if f.Guarantee > 0 && hit >= f.Guarantee || f.Share.Roll(src) {
		return true, 0
	}
	return false, hit
}
