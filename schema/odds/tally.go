package odds

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/exact"
)

// tally is the odds of one outcome in one opening of a group.
type tally struct {
	outcome  int
	expected exact.Rat
	// miss is the chance of not winning it, unless that is too long to keep.
	miss    exact.Rat
	tooLong bool
}

// allOutcomes is the focus of a tallier that leaves none out.
const allOutcomes = -1

// tallier works out and remembers the tallies of groups, nested ones first, so
// a group that many others share costs no more than any other.
type tallier struct {
	*poolOdds
	// focus is the one outcome to tally, or allOutcomes.
	focus int
	done  map[int][]tally
	lines int
	a     *arith
}

func (t *tallier) stopped() bool { return t.a.spent() || t.lines > MaxLines }

// group returns a group's tallies, in order of the outcomes' first appearance.
func (t *tallier) group(group int) []tally {
	if tallies, ok := t.done[group]; ok || t.stopped() {
		return tallies
	}
	if circle := t.circleOf[group]; circle != nil {
		t.solve(circle)
	} else {
		t.keep(group, t.open(group, nil))
	}
	return t.done[group]
}

func (t *tallier) keep(group int, tallies []tally) {
	if !t.stopped() {
		t.done[group] = tallies
		t.lines += len(tallies)
	}
}

// opening gathers a group's tallies, draw by draw.
type opening struct {
	a       *arith
	tallies []tally
	at      map[int]int
	// rolls holds, by tally, what the draw in hand has shown; touched lists those that it has reached.
	rolls   []roll
	touched []int
}

// roll is the chance that one roll wins an outcome.
type roll struct {
	hit              exact.Rat
	touched, tooLong bool
}

// open tallies a group, leaving out what it wins by opening those of a circle.
func (t *tallier) open(group int, circle []int) []tally {
	o := opening{a: t.a, at: map[int]int{}}
	for i := range t.Groups[group].Draws {
		draw := &t.Groups[group].Draws[i]
		for j := range draw.Entries {
			t.a.work += smallWork / 10
			e := &draw.Entries[j]
			if e.Kind == Win {
				if outcome := t.outcomes.of(e); t.focus == allOutcomes || outcome == t.focus {
					o.win(draw, e, outcome)
				}
			} else if _, inside := slices.BinarySearch(circle, e.Nest); draw.Opens(e) && !inside {
				o.nest(draw, e, t.group(e.Nest), t.reach[group].loops)
			}
		}
		o.endDraw(draw)
	}
	return o.tallies
}

func (o *opening) add(outcome int, expected, hit exact.Rat, known bool) {
	at, present := o.at[outcome]
	if !present {
		at = len(o.tallies)
		o.at[outcome] = at
		o.tallies, o.rolls = append(o.tallies, tally{outcome: outcome, miss: one}), append(o.rolls, roll{})
	}
	o.tallies[at].expected = o.a.add(o.tallies[at].expected, expected)
	r := &o.rolls[at]
	if !r.touched {
		r.touched, o.touched = true, append(o.touched, at)
	}
	if r.tooLong = r.tooLong || !known; !r.tooLong {
		r.hit = o.a.add(r.hit, hit)
		r.tooLong = length(r.hit) > maxChanceBits
	}
}

func (o *opening) win(draw *Draw, e *Entry, outcome int) {
	hit := draw.Chance(e)
	if e.Min == 0 {
		hit = hit.Mul(exact.Int(e.Max).Quo(exact.Int(e.Max).Add(one)))
	}
	o.add(outcome, draw.Mean(e), hit, true)
}

// nest adds what an entry wins by opening a group. It misses an outcome only if each of its openings does.
func (o *opening) nest(draw *Draw, e *Entry, inner []tally, loops bool) {
	mean, chance, counts := draw.Mean(e), draw.Chance(e), exact.Uint(uint64(e.Max-e.Min)+1)
	for _, t := range inner {
		if o.a.spent() {
			return
		}
		var misses exact.Rat
		known := !t.tooLong && !loops
		if known {
			misses, known = o.a.powers(t.miss, uint64(e.Min), uint64(e.Max), maxChanceBits)
		}
		o.add(t.outcome, o.a.mul(mean, t.expected), o.a.mul(chance, o.a.rest(o.a.quo(misses, counts))), known)
	}
}

// endDraw folds the draw's rolls into the tallies. A sure win makes the other draws' long chances moot.
func (o *opening) endDraw(draw *Draw) {
	for _, at := range o.touched {
		r, t := o.rolls[at], &o.tallies[at]
		o.rolls[at] = roll{}
		var miss exact.Rat
		known := !r.tooLong
		if known {
			miss, known = o.a.pow(o.a.rest(r.hit), uint64(draw.Rolls), maxChanceBits)
		}
		switch {
		case known && miss.Sign() == 0:
			t.miss, t.tooLong = miss, false
		case t.tooLong || t.miss.Sign() == 0:
		case known:
			t.miss = o.a.mul(t.miss, miss)
			t.tooLong = length(t.miss) > maxChanceBits
		default:
			t.tooLong = true
		}
	}
	o.touched = o.touched[:0]
}

// solve tallies the groups of a circle together: each one's mean amounts are
// its own, plus those of the openings that it leads to.
func (t *tallier) solve(circle []int) {
	var outcomes []int
	amounts := map[int][]exact.Rat{}
	for i, group := range circle {
		for _, own := range t.open(group, circle) {
			if amounts[own.outcome] == nil {
				if (len(outcomes)+1)*len(circle) > MaxLines {
					t.lines += MaxLines + 1
					return
				}
				outcomes, amounts[own.outcome] = append(outcomes, own.outcome), make([]exact.Rat, len(circle))
			}
			amounts[own.outcome][i] = own.expected
		}
	}
	equations, finite := factor(t.a, t.openings(t.a, circle))
	if !finite {
		// The check has proved the circle finite, so the work has run out.
		t.a.work += maxWork
		return
	}
	for _, outcome := range outcomes {
		if !t.stopped() {
			equations.solve(t.a, amounts[outcome])
		}
	}
	for i, group := range circle {
		tallies := make([]tally, len(outcomes))
		for j, outcome := range outcomes {
			tallies[j] = tally{outcome: outcome, expected: amounts[outcome][i], tooLong: true}
		}
		t.keep(group, tallies)
	}
}
