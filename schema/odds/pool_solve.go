package odds

import (
	"github.com/rulesheet/rulesheet/internal/base/digraph"
	"github.com/rulesheet/rulesheet/internal/base/exact"
)

// result is the odds of one outcome in one opening of a group.
type result struct {
	outcome  int
	expected exact.Rat
	// miss is the chance of not winning it, unless that is too long to keep.
	miss    exact.Rat
	tooLong bool
}

// These are the focuses of a poolSolver that leaves no outcome out. With meansOnly, it works out no chance.
// With worthOnly, it adds all outcomes up by their worth.
const allOutcomes, meansOnly, worthOnly = -1, -2, -3

// poolSolver works out and remembers the results of groups, nested ones first, so
// a group that many others share costs no more than any other.
type poolSolver struct {
	*network
	// focus is the one outcome to solve for, or one of those above.
	focus int
	done  map[int][]result
	a     *arith
}

// group returns a group's results, in order of the outcomes' first appearance.
func (s *poolSolver) group(group int) []result {
	if results, ok := s.done[group]; ok || s.a.spent() {
		return results
	}
	if component := s.components[group]; component != nil {
		s.solveComponent(component)
	} else {
		s.keep(group, s.open(group, nil))
	}
	return s.done[group]
}

// Each finished line adds lineWork to the allowance, so that a group may nest any number of
// ordinary ones. Each of its bits costs bitWork, as it has to be stored and printed.
const lineWork, bitWork = 30_000, 8

func (s *poolSolver) keep(group int, results []result) {
	if s.a.spent() {
		return
	}
	s.done[group] = results
	for _, kept := range results {
		s.a.work += bitWork*int64(length(kept.expected)+length(kept.miss)) - lineWork
	}
}

// open solves a group, leaving out what it wins by opening those of a component.
func (s *poolSolver) open(group int, component []int) []result {
	o := opening{a: s.a, at: map[int]int{}, noChances: s.focus < allOutcomes || s.reach[group].loops}
	for i := range s.groups[group].Draws {
		draw := &s.groups[group].Draws[i]
		for j := range draw.Entries {
			s.a.work += smallWork / 10
			e := &draw.Entries[j]
			if s.focus == worthOnly {
				o.addWorth(draw, e, s.worths()[e.serial])
			} else if e.Kind == Win && (s.focus < 0 || s.outcomeOf(e) == s.focus) {
				o.win(draw, e, s.outcomeOf(e))
			}
			if draw.Opens(e) && !digraph.Has(component, e.Nest) {
				o.nest(draw, e, s.group(e.Nest))
			}
		}
		o.endDraw(draw)
	}
	return o.results
}

// solveComponent solves the groups of a component together: each one's expected amounts are
// its own, plus those of the openings that it leads to.
func (s *poolSolver) solveComponent(component []int) {
	var outcomes []int
	amounts := map[int][]exact.Rat{}
	for i, group := range component {
		for _, own := range s.open(group, component) {
			if amounts[own.outcome] == nil {
				outcomes = append(outcomes, own.outcome)
				amounts[own.outcome] = make([]exact.Rat, len(component))
			}
			amounts[own.outcome][i] = own.expected
		}
	}
	equations, finite := factor(s.a, s.groups.openings(s.a, component))
	if !finite {
		// The check has proved the component finite, so the work has run out.
		s.a.giveUp()
		return
	}
	for _, outcome := range outcomes {
		if !s.a.spent() {
			equations.solve(s.a, amounts[outcome])
		}
	}
	for i, group := range component {
		results := make([]result, len(outcomes))
		for j, outcome := range outcomes {
			results[j] = result{outcome: outcome, expected: amounts[outcome][i], tooLong: true}
		}
		s.keep(group, results)
	}
}

// opening gathers a group's results, draw by draw.
type opening struct {
	a       *arith
	results []result
	at      map[int]int
	// rolls holds, by result, the chances in the current draw; touched lists the results that it affects.
	rolls   []roll
	touched []int
	// noChances says that only the means are wanted.
	noChances bool
}

// roll is the chance that one roll wins an outcome. A distinct draw needs the entries that can win it instead.
type roll struct {
	hit              exact.Rat
	winners          []winner
	touched, tooLong bool
}

// add adds to an outcome's mean, and returns where its result is.
func (o *opening) add(outcome int, expected exact.Rat) int {
	at, present := o.at[outcome]
	if !present {
		at = len(o.results)
		o.at[outcome] = at
		o.results = append(o.results, result{outcome: outcome, miss: one, tooLong: o.noChances})
		o.rolls = append(o.rolls, roll{})
	}
	o.results[at].expected = o.a.add(o.results[at].expected, expected)
	return at
}

// addChance takes in the chance that an entry, once picked, wins the outcome of a result.
func (o *opening) addChance(at int, draw *Draw, e *Entry, wins exact.Rat, known bool) {
	r := &o.rolls[at]
	if !r.touched {
		r.touched = true
		o.touched = append(o.touched, at)
	}
	r.tooLong = r.tooLong || !known
	switch {
	case r.tooLong:
	case draw.Distinct():
		r.winners = append(r.winners, winner{e.Whole, wins})
	case wins == one:
		r.hit = o.a.add(r.hit, draw.Chance(e))
	default:
		r.hit = o.a.add(r.hit, o.a.mul(draw.Chance(e), wins))
	}
	r.tooLong = r.tooLong || length(r.hit) > maxChanceBits
}

func (o *opening) win(draw *Draw, e *Entry, outcome int) {
	at := o.add(outcome, draw.mean(o.a, e))
	if !o.noChances {
		o.addChance(at, draw, e, e.countsAbove0(), true)
	}
}

// countsAbove0 returns the chance that the entry's count is not 0.
func (e *Entry) countsAbove0() exact.Rat {
	if e.Min > 0 {
		return one
	}
	return exact.Int(e.Max).Quo(exact.Int(e.Max).Add(one))
}

// nest adds what an entry wins by opening a group. It misses an outcome only if each of its openings does.
func (o *opening) nest(draw *Draw, e *Entry, inner []result) {
	mean, counts := draw.mean(o.a, e), exact.Uint(uint64(e.Max-e.Min)+1)
	for _, nested := range inner {
		if o.a.spent() {
			return
		}
		at := o.add(nested.outcome, o.a.mul(mean, nested.expected))
		switch {
		case o.noChances:
		case nested.tooLong:
			o.addChance(at, draw, e, exact.Rat{}, false)
		case e.once:
			o.addChance(at, draw, e, o.a.mul(e.countsAbove0(), o.a.complement(nested.miss)), true)
		default:
			misses, known := o.a.powerSum(nested.miss, uint64(e.Min), uint64(e.Max), maxChanceBits)
			o.addChance(at, draw, e, o.a.complement(o.a.quo(misses, counts)), known)
		}
	}
}

// endDraw folds the draw's rolls into the results. After a sure win, it does not matter if another draw's chance is too long.
func (o *opening) endDraw(draw *Draw) {
	for _, at := range o.touched {
		r, soFar := o.rolls[at], &o.results[at]
		o.rolls[at] = roll{}
		var miss exact.Rat
		known := !r.tooLong
		if known && draw.Distinct() {
			miss = o.a.complement(draw.winChance(o.a, r.winners))
		} else if known {
			miss, known = o.a.pow(o.a.complement(r.hit), uint64(draw.Rolls), maxChanceBits)
		}
		switch {
		case known && miss.Sign() == 0:
			soFar.miss, soFar.tooLong = miss, false
		case soFar.tooLong || soFar.miss.Sign() == 0:
		case known:
			soFar.miss = o.a.mul(soFar.miss, miss)
			soFar.tooLong = length(soFar.miss) > maxChanceBits
		default:
			soFar.tooLong = true
		}
	}
	o.touched = o.touched[:0]
}
