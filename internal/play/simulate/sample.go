package simulate

import (
	"maps"
	"math"
	"math/big"
	"slices"
)

// Sample collects observations. A yield is named by its index in the
// experiment's Yields. A run may leave a yield out, as when a card was never
// drawn; the intervals assume that observations are independent.
type Sample struct{ tallies []tally }

// Add records one observation.
func (s *Sample) Add(yield int, value int64) { s.tallies[yield].add(value) }

// Hit records an observation of a Rate.
func (s *Sample) Hit(yield int, hit bool) {
	var value int64
	if hit {
		value = 1
	}
	s.Add(yield, value)
}

// Never records a wait that outlasted the run. It ranks above every value in
// the quantiles, and leaves the mean unknown.
func (s *Sample) Never(yield int) { s.tallies[yield].never++ }

func newSample(yields []Yield) *Sample {
	s := &Sample{tallies: make([]tally, len(yields))}
	for i, yield := range yields {
		if yield.Quantiles {
			s.tallies[i].counts = map[int64]int64{}
		}
	}
	return s
}

func (s *Sample) merge(other *Sample) {
	for i := range s.tallies {
		to, from := &s.tallies[i], &other.tallies[i]
		from.spill()
		to.n += from.n
		to.never += from.never
		to.bigSum.Add(&to.bigSum, &from.bigSum)
		to.bigSquares.Add(&to.bigSquares, &from.bigSquares)
		for value, count := range from.counts {
			to.counts[value] += count
		}
	}
}

// tally sums in 64 bits, and spills into big integers before that overflows.
type tally struct {
	n, never           int64
	sum, squares       int64
	bigSum, bigSquares big.Int
	counts             map[int64]int64
	_                  [64]byte // keeps two workers off one cache line
}

func (t *tally) add(value int64) {
	t.n++
	if t.counts != nil {
		t.counts[value]++
	}
	if value < -math.MaxInt32 || value > math.MaxInt32 {
		v := big.NewInt(value)
		t.bigSum.Add(&t.bigSum, v)
		t.bigSquares.Add(&t.bigSquares, v.Mul(v, v))
		return
	}
	t.sum += value
	t.squares += value * value
	if t.squares >= 1<<62 {
		t.spill()
	}
}

func (t *tally) spill() {
	t.bigSum.Add(&t.bigSum, big.NewInt(t.sum))
	t.bigSquares.Add(&t.bigSquares, big.NewInt(t.squares))
	t.sum, t.squares = 0, 0
}

// quantile is the least value that the given percent of observations do not
// exceed, or nil if that lies among those that never came.
func (t *tally) quantile(percent int64) *int64 {
	rank := ((t.n+t.never)*percent + 99) / 100
	for _, value := range slices.Sorted(maps.Keys(t.counts)) {
		rank -= t.counts[value]
		if rank <= 0 {
			return &value
		}
	}
	return nil
}
