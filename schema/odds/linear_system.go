package odds

import (
	"maps"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
)

// term is one entry of a sparse row.
type term struct {
	at    int
	value exact.Rat
}

// system is the equations x = b + Mx, for a sparse M with no negative entry, factored once for any b.
type system struct {
	lower, upper [][]term
	pivots       []exact.Rat
}

// factor makes the LU decomposition of 1 - M. The sum of M's powers is finite exactly when every pivot is positive.
func factor(a *arith, matrix [][]term) (s *system, finite bool) {
	n := len(matrix)
	s = &system{lower: make([][]term, n), upper: make([][]term, n), pivots: make([]exact.Rat, n)}
	for i, terms := range matrix {
		row := s.reduce(a, i, terms)
		s.pivots[i] = a.complement(row[i])
		if a.spent() || s.pivots[i].Sign() <= 0 {
			return nil, false
		}
		for _, at := range slices.Sorted(maps.Keys(row)) {
			if at > i {
				s.upper[i] = append(s.upper[i], term{at, row[at]})
			}
		}
	}
	return s, true
}

// reduce returns row i with the unknowns before i substituted away.
func (s *system) reduce(a *arith, i int, terms []term) map[int]exact.Rat {
	row := map[int]exact.Rat{}
	var earlier []int
	add := func(at int, value exact.Rat) {
		sum, present := row[at]
		if !present && at < i {
			place, _ := slices.BinarySearch(earlier, at)
			earlier = slices.Insert(earlier, place, at)
		}
		a.work += 2 * smallWork
		row[at] = a.add(sum, value)
	}
	for _, t := range terms {
		add(t.at, t.value)
	}
	for len(earlier) > 0 && !a.spent() {
		at := earlier[0]
		earlier = earlier[1:]
		times := a.quo(row[at], s.pivots[at])
		delete(row, at)
		s.lower[i] = append(s.lower[i], term{at, times})
		for _, t := range s.upper[at] {
			add(t.at, a.mul(times, t.value))
		}
	}
	return row
}

// solve turns b into x.
func (s *system) solve(a *arith, b []exact.Rat) {
	gather := func(sum exact.Rat, terms []term) exact.Rat {
		for _, t := range terms {
			sum = a.add(sum, a.mul(t.value, b[t.at]))
		}
		return sum
	}
	for i := range b {
		b[i] = gather(b[i], s.lower[i])
	}
	for i := range slices.Backward(b) {
		b[i] = a.quo(gather(b[i], s.upper[i]), s.pivots[i])
	}
}
