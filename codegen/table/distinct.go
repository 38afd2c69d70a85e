package table

import "math/rand/v2"

// distinct is a draw whose rolls never pick a prize twice.
//
// Replays depend on every detail here. A roll takes one number below the weight that is left, and lays the prizes
// that are left end to end, in order, with the miss last. The count is drawn next, and a nested pool is opened
// before the next roll.
type distinct struct {
	rolls int64
	// weights has those of the prizes and then the miss, if there is one. It is never used up.
	weights []uint64
	prizes  int
	total   uint64
}

func newDistinct(planned Draw, weights []uint64) *distinct {
	d := &distinct{rolls: planned.Rolls, weights: weights, prizes: len(planned.Prizes)}
	for _, weight := range weights {
		d.total += weight
	}
	return d
}

// runDistinct makes all the rolls of a draw, and reports whether to go on.
func (d *draw[W]) runDistinct(src rand.Source, calls int, yield func(W, int64) bool) bool {
	// One bit for each prize says that it has been picked. Few draws need the heap for them.
	var room [16]uint64
	picked := room[:]
	if words := len(d.prizes)/64 + 1; words > len(room) {
		picked = make([]uint64, words)
	}
	left := d.distinct.total
	for range d.distinct.rolls {
		at := d.distinct.find(uniform(src, left), picked)
		if at == d.distinct.prizes {
			continue
		}
		picked[at/64] |= 1 << (at % 64)
		left -= d.distinct.weights[at]
		p := &d.prizes[at]
		switch count := p.count(src); {
		case count == 0:
		case p.opens == nil:
			if !yield(p.win, count) {
				return false
			}
		case !p.opens.run(src, count, calls+1, yield):
			return false
		}
	}
	return true
}

// find returns the position of the weight that holds a point.
func (d *distinct) find(point uint64, picked []uint64) int {
	for at, weight := range d.weights[:d.prizes] {
		if picked[at/64]&(1<<(at%64)) != 0 {
			continue
		}
		if point < weight {
			return at
		}
		point -= weight
	}
	return d.prizes
}
