package odds

import (
	"math"
	"math/bits"

	"github.com/rulesheet/rulesheet/internal/base/exact"
)

// maxSumBits bounds a sum of weights with many different denominators. Such a sum is only shown, never drawn from.
const maxSumBits = 4096

// sumWeights adds up a draw's weights, and makes whole numbers of them.
func (p *Pool) sumWeights(d *Draw) {
	for i := range d.Entries {
		d.Faults |= d.Entries[i].Faults
	}
	if d.Faults.Has(UnknownWeight | BadWeight | BadMiss) {
		return
	}
	if p.Spec.ZeroShares {
		d.shareRest(*p.Spec.Total)
	}
	sum, fits := d.makeWhole()
	d.Sum = sum
	if !fits && !d.sumWide() {
		d.Faults |= HugeWeights
		return
	}
	total := p.Spec.Total
	switch {
	case d.Sum.Sign() == 0 && (!p.Spec.Independent || len(d.Entries) == 0):
		d.Faults |= Empty
		return
	case total == nil || d.Sum.Cmp(*total) == 0:
	case d.Sum.Cmp(*total) < 0 && (p.Spec.Remainder || p.Spec.Independent):
		d.Miss = d.Miss.Add(total.Sub(d.Sum))
		_, fits = d.makeWhole()
	default:
		d.Faults |= WrongTotal
	}
	if !fits {
		d.Faults |= HugeWeights
	}
}

// shareRest gives the entries of weight 0 equal shares of what the others leave of the total.
func (d *Draw) shareRest(total exact.Rat) {
	zeros := len(d.Entries) - d.Pickable()
	if zeros == 0 || !d.sumWide() || d.Sum.Cmp(total) >= 0 {
		return
	}
	each := total.Sub(d.Sum).Quo(exact.Int(int64(zeros)))
	for i := range d.Entries {
		if d.Entries[i].Weight.Sign() == 0 {
			d.Entries[i].Weight = each
		}
	}
}

// sumWide sets Sum where 64 bits will not do, unless it passes maxSumBits.
func (d *Draw) sumWide() bool {
	d.Sum = d.Miss
	for i := range d.Entries {
		d.Sum = d.Sum.Add(d.Entries[i].Weight)
		if length(d.Sum) > maxSumBits {
			return false
		}
	}
	return true
}

// makeWhole sets the whole weights, and returns their sum as a fraction again.
func (d *Draw) makeWhole() (sum exact.Rat, fits bool) {
	scale := wholeScale{common: 1, fits: true}
	scale.include(d.Miss)
	for i := range d.Entries {
		scale.include(d.Entries[i].Weight)
	}
	d.WholeMiss = scale.add(d.Miss)
	for i := range d.Entries {
		d.Entries[i].Whole = scale.add(d.Entries[i].Weight)
	}
	d.WholeTotal = scale.sum
	if !scale.fits {
		return sum, false
	}
	return share(scale.sum, scale.common), true
}

// wholeScale finds the least common denominator of weights, and then their sum over it.
type wholeScale struct {
	common, sum uint64
	fits        bool
}

func (s *wholeScale) include(weight exact.Rat) {
	_, den, small := weight.Parts()
	s.fits = s.fits && small
	if s.fits && den > 1 {
		s.common = s.product(s.common, uint64(den)/exact.GCD(s.common, uint64(den)))
	}
}

func (s *wholeScale) add(weight exact.Rat) uint64 {
	if !s.fits {
		return 0
	}
	num, den, _ := weight.Parts()
	scaled := uint64(num)
	if s.common > 1 {
		scaled = s.product(scaled, s.common/uint64(den))
	}
	s.sum += scaled
	s.fits = s.fits && s.sum <= math.MaxInt64
	return scaled
}

func (s *wholeScale) product(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	s.fits = s.fits && high == 0 && low <= math.MaxInt64
	return low
}
