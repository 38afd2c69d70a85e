package odds

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
)

// Ends reports whether opening a group of a circle makes a finite mean number
// of draws inside it. The circle follows Draw.Opens, and has no fatal fault.
// The answer is not known if working it out passes the limits.
func (p *Pool) Ends(circle []int) (finite, known bool) {
	a := &arith{}
	matrix := p.openings(a, circle)
	shrinks, grows := trend(a, matrix, slices.Repeat([]int64{1}, len(circle)))
	if shrinks && grows {
		shrinks, grows = trend(a, matrix, worths(matrix))
	}
	if finite = shrinks; shrinks && grows {
		_, finite = factor(a, matrix)
	}
	return finite, !a.spent()
}

// trend reports whether some group's opening leads to openings worth less than
// itself, and some group's to more. Whatever the positive worths, a circle that
// only shrinks dies out, and one that nowhere shrinks does not.
func trend(a *arith, matrix [][]term, worths []int64) (shrinks, grows bool) {
	for i, terms := range matrix {
		var sum exact.Rat
		for _, t := range terms {
			sum = a.add(sum, a.mul(t.value, exact.Int(worths[t.at])))
		}
		order := sum.Cmp(exact.Int(worths[i]))
		shrinks, grows = shrinks || order < 0, grows || order > 0
	}
	return shrinks, grows
}

const (
	worthRounds = 200
	topWorth    = 1 << 40
)

// worths guesses, by power iteration, the worths under which all groups show
// one trend. Floats only make the guess; trend proves it or not.
func worths(matrix [][]term) []int64 {
	guess, next := slices.Repeat([]float64{1}, len(matrix)), make([]float64, len(matrix))
	for range worthRounds {
		for i, terms := range matrix {
			next[i] = guess[i]
			for _, t := range terms {
				// The conversion forbids a fused multiply-add, which only some machines have.
				next[i] += float64(t.value.Float() * guess[t.at])
			}
		}
		top := slices.Max(next)
		for i := range next {
			guess[i] = next[i] / top
		}
	}
	whole := make([]int64, len(matrix))
	for i := range whole {
		whole[i] = max(1, int64(guess[i]*topWorth))
	}
	return whole
}
