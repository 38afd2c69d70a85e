package table

import (
	"errors"
	"math/rand/v2"
)

// sampler opens one pool. W is what it knows of a win, beside the count.
type sampler[W any] struct {
	draws []draw[W]
	// single marks one roll of one draw that opens nothing: most pools.
	single bool
}

type draw[W any] struct {
	rolls int64
	alias alias
	// prizes is in the order of the weights; a miss has a count of 0.
	prizes []prize[W]
	// distinct takes the place of alias, and makes all of its rolls as one.
	distinct *distinct
}

type prize[W any] struct {
	win W
	// The count is least, and up to spread more.
	least, spread int64
	opens         *sampler[W]
}

// newSamplers checks the plans and prepares them. Win says what a prize is, if
// it names a row and an entry that exist.
func newSamplers[W any](plans []Plan, win func(Prize) (W, bool)) ([]sampler[W], error) {
	samplers := make([]sampler[W], len(plans))
	for i, plan := range plans {
		s := &samplers[i]
		s.draws, s.single = make([]draw[W], len(plan)), len(plan) == 1 && plan[0].Rolls == 1
		for j, planned := range plan {
			if err := s.prepare(&s.draws[j], planned, samplers, win); err != nil {
				return nil, err
			}
		}
	}
	if endless(plans) {
		return nil, errors.New("a pool opens itself without end")
	}
	return samplers, nil
}

func (s *sampler[W]) prepare(d *draw[W], planned Draw, all []sampler[W], win func(Prize) (W, bool)) error {
	weights, err := planned.weights(len(all))
	if err != nil {
		return err
	}
	d.prizes = make([]prize[W], len(weights))
	if planned.Distinct {
		d.rolls, d.distinct, s.single = 1, newDistinct(planned, weights), false
	} else {
		d.rolls, d.alias = planned.Rolls, newAlias(weights)
	}
	for i, p := range planned.Prizes {
		won, ok := win(p)
		if !ok {
			return errPlan
		}
		d.prizes[i] = prize[W]{win: won, least: p.Min, spread: p.Max - p.Min}
		if p.Opens > 0 {
			d.prizes[i].opens, s.single = &all[p.Opens-1], false
		}
	}
	return nil
}

// pick makes the draw. A count of 0 is no win.
func (d *draw[W]) pick(src rand.Source) (p *prize[W], count int64) {
	p = &d.prizes[d.alias.pick(src)]
	if p.spread == 0 {
		return p, p.least
	}
	return p, p.count(src)
}

func (p *prize[W]) count(src rand.Source) int64 {
	return p.least + int64(uniform(src, uint64(p.spread)+1))
}

// first returns the first win of an opening, or a count of 0.
func (s *sampler[W]) first(src rand.Source) (win W, count int64) {
	if s.single {
		p, n := s.draws[0].pick(src)
		return p.win, n
	}
	s.open(src, func(w W, n int64) bool {
		win, count = w, n
		return false
	})
	return win, count
}

// open yields the wins of one opening until yield returns false.
func (s *sampler[W]) open(src rand.Source, yield func(W, int64) bool) {
	if !s.single {
		s.run(src, 1, 0, yield)
	} else if p, count := s.draws[0].pick(src); count > 0 {
		yield(p.win, count)
	}
}

// frame is what is left to do of a pool that is being opened.
type frame[W any] struct {
	pool     *sampler[W]
	openings int64
	// next is the draw that is due, which has been made rolled times.
	next   int
	rolled int64
}

// advance moves on from a draw, and reports whether that was the last.
func (f *frame[W]) advance() (done bool) {
	f.rolled++
	if f.rolled < f.pool.draws[f.next].rolls {
		return false
	}
	f.rolled, f.next = 0, f.next+1
	if f.next < len(f.pool.draws) {
		return false
	}
	f.next, f.openings = 0, f.openings-1
	return f.openings == 0
}

// Nesting is kept on the goroutine's stack, which allocates nothing, up to
// framesPerCall × mostCalls deep; beyond that on the heap, which cannot overflow.
const framesPerCall, mostCalls = 8, 4096

// run opens the pool so many times, depth first, and reports whether to go on.
func (s *sampler[W]) run(src rand.Source, times int64, calls int, yield func(W, int64) bool) bool {
	var room [framesPerCall]frame[W]
	stack := s.push(room[:0], times)
	for len(stack) > 0 {
		top := &stack[len(stack)-1]
		d := &top.pool.draws[top.next]
		// A pool's frame is gone before its last draw nests, so a loop takes no room.
		if top.advance() {
			stack = stack[:len(stack)-1]
		}
		if d.distinct != nil {
			if !d.runDistinct(src, calls, yield) {
				return false
			}
			continue
		}
		switch p, count := d.pick(src); {
		case count == 0:
		case p.opens == nil:
			if !yield(p.win, count) {
				return false
			}
		case len(stack) < framesPerCall || calls >= mostCalls:
			stack = p.opens.push(stack, count)
		case !p.opens.run(src, count, calls+1, yield):
			return false
		}
	}
	return true
}

func (s *sampler[W]) push(stack []frame[W], times int64) []frame[W] {
	if len(s.draws) == 0 {
		return stack
	}
	return append(stack, frame[W]{pool: s, openings: times})
}
