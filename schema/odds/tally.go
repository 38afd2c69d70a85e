package odds

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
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
	a     *arith
}

// group returns a group's tallies, in order of the outcomes' first appearance.
func (t *tallier) group(group int) []tally {
	if tallies, ok := t.done[group]; ok || t.a.spent() {
		return tallies
	}
	if circle := t.circleOf[group]; circle != nil {
		t.solve(circle)
	} else {
		t.keep(group, t.open(group, nil))
	}
	return t.done[group]
}

// Each line earns lineWork, so that a group may nest any number of ordinary
// ones; each of its bits costs bitWork, as it has to be stored and printed.
const lineWork, bitWork = 30_000, 8

func (t *tallier) keep(group int, tallies []tally) {
	if t.a.spent() {
		return
	}
	t.done[group] = tallies
	for _, kept := range tallies {
		t.a.work += bitWork*int64(length(kept.expected)+length(kept.miss)) - lineWork
	}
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

// solve tallies the groups of a circle together: each one's mean amounts are
// its own, plus those of the openings that it leads to.
func (t *tallier) solve(circle []int) {
	var outcomes []int
	amounts := map[int][]exact.Rat{}
	for i, group := range circle {
		for _, own := range t.open(group, circle) {
			if amounts[own.outcome] == nil {
				outcomes, amounts[own.outcome] = append(outcomes, own.outcome), make([]exact.Rat, len(circle))
			}
			amounts[own.outcome][i] = own.expected
		}
	}
	equations, finite := factor(t.a, t.openings(t.a, circle))
	if !finite {
		// The check has proved the circle finite, so the work has run out.
		t.a.giveUp()
		return
	}
	for _, outcome := range outcomes {
		if !t.a.spent() {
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
