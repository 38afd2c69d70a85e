package odds

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
)

// distinctOdds works out a draw whose rolls never pick an entry twice, without walking through the orders.
//
// Let W be the whole weight, and M the weight of no entry, which is never used up. By inclusion and exclusion over
// the entries that are gone, the chance that k rolls win an outcome is
//
//	Σ G[j][s] × Mʳ / (W − s)ʳ⁺¹, over all s and all j + r < k,
//
// where G[j][s] is the coefficient of xʲzˢ in Σᵢ hᵢwᵢ × Πₑ≠ᵢ (1 + (1 − hₑ) x (z^wₑ − 1)). An entry e has the weight wₑ,
// and once picked it wins the outcome with the chance hₑ. So the work grows with the sums that fewer than k weights can have.
type distinctOdds struct {
	// product is that of all entries' factors, where none wins. It is nil until it is needed.
	product series
	// picked holds the chance that an entry is picked, by its weight.
	picked map[uint64]exact.Rat
}

// polynomial is in z, with its terms in rising order of their exponents. series is in x, cut off at the number of rolls.
type (
	polynomial []term
	series     []polynomial
)

// winner is an entry's weight, and the chance that it wins an outcome once it is picked.
type winner struct {
	weight uint64
	wins   exact.Rat
}

// Pickable returns how many of the draw's entries have a weight above 0.
func (d *Draw) Pickable() (count int) {
	for i := range d.Entries {
		if d.Entries[i].Weight.Sign() > 0 {
			count++
		}
	}
	return count
}

// pickChance returns the chance that one of a distinct draw's rolls picks an entry of that weight.
func (d *Draw) pickChance(a *arith, weight uint64) exact.Rat {
	chance, known := d.distinct.picked[weight]
	if !known && weight > 0 {
		chance = d.solveDistinct(a, []winner{{weight, one}})
		if !a.spent() {
			d.distinct.picked[weight] = chance
		}
	}
	return chance
}

// winChance returns the chance that a distinct draw wins an outcome at least once.
func (d *Draw) winChance(a *arith, winners []winner) exact.Rat {
	winners = slices.DeleteFunc(winners, func(w winner) bool { return w.weight == 0 || w.wins.Sign() == 0 })
	switch len(winners) {
	case 0:
		return exact.Rat{}
	case 1:
		return a.mul(winners[0].wins, d.pickChance(a, winners[0].weight))
	}
	return d.solveDistinct(a, winners)
}

func (d *Draw) solveDistinct(a *arith, winners []winner) exact.Rat {
	if d.WholeMiss == 0 && d.Rolls == int64(d.Pickable()) {
		miss := one
		for _, w := range winners {
			miss = a.mul(miss, a.complement(w.wins))
		}
		return a.complement(miss)
	}
	// others is the product of the factors so far, and sum has one winner's factor replaced, in each way.
	others, sum := slices.Clone(d.allFactors(a)), make(series, d.Rolls)
	for _, w := range winners {
		others.divide(a, w.weight)
	}
	for _, w := range winners {
		misses := a.complement(w.wins)
		sum.multiply(a, w.weight, misses)
		for j := range sum {
			sum[j] = sum[j].plus(a, others[j], 0, a.mul(w.wins, exact.Uint(w.weight)))
		}
		others.multiply(a, w.weight, misses)
	}
	return d.evaluate(a, sum)
}

func (d *Draw) allFactors(a *arith) series {
	if d.distinct.product != nil {
		return d.distinct.product
	}
	product := make(series, d.Rolls)
	product[0] = polynomial{{0, one}}
	for i := range d.Entries {
		if weight := d.Entries[i].Whole; weight > 0 {
			product.multiply(a, weight, one)
		}
	}
	if !a.spent() {
		d.distinct.product = product
	}
	return product
}

// multiply takes in the factor 1 + m x (z^weight − 1).
func (s series) multiply(a *arith, weight uint64, m exact.Rat) {
	for j := len(s) - 1; j > 0 && !a.spent(); j-- {
		s[j] = s[j].plus(a, s[j-1], int(weight), m).plus(a, s[j-1], 0, m.Neg())
	}
}

// divide takes out the factor 1 + x (z^weight − 1).
func (s series) divide(a *arith, weight uint64) {
	for j := 1; j < len(s) && !a.spent(); j++ {
		s[j] = s[j].plus(a, s[j-1], int(weight), one.Neg()).plus(a, s[j-1], 0, one)
	}
}

// maxTerms bounds the memory of a polynomial. Their sum would pass MaxDigits long before.
const maxTerms = 1 << 18

// plus returns p + factor × z^shift × q, and changes neither.
func (p polynomial) plus(a *arith, q polynomial, shift int, factor exact.Rat) polynomial {
	a.work += smallWork + int64(len(p))
	if len(q) > maxTerms {
		a.giveUp()
	}
	if len(q) == 0 || factor.Sign() == 0 || a.spent() {
		return p
	}
	sum := make(polynomial, 0, len(p)+len(q))
	for _, t := range q {
		next := term{t.at + shift, a.mul(t.value, factor)}
		for len(p) > 0 && p[0].at < next.at {
			sum, p = append(sum, p[0]), p[1:]
		}
		if len(p) > 0 && p[0].at == next.at {
			next.value, p = a.add(next.value, p[0].value), p[1:]
		}
		if next.value.Sign() != 0 {
			sum = append(sum, next)
		}
	}
	return append(sum, p...)
}

// evaluate adds up G[j][s] × Mʳ / (W − s)ʳ⁺¹ by Horner's rule, from the greatest r down.
func (d *Draw) evaluate(a *arith, g series) exact.Rat {
	var gathered, total polynomial
	for j := range g {
		gathered = gathered.plus(a, g[j], 0, one)
		if d.WholeMiss == 0 && j < len(g)-1 {
			continue
		}
		total = slices.Clone(gathered).plus(a, total, 0, exact.Uint(d.WholeMiss))
		for i, t := range total {
			total[i].value = a.quo(t.value, exact.Uint(d.WholeTotal-uint64(t.at)))
		}
	}
	return total.sum(a)
}

// sum adds the coefficients in halves, so that few of the additions have long denominators.
func (p polynomial) sum(a *arith) exact.Rat {
	switch {
	case len(p) == 0 || a.spent():
		return exact.Rat{}
	case len(p) == 1:
		return p[0].value
	}
	return a.add(p[:len(p)/2].sum(a), p[len(p)/2:].sum(a))
}
