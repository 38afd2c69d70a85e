package odds

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema"
)

// chainOdds answers for a table's chain.
type chainOdds struct {
	*Chain
	// prefix goes before a step's number where a pool of the same table has that number as an outcome.
	prefix  string
	solvers map[int]*chainSolver
}

func chainSection(o *Odds, rows *schema.Rows, earlier sections) *section {
	c := &chainOdds{Chain: NewChain(rows, o.sound), solvers: map[int]*chainSolver{}}
	if slices.ContainsFunc(slices.Concat(c.Groups...), func(row int) bool { return earlier.poolHasOutcome(c.stepName(row)) }) {
		c.prefix = "step "
	}
	return o.newSection(c, &c.Grouping, len(c.Groups))
}

func (c *chainOdds) row(group int) int    { return c.Groups[group][0] }
func (c *chainOdds) sound(group int) bool { return c.solver(group).sound }

func (c *chainOdds) solver(group int) *chainSolver {
	if c.solvers[group] == nil {
		steps := c.Steps(group)
		sound := c.Whole(c.row(group)) && Linked(steps) && len(Traps(steps)) == 0
		ends := make([]int, len(steps))
		for i, s := range steps {
			ends[i] = max(i, s.Fallback)
			if s.Fallback >= 0 && s.Fallback < i {
				ends[s.Fallback] = max(ends[s.Fallback], i)
			}
		}
		c.solvers[group] = &chainSolver{steps: steps, sound: sound, reached: one, ends: ends}
	}
	return c.solvers[group]
}

func (c *chainOdds) stepName(row int) string {
	return c.prefix + c.Spec.Step.Type.Text(c.Rows.At(row, c.Spec.Step))
}

func (c *chainOdds) outcomeNames(group int) []string { return lists.Map(c.Groups[group], c.stepName) }

func (c *chainOdds) lines(group int) ([]Line, limit) {
	return c.linesOf(group, 0, len(c.Groups[group])-1)
}

func (c *chainOdds) line(group int, name string) ([]Line, limit) {
	number, _ := exact.Parse(strings.TrimPrefix(name, c.prefix))
	step := c.stepNumbered(c.Groups[group], number)
	if step == NoSuchStep || c.stepName(c.Groups[group][step]) != name {
		return nil, noLimit
	}
	return c.linesOf(group, step, step)
}

func (c *chainOdds) linesOf(group, first, last int) (lines []Line, passed limit) {
	solver := c.solver(group)
	if !solver.upTo(last) {
		return nil, solver.a.limit()
	}
	for step := first; step <= last; step++ {
		row := solver.steps[step].Row
		outcome := Outcome{Name: c.stepName(row), Label: RowLabel(c.Rows, row), Table: c.Rows.Table, Row: row}
		lines = append(lines, Line{Outcome: outcome, Chance: lineChance(solver.passes[step]), Expected: solver.tries[step]})
	}
	return lines, noLimit
}

// chainSolver works out a chain's odds from its first step up, as far as is asked.
type chainSolver struct {
	steps []Step
	sound bool
	// passes and tries hold, for the steps so far, the chance of ever passing and the expected tries.
	passes, tries []exact.Rat
	// reached is the chance of ever getting to the step after those.
	reached exact.Rat
	// ends gives the last step of the segment that starts at a step.
	ends []int
	a    arith
}

// upTo works out the steps as far as the given one, a segment at a time. No fallback
// leads out of a segment, so a run enters it at its first step and goes on only by passing its last.
func (c *chainSolver) upTo(step int) (withinLimits bool) {
	for len(c.tries) <= step {
		first := len(c.tries)
		last := first
		for i := first; i <= last; i++ {
			last = max(last, c.ends[i])
		}
		passes, tries := c.segment(first, last)
		if c.a.spent() {
			return false
		}
		c.passes, c.tries = append(c.passes, passes...), append(c.tries, tries...)
		c.reached = passes[len(passes)-1]
	}
	return true
}

func (c *chainSolver) segment(first, last int) (passes, tries []exact.Rat) {
	steps, skips := slices.Clone(c.steps[first:last+1]), false
	for i := range steps {
		if steps[i].Fallback != End {
			steps[i].Fallback -= first
		}
		skips = skips || steps[i].Fallback > i
	}
	passes, tries = make([]exact.Rat, len(steps)), make([]exact.Rat, len(steps))
	if skips {
		c.solveGeneral(steps, passes, tries)
	} else {
		c.solveLinear(steps, passes, tries)
	}
	// Both have worked from the segment's first step, as if it were sure to be reached.
	for i := range steps {
		passes[i], tries[i] = c.a.mul(passes[i], c.reached), c.a.mul(tries[i], c.reached)
		c.a.work += stepBitWork * int64(length(passes[i])+length(tries[i]))
	}
	return passes, tries
}

// stepBitWork is the cost of each bit of a step's figures.
const stepBitWork = 2

// solveLinear takes linear time where no fallback leads forward, so that a step is reached only by passing the one before.
func (c *chainSolver) solveLinear(steps []Step, passes, tries []exact.Rat) {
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
			returns = a.mul(a.complement(s.Chance), a.quo(reach(i), reach(s.Fallback)))
		}
		top = i
		tries[i] = a.quo(reach(i), a.complement(returns))
		passes[i] = a.mul(tries[i], s.Chance)
		if passes[i].Sign() == 0 || a.spent() {
			break
		}
	}
	// The top step's tries are now right. Each step below is passed as often as
	// a run ends above it, or falls back to it or lower from above.
	crossings := passes[top]
	landings := make([]exact.Rat, len(steps))
	for i := top; i > 0 && !a.spent(); i-- {
		if s := steps[i]; s.Fallback != i {
			failures := a.mul(tries[i], a.complement(s.Chance))
			crossings = a.add(crossings, failures)
			if s.Fallback != End {
				landings[s.Fallback] = a.add(landings[s.Fallback], failures)
			}
		}
		crossings = a.sub(crossings, landings[i])
		tries[i-1] = a.quo(crossings, steps[i-1].Chance)
	}
}

// solveGeneral handles any fallbacks, with one set of equations for each step.
func (c *chainSolver) solveGeneral(steps []Step, passes, tries []exact.Rat) {
	a := &c.a
	arrivals := make([][]term, len(steps))
	for i, s := range steps {
		if i+1 < len(steps) {
			arrivals[i+1] = append(arrivals[i+1], term{i, s.Chance})
		}
		if s.Fallback != End {
			arrivals[s.Fallback] = append(arrivals[s.Fallback], term{i, a.complement(s.Chance)})
		}
	}
	equations, finite := factor(a, arrivals)
	if !finite {
		// A chain with no absorbing set is finite, so the work has run out.
		a.giveUp()
		return
	}
	tries[0] = one
	equations.solve(a, tries)
	for i := 0; i < len(steps) && !a.spent(); i++ {
		// Expected passes = the chance of a first pass × (1 + the expected passes after it).
		later := make([]exact.Rat, len(steps))
		if i+1 < len(steps) {
			later[i+1] = one
			equations.solve(a, later)
		}
		passes[i] = a.quo(a.mul(tries[i], steps[i].Chance), a.add(one, a.mul(later[i], steps[i].Chance)))
	}
}
