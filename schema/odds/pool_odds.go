package odds

import "slices"

// maxFocused is how many outcomes are tallied one at a time before it pays to tally them all at once.
const maxFocused = 16

// poolOdds answers for a table's pool.
type poolOdds struct {
	*Pool
	outcomes *outcomes
	// circleOf gives the circle that a group is in, if any.
	circleOf map[int][]int
	reach    []reach
	talliers map[int]*tallier
	census   *census
	// places finds an outcome among the tallies of a group.
	places map[int]map[int]int
	// tooMany says that tallying all outcomes has passed the limits.
	tooMany bool
	// passed holds the limit that a group has passed for one outcome, so that the work is not spent again.
	passed map[int]*limit
}

// reach is what holds of a group, or of one that it can open.
type reach struct{ known, unsound, loops bool }

func newPoolOdds(o *Odds, pool *Pool) *poolOdds {
	p := &poolOdds{
		Pool: pool, outcomes: newOutcomes(o.build, pool), circleOf: map[int][]int{},
		reach: make([]reach, len(pool.Groups)), talliers: map[int]*tallier{}, places: map[int]map[int]int{},
		passed: map[int]*limit{},
	}
	p.census = &census{poolOdds: p, won: map[int][]int32{}, marks: make([]int, len(p.outcomes.first))}
	for _, circle := range pool.Circles((*Draw).Opens) {
		for _, group := range circle {
			p.circleOf[group] = circle
		}
	}
	return p
}

func (p *poolOdds) grouping() *Grouping { return &p.Grouping }
func (p *poolOdds) groupCount() int     { return len(p.Groups) }
func (p *poolOdds) row(group int) int   { return p.Groups[group].Row }
func (p *poolOdds) meaning() Meaning    { return OfPool }

func (p *poolOdds) sound(group int) bool { return !p.explore(group).unsound }

func (p *poolOdds) explore(group int) reach {
	if p.reach[group].known {
		return p.reach[group]
	}
	members := p.circleOf[group]
	found := reach{known: true, loops: members != nil, unsound: members != nil && !p.Spec.Loops}
	if members == nil {
		members = []int{group}
	}
	for _, member := range members {
		found.unsound = found.unsound || !p.Settled(member)
		for draw, e := range p.Groups[member].All() {
			if _, inside := slices.BinarySearch(members, e.Nest); !inside && draw.Opens(e) {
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

// Settled reports whether a group is known to have all of its rows, and no fatal fault.
func (p *Pool) Settled(group int) bool {
	g := &p.Groups[group]
	if slices.ContainsFunc(g.Draws, func(d Draw) bool { return d.Faults.Fatal() }) {
		return false
	}
	return p.Spec.Entries != nil && !p.Rows.Incomplete || p.Whole(g.Row)
}

func (p *poolOdds) tally(group, focus int) ([]tally, *limit) {
	if focus == allOutcomes && !p.census.admits(group) {
		return nil, p.census.passed()
	}
	t := p.talliers[focus]
	if t == nil {
		t = &tallier{poolOdds: p, focus: focus, done: map[int][]tally{}}
		p.talliers[focus] = t
	}
	t.a = &arith{}
	tallies := t.group(group)
	if _, done := t.done[group]; !done {
		return nil, &limit{tooLong: t.a.tooLong}
	}
	return tallies, nil
}

func (p *poolOdds) lines(group int) ([]Line, *limit) {
	tallies, passed := p.tally(group, allOutcomes)
	lines := make([]Line, len(tallies))
	for i, t := range tallies {
		lines[i] = p.lineOf(group, t)
	}
	return lines, passed
}

func (p *poolOdds) lineOf(group int, t tally) Line {
	line := Line{Outcome: p.outcomes.describe(t.outcome), Expected: t.expected, Loops: p.reach[group].loops}
	if !t.tooLong && !line.Loops {
		line.Chance = shown(new(arith).rest(t.miss))
	}
	return line
}

func (p *poolOdds) line(group int, name string) (*Line, *limit) {
	outcome, exists := p.outcomes.names.find(name)
	if !exists {
		return nil, nil
	}
	if p.passed[group] != nil {
		return nil, p.passed[group]
	}
	if p.talliers[outcome] == nil && len(p.talliers) >= maxFocused && !p.tooMany {
		if tallies, passed := p.tally(group, allOutcomes); passed == nil {
			return p.among(group, tallies, outcome), nil
		}
		p.tooMany = true
	}
	tallies, passed := p.tally(group, outcome)
	if len(p.talliers) > maxFocused+1 {
		delete(p.talliers, outcome)
	}
	if len(tallies) == 0 {
		p.passed[group] = passed
		return nil, passed
	}
	line := p.lineOf(group, tallies[0])
	return &line, nil
}

func (p *poolOdds) among(group int, tallies []tally, outcome int) *Line {
	if p.places[group] == nil {
		p.places[group] = make(map[int]int, len(tallies))
		for at, t := range tallies {
			p.places[group][t.outcome] = at
		}
	}
	at, found := p.places[group][outcome]
	if !found {
		return nil
	}
	line := p.lineOf(group, tallies[at])
	return &line
}

// Reached calls visit for each entry of the groups, and of every group that they can open, once.
// It reports whether all of those groups are settled.
func (p *Pool) Reached(groups []int, visit func(*Draw, *Entry)) (settled bool) {
	seen := map[int]bool{}
	settled = true
	for queue := slices.Clone(groups); len(queue) > 0; queue = queue[1:] {
		if seen[queue[0]] {
			continue
		}
		seen[queue[0]] = true
		settled = settled && p.Settled(queue[0])
		for draw, e := range p.Groups[queue[0]].All() {
			if visit(draw, e); draw.Opens(e) {
				queue = append(queue, e.Nest)
			}
		}
	}
	return settled
}

func (p *poolOdds) outcomeNames(group int) []string {
	var list []string
	seen := map[int]bool{}
	p.Reached([]int{group}, func(_ *Draw, e *Entry) {
		if outcome := p.outcomes.of(e); e.Kind == Win && !seen[outcome] {
			seen[outcome], list = true, append(list, p.outcomes.names.list[outcome])
		}
	})
	return list
}
