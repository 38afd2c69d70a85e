package odds

import "github.com/rulesheet/rulesheet/internal/base/digraph"

// maxFocused is how many outcomes are solved for one at a time before it pays to solve for all at once.
const maxFocused = 16

// network is groups that open one another and win numbered outcomes: those of one pool, or of a graph.
// It remembers what has been worked out for them.
type network struct {
	groups nesting
	// numbers gives the outcome of each Win entry, by its serial.
	numbers  []int32
	names    *names
	describe func(outcome int) Outcome
	settled  func(group int) bool
	// judge says what is wrong with a cycle, if anything.
	judge func(component []int) reach
	// worths is by the serial of an entry.
	worths func() []appraisal

	// components gives the strongly connected component of each group that is on a cycle.
	components map[int][]int
	reach      []reach
	// solvers is by the outcome that each is focused on.
	solvers map[int]*poolSolver
	counter *lineCounter
	// places finds an outcome among the results of a group.
	places map[int]map[int]int
	// tooMany says that solving for all outcomes has passed the limits.
	tooMany bool
	// passed holds the limit that a group has passed for one outcome, so that the work is not spent again.
	passed map[int]limit
}

// reach says whether a fault, a cycle, or a cycle that does not die out can be reached from a group.
type reach struct{ known, unsound, loops, endless bool }

// prepare finishes a network, given the components of its groups.
func (n *network) prepare(components [][]int) *network {
	n.components, n.reach = map[int][]int{}, make([]reach, len(n.groups))
	n.solvers, n.places, n.passed = map[int]*poolSolver{}, map[int]map[int]int{}, map[int]limit{}
	n.counter = &lineCounter{network: n, won: map[int][]int32{}, marks: make([]int, len(n.names.list))}
	for _, component := range components {
		for _, group := range component {
			n.components[group] = component
		}
	}
	return n
}

func (n *network) outcomeOf(e *Entry) int { return int(n.numbers[e.serial]) }

// fault returns why a group has no odds, or nil.
func (n *network) fault(group int) error {
	switch found := n.explore(group); {
	case found.unsound:
		return ErrUnsound
	case found.endless:
		return ErrEndless
	}
	return nil
}

func (n *network) explore(group int) reach {
	if n.reach[group].known {
		return n.reach[group]
	}
	members := n.components[group]
	found := reach{known: true, loops: members != nil}
	if members == nil {
		members = []int{group}
	}
	for _, member := range members {
		found.unsound = found.unsound || !n.settled(member)
		for draw, e := range n.groups[member].All() {
			if draw.Opens(e) && !digraph.Has(members, e.Nest) {
				found.include(n.explore(e.Nest))
			}
		}
	}
	if n.components[group] != nil && !found.unsound {
		found.include(n.judge(members))
	}
	for _, member := range members {
		n.reach[member] = found
	}
	return found
}

func (r *reach) include(inner reach) {
	r.unsound = r.unsound || inner.unsound
	r.loops = r.loops || inner.loops
	r.endless = r.endless || inner.endless
}

// solve returns the results of a group that has no fault.
func (n *network) solve(group, focus int) ([]result, limit) {
	if (focus == allOutcomes || focus == meansOnly) && !n.counter.fits(group) {
		return nil, n.counter.limit()
	}
	s := n.solvers[focus]
	if s == nil {
		s = &poolSolver{network: n, focus: focus, done: map[int][]result{}}
		n.solvers[focus] = s
	}
	s.a = &arith{}
	results := s.group(group)
	if _, done := s.done[group]; !done {
		return nil, s.a.limit()
	}
	return results, noLimit
}

// solveOne returns the result of one outcome, or none if the group does not list it.
func (n *network) solveOne(group, outcome int) ([]result, limit) {
	if n.passed[group] != noLimit {
		return nil, n.passed[group]
	}
	if n.solvers[outcome] == nil && len(n.solvers) >= maxFocused && !n.tooMany {
		if results, passed := n.solve(group, allOutcomes); passed == noLimit {
			return n.among(group, results, outcome), noLimit
		}
		n.tooMany = true
	}
	if n.solvers[outcome] == nil && len(n.solvers) > maxFocused {
		n.forgetFocused()
	}
	results, passed := n.solve(group, outcome)
	n.passed[group] = passed
	return results, passed
}

// forgetFocused bounds the memory of a network that is too large to solve at once.
func (n *network) forgetFocused() {
	for focus := range n.solvers {
		if focus >= 0 {
			delete(n.solvers, focus)
		}
	}
}

func (n *network) among(group int, results []result, outcome int) []result {
	if n.places[group] == nil {
		n.places[group] = make(map[int]int, len(results))
		for at, r := range results {
			n.places[group][r.outcome] = at
		}
	}
	if at, found := n.places[group][outcome]; found {
		return results[at : at+1]
	}
	return nil
}

// line returns a group's result as a line, which lacks its table and group.
func (n *network) line(group int, r result) Line {
	line := Line{Outcome: n.describe(r.outcome), Expected: r.expected, Loops: n.reach[group].loops}
	if !r.tooLong && !line.Loops {
		line.Chance = lineChance(new(arith).complement(r.miss))
	}
	return line
}

// listed returns the outcomes of a group and of those that it can open; if live, only the ones that can be won.
func (n *network) listed(group int, live bool) (outcomes []int) {
	seen := map[int]bool{}
	for _, reached := range n.groups.reached([]int{group}) {
		for draw, e := range n.groups[reached].All() {
			if e.hasOutcome() && !seen[n.outcomeOf(e)] && (!live || draw.Live(e)) {
				seen[n.outcomeOf(e)] = true
				outcomes = append(outcomes, n.outcomeOf(e))
			}
		}
	}
	return outcomes
}
