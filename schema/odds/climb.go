package odds

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
)

// climb works out a chain's odds from its first step up, as far as is asked.
type climb struct {
	steps []Step
	sound bool
	// passes and tries hold, for the steps so far, the chance of ever passing and the mean tries.
	passes, tries []exact.Rat
	// reached is the chance of ever getting to the step after those.
	reached exact.Rat
	// ends gives the last step of the stretch that starts at a step.
	ends []int
	a    arith
}

// upTo works out the steps up to one. It takes a stretch at a time: the steps
// that fallbacks tie together, which are entered by the first and left by passing the last.
func (c *climb) upTo(step int) *limit {
	if c.ends == nil {
		c.ends = make([]int, len(c.steps))
		for i, s := range c.steps {
			c.ends[i] = max(c.ends[i], i, s.Fallback)
			if s.Fallback != End && s.Fallback < i {
				c.ends[s.Fallback] = max(c.ends[s.Fallback], i)
			}
		}
	}
	for len(c.tries) <= step {
		first := len(c.tries)
		last := first
		for i := first; i <= last; i++ {
			last = max(last, c.ends[i])
		}
		passes, tries := c.stretch(first, last)
		if c.a.spent() {
			return &limit{tooLong: c.a.tooLong}
		}
		c.passes, c.tries, c.reached = append(c.passes, passes...), append(c.tries, tries...), passes[len(passes)-1]
	}
	return nil
}

func (c *climb) stretch(first, last int) (passes, tries []exact.Rat) {
	steps, skips := slices.Clone(c.steps[first:last+1]), false
	for i := range steps {
		if steps[i].Fallback != End {
			steps[i].Fallback -= first
		}
		skips = skips || steps[i].Fallback > i
	}
	passes, tries = make([]exact.Rat, len(steps)), make([]exact.Rat, len(steps))
	if skips {
		c.solve(steps, passes, tries)
	} else {
		c.walk(steps, passes, tries)
	}
	// Both have worked from the stretch's first step, as if it were sure to be reached.
	for i := range steps {
		passes[i], tries[i] = c.a.mul(passes[i], c.reached), c.a.mul(tries[i], c.reached)
		c.a.work += keptWork * int64(length(passes[i])+length(tries[i]))
	}
	return passes, tries
}

// keptWork is the cost of each bit of a step's figures.
const keptWork = 2

// walk takes linear time where no fallback leads forward, so that a step is reached only by passing the one before.
func (c *climb) walk(steps []Step, passes, tries []exact.Rat) {
	a := &c.a
	reach := func(step int) exact.Rat {
		if step == 0 {
			return one
		}
		return passes[step-1]
	}
	top := 0
	for i, s := range steps {
		// A failure returns here if the steps from its fallback up are passed again.
		var returns exact.Rat
		if s.Fallback != End {
			returns = a.mul(a.rest(s.Chance), a.quo(reach(i), reach(s.Fallback)))
		}
		top, tries[i] = i, a.quo(reach(i), a.rest(returns))
		if passes[i] = a.mul(tries[i], s.Chance); passes[i].Sign() == 0 || a.spent() {
			break
		}
	}
	// The top step's tries are now right. Each step below is passed as often as
	// a run ends above it, or falls back to it or lower from above.
	crossings := passes[top]
	landings := make([]exact.Rat, len(steps))
	for i := top; i > 0 && !a.spent(); i-- {
		if s := steps[i]; s.Fallback != i {
			failures := a.mul(tries[i], a.rest(s.Chance))
			crossings = a.add(crossings, failures)
			if s.Fallback != End {
				landings[s.Fallback] = a.add(landings[s.Fallback], failures)
			}
		}
		crossings = a.sub(crossings, landings[i])
		tries[i-1] = a.quo(crossings, steps[i-1].Chance)
	}
}

// solve handles any fallbacks, with one set of equations for each step.
func (c *climb) solve(steps []Step, passes, tries []exact.Rat) {
	a := &c.a
	arrivals := make([][]term, len(steps))
	for i, s := range steps {
		if i+1 < len(steps) {
			arrivals[i+1] = append(arrivals[i+1], term{i, s.Chance})
		}
		if s.Fallback != End {
			arrivals[s.Fallback] = append(arrivals[s.Fallback], term{i, a.rest(s.Chance)})
		}
	}
	equations, finite := factor(a, arrivals)
	if !finite {
		// A chain without traps is finite, so the work has run out.
		a.giveUp()
		return
	}
	tries[0] = one
	equations.solve(a, tries)
	for i := 0; i < len(steps) && !a.spent(); i++ {
		// The mean number of passes is the chance of a first, times the mean from the first on.
		later := make([]exact.Rat, len(steps))
		if i+1 < len(steps) {
			later[i+1] = one
			equations.solve(a, later)
		}
		passes[i] = a.quo(a.mul(tries[i], steps[i].Chance), a.add(one, a.mul(later[i], steps[i].Chance)))
	}
}
