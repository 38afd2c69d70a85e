package odds

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/digraph"
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema"
)

// Amount is so much of a thing.
type Amount struct {
	Thing Thing
	Mean  exact.Rat
}

// find returns a box's group in its graph. The lock must be held.
func (o *Odds) find(box Box) (g *graph, group int, err error) {
	g, p := o.graphOf(box.Table, false)
	group, found := p.GroupNamed(box.Group)
	switch {
	case found:
		return g, p.first + group, nil
	case p.MayLack(box.Group):
		return nil, 0, ErrUnsound
	}
	return nil, 0, ErrNoGroup
}

// MeanWins returns what one opening of a box wins on average, with the groups of other tables' pools that it wins
// opened in turn. It fails with ErrNoGroup, ErrUnsound, ErrEndless or a limit.
func (o *Odds) MeanWins(box Box) ([]Amount, error) {
	defer o.lock()()
	g, group, err := o.find(box)
	if err == nil {
		err = g.fault(group)
	}
	if err != nil {
		return nil, err
	}
	results, passed := g.solve(group, meansOnly)
	if passed != noLimit {
		return nil, g.limitError(group, passed)
	}
	won := lists.Filter(results, func(r result) bool { return r.expected.Sign() > 0 })
	return lists.Map(won, func(r result) Amount { return Amount{g.things[r.outcome].Thing, r.expected} }), nil
}

// Gives returns the things of MeanWins, with no arithmetic. With ErrUnsound, a fault may hide more of them.
func (o *Odds) Gives(box Box) ([]Thing, error) {
	defer o.lock()()
	g, group, err := o.find(box)
	if err != nil {
		return nil, err
	}
	if !lists.All(g.groups.reached([]int{group}), g.settled) {
		err = ErrUnsound
	}
	return lists.Map(g.listed(group, true), func(number int) Thing { return g.things[number].Thing }), err
}

func (g *graph) limitError(group int, passed limit) error {
	p := g.owner(group)
	return passed.errorAt(p.Rows, p.row(group-p.first), p.names.list[group-p.first])
}

// BoxOf returns the group of another table's pool that an entry's outcome refers to, or the zero Box.
func (p *NamedPool) BoxOf(e *Entry) Box {
	defer p.odds.lock()()
	g, linked := p.odds.graphOf(p.Rows.Table, true)
	prize := linked.prizeOf(e)
	if prize == nil || len(prize.opens) == 0 {
		return Box{}
	}
	return g.box(prize.opens[0])
}

func (g *graph) box(group int) Box {
	p := g.owner(group)
	return Box{p.Rows.Table, p.names.list[group-p.first]}
}

// Winnable is a thing that some pool lists.
type Winnable struct {
	Thing Thing
	// Outcome has the thing's row, if it is one, and what players call it.
	Outcome Outcome
}

// graphsWithBoxes returns the graphs of all pools. The lock must be held.
func (o *Odds) graphsWithBoxes() (graphs []*graph) {
	for _, t := range o.build.Spec.Tables {
		if t.Pool != nil {
			g, _ := o.graphOf(t, true)
			graphs = append(graphs, g)
		}
	}
	return lists.Distinct(graphs)
}

// Winnables returns every thing that a pool lists, the boxes that are opened in turn among them.
func (o *Odds) Winnables() (all []Winnable) {
	defer o.lock()()
	seen := map[Thing]bool{}
	for _, g := range o.graphsWithBoxes() {
		for number, thing := range g.things {
			if !seen[thing.Thing] {
				seen[thing.Thing] = true
				all = append(all, Winnable{thing.Thing, g.describe(number)})
			}
		}
	}
	return all
}

// Source is a group that can give a thing.
type Source struct {
	// Line has the whole odds of the thing in one opening, by every way to it. With Err, it has only the table and group.
	Line
	// Err is why the odds could not be worked out: ErrUnsound, ErrEndless or a limit.
	Err error
}

// Sources returns every group that can give a thing, through any number of others. A table's are in sheet order.
func (o *Odds) Sources(thing Thing) (sources []Source) {
	defer o.lock()()
	for _, g := range o.graphsWithBoxes() {
		if number, listed := g.known[thing]; listed {
			g.reverse()
			for _, group := range g.ancestors(g.givers[number]) {
				if p := g.owner(group); p != nil {
					sources = append(sources, g.source(p, group, number))
				}
			}
		}
	}
	return sources
}

func (g *graph) source(p *graphPool, group, thing int) Source {
	source := Source{Err: g.fault(group)}
	if source.Err == nil {
		if results, passed := g.solveOne(group, thing); passed == noLimit {
			source.Line = g.line(group, results[0])
		} else {
			source.Err = g.limitError(group, passed)
		}
	}
	source.Table = p.Rows.Table
	source.Group, source.GroupLabel = p.GroupName(group - p.first)
	return source
}

// ancestors returns some groups and all those that can open them, in rising order.
func (g *graph) ancestors(groups []int) []int {
	g.reverse()
	found := digraph.Reached(groups, func(group int, list []int) []int { return append(list, g.openers[group]...) })
	slices.Sort(found)
	return found
}

func (g *graph) reverse() {
	if g.openers != nil {
		return
	}
	g.givers, g.openers = make([][]int, len(g.things)), make([][]int, len(g.groups))
	for group := range g.groups {
		for draw, e := range g.groups[group].All() {
			switch {
			// An entry whose weight or count is at fault was most likely meant to be won.
			case !draw.Live(e) && e.Faults == 0:
			case e.Kind == Nested:
				g.openers[e.Nest] = append(g.openers[e.Nest], group)
			case e.hasOutcome():
				g.givers[g.outcomeOf(e)] = append(g.givers[g.outcomeOf(e)], group)
			}
		}
	}
}

// Prizes is what some groups of a pool can give, at any chance above 0.
type Prizes struct {
	// Known is false if a fault in the pool leaves that in doubt.
	Known bool

	odds *Odds
	won  map[Thing]bool
	// names holds the outcomes' names.
	names map[string]bool
	// referred holds the columns that the pool's outcomes can refer to.
	referred map[*schema.Column]bool
}

// Prizes finds what can be won from some of the pool's groups. An outcome that
// refers to a group of another table's pool also gives what that group can.
func (p *NamedPool) Prizes(groups []int) *Prizes {
	defer p.odds.lock()()
	s := &Prizes{odds: p.odds, won: map[Thing]bool{}, names: map[string]bool{}, referred: map[*schema.Column]bool{}}
	for _, target := range p.Spec.OutcomeTargets() {
		s.referred[target.Column] = true
	}
	g, start := p.odds.graphOf(p.Rows.Table, false)
	reached := g.groups.reached(lists.Map(groups, func(group int) int { return start.first + group }))
	s.Known = lists.All(reached, g.settled)
	for _, group := range reached {
		if owner := g.owner(group); owner != nil {
			s.add(owner, group-owner.first, owner == start || p.Spec.Through)
		}
	}
	return s
}

func (s *Prizes) add(p *graphPool, group int, byName bool) {
	for draw, e := range p.Groups[group].All() {
		prize := p.prizeOf(e)
		if prize == nil || e.Faults != 0 || !draw.Live(e) {
			continue
		}
		for _, thing := range prize.accepted {
			s.won[thing] = true
		}
		if byName {
			s.names[p.outcomes.names.list[p.outcomes.of(e)]] = true
			for _, text := range prize.texts {
				s.names[text] = true
			}
		}
	}
}

// Has reports whether a value is among the prizes. It compares the rows that the
// value and the outcomes refer to, and their texts only where one side is no ref.
func (s *Prizes) Has(part schema.Part) bool {
	won := slices.ContainsFunc(s.odds.identities(part), func(id identity) bool { return s.won[id.thing] })
	byText := len(s.referred) == 0 || part.Type.Kind != schema.KindRef && !s.referred[part.Column]
	return won || byText && s.names[part.Type.Text(part.Value)]
}
