package odds

import "github.com/rulesheet/rulesheet/schema"

// maxFocused is how many outcomes are solved for one at a time before it pays to solve for all at once.
const maxFocused = 16

// poolOdds answers for a table's pool.
type poolOdds struct {
	*Pool
	outcomes *outcomes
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

// reach says whether a fault or a cycle can be reached from a group.
type reach struct{ known, unsound, loops bool }

func poolSection(o *Odds, rows *schema.Rows, _ sections) *section {
	pool := NewPool(rows, o.sound)
	p := &poolOdds{
		Pool: pool, outcomes: newOutcomes(o.build, pool), components: map[int][]int{}, reach: make([]reach, len(pool.Groups)),
		solvers: map[int]*poolSolver{}, places: map[int]map[int]int{}, passed: map[int]limit{},
	}
	p.counter = &lineCounter{poolOdds: p, won: map[int][]int32{}, marks: make([]int, len(p.outcomes.first))}
	for _, component := range pool.Circles((*Draw).Opens) {
		for _, group := range component {
			p.components[group] = component
		}
	}
	return o.newSection(p, &p.Grouping, len(p.Groups))
}

// pool returns the odds of the table's pool, which is the first section if there is one; or nil.
func (t sections) pool() (p *poolOdds) {
	if len(t) > 0 {
		p, _ = t[0].source.(*poolOdds)
	}
	return p
}

// poolHasOutcome lets another meaning of the table avoid the names of the pool's outcomes.
func (t sections) poolHasOutcome(name string) bool {
	return t.pool() != nil && t.pool().outcomes.names.has(name)
}

func (p *poolOdds) sound(group int) bool { return !p.explore(group).unsound }

func (p *poolOdds) explore(group int) reach {
	if p.reach[group].known {
		return p.reach[group]
	}
	members := p.components[group]
	found := reach{known: true, loops: members != nil, unsound: members != nil && !p.Spec.Loops}
	if members == nil {
		members = []int{group}
	}
	for _, member := range members {
		found.unsound = found.unsound || !p.Settled(member)
		for draw, e := range p.Groups[member].All() {
			if draw.Opens(e) && !isMember(members, e.Nest) {
				inner := p.explore(e.Nest)
				found.unsound, found.loops = found.unsound || inner.unsound, found.loops || inner.loops
			}
		}
	}
	for _, member := range members {
		p.reach[member] = found
	}
	return found
}

func (p *poolOdds) solve(group, focus int) ([]result, limit) {
	if focus == allOutcomes && !p.counter.fits(group) {
		return nil, p.counter.limit()
	}
	s := p.solvers[focus]
	if s == nil {
		s = &poolSolver{poolOdds: p, focus: focus, done: map[int][]result{}}
		p.solvers[focus] = s
	}
	s.a = &arith{}
	results := s.group(group)
	if _, done := s.done[group]; !done {
		return nil, s.a.limit()
	}
	return results, noLimit
}

func (p *poolOdds) lines(group int) ([]Line, limit) {
	results, passed := p.solve(group, allOutcomes)
	return p.linesOf(group, results), passed
}

func (p *poolOdds) linesOf(group int, results []result) []Line {
	lines := make([]Line, len(results))
	for i, r := range results {
		lines[i] = Line{Outcome: p.outcomes.describe(r.outcome), Expected: r.expected, Loops: p.reach[group].loops}
		if !r.tooLong && !lines[i].Loops {
			lines[i].Chance = lineChance(new(arith).complement(r.miss))
		}
	}
	return lines
}

func (p *poolOdds) line(group int, name string) ([]Line, limit) {
	outcome, exists := p.outcomes.names.find(name)
	if !exists {
		return nil, noLimit
	}
	if p.passed[group] != noLimit {
		return nil, p.passed[group]
	}
	if p.solvers[outcome] == nil && len(p.solvers) >= maxFocused && !p.tooMany {
		if results, passed := p.solve(group, allOutcomes); passed == noLimit {
			return p.linesOf(group, p.among(group, results, outcome)), noLimit
		}
		p.tooMany = true
	}
	results, passed := p.solve(group, outcome)
	if len(p.solvers) > maxFocused+1 {
		delete(p.solvers, outcome)
	}
	if len(results) == 0 {
		p.passed[group] = passed
		return nil, passed
	}
	return p.linesOf(group, results), noLimit
}

func (p *poolOdds) among(group int, results []result, outcome int) []result {
	if p.places[group] == nil {
		p.places[group] = make(map[int]int, len(results))
		for at, r := range results {
			p.places[group][r.outcome] = at
		}
	}
	if at, found := p.places[group][outcome]; found {
		return results[at : at+1]
	}
	return nil
}

func (p *poolOdds) outcomeNames(group int) []string {
	var list []string
	seen := map[int]bool{}
	p.Reached([]int{group}, func(_ *Draw, e *Entry) {
		if outcome := p.outcomes.of(e); e.Kind == Win && !seen[outcome] {
			seen[outcome] = true
			list = append(list, p.outcomes.names.list[outcome])
		}
	})
	return list
}
