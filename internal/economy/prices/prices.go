// Package prices decides whether some mix of trades ends with more of something and no less of anything.
//
// Either there is such a loop, or there is a positive price for every thing at which no trade gains; never both.
// Floats guess at one or the other (guess.go), and the simplex method in fractions starts from the guess and
// decides (simplex.go). For a loop of very many trades, floats go the whole way (tangle.go, prune.go), and whole
// numbers confirm what they find. A poor guess costs time, and cannot change a verdict.
package prices

import (
	"cmp"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// Amount is how much of a thing a trade gives; or takes, if it is negative.
type Amount struct {
	Thing int
	Count exact.Rat
}

// Trade is all that one exchange changes. It names a thing once, and no count is 0.
type Trade []Amount

// Use is so many times of a trade.
type Use struct {
	Trade int
	Times exact.Rat
	// Unproven says that the steps ran out before the loop was shown to need the trade.
	Unproven bool
}

// Loop is a mix that gains, in the order of its trades. It can do without none of them, unless that one is unproven.
type Loop []Use

// Verdict is what Search finds.
type Verdict struct {
	// Loops share no trade.
	Loops []Loop
	// Undecided is nil if the other trades are proven to make no loop.
	// Otherwise it lists those for which the steps ran out, the likeliest to be in a loop first.
	Undecided []int
}

// Steps is how much a search may do, in operations on small fractions or their like. It is the same on every machine.
const Steps = 100_000_000

const (
	// fewTrades are decided with no guess.
	fewTrades = 32
	// firstRounds is how long a guess is worked on before it is first tried, and lastRounds the longest between two tries.
	firstRounds, lastRounds = 64, 8192
	// A guess whose worst gain is below nearly is worth rounding to simple fractions.
	nearly = 1e-7
)

// search is one call of Search.
type search struct {
	trades []Trade
	rank   func(thing int) int
	steps  budget
	Verdict
}

// Search finds loops, setting the trades of each aside, until the rest are proven to make none.
// Where a loop's gain could be taken in several things, it is taken in the one of highest rank.
func Search(trades []Trade, rank func(thing int) int, steps int64) Verdict {
	s := &search{trades: trades, rank: rank, steps: budget(steps)}
	for _, component := range s.components(lists.UpTo(len(trades))) {
		s.decide(component)
	}
	slices.SortFunc(s.Loops, func(a, b Loop) int { return cmp.Compare(a[0].Trade, b[0].Trade) })
	return s.Verdict
}

// decide finds all the loops of a component.
func (s *search) decide(component []int) {
	if len(component) <= fewTrades {
		s.Undecided = append(s.Undecided, s.exhaust(component)...)
		return
	}
	m := s.market(component)
	if start := newGuess(m).lowered(&s.steps); start != nil && s.provesQuickly(m, start) {
		return
	}
	g := newGuess(m)
	for rounds := firstRounds; s.steps > 0; {
		before := g.worst
		settled := g.improve(rounds, &s.steps)
		if !settled && g.worst < nearly && s.provesQuickly(m, g.fractions()) {
			return
		}
		found := len(s.Loops)
		// The simplex may take all the steps, so it waits while the guess is still closing in.
		givenUp := !settled && rounds == lastRounds && g.worst > before*0.9
		if !settled && g.worst > before/8 && !givenUp {
			s.trySuspects(g.suspects(), budget(rounds)*g.cost()/2)
		}
		if len(s.Loops) == found && !settled && rounds >= tangleRounds {
			s.tryTangle(g, s.tableauSteps(rounds, givenUp))
		}
		if len(s.Loops) == found && (settled || givenUp) {
			solver := newSimplex(m, g.fractions(), &s.steps)
			loop, decided := solver.solve()
			if loop != nil {
				s.keep(solver, loop)
			} else if decided {
				return
			}
		}
		if len(s.Loops) == found {
			rounds = min(2*rounds, lastRounds)
			continue
		}
		rest := s.components(without(m.ids, s.Loops[found:]...))
		if len(rest) != 1 || len(rest[0]) <= fewTrades {
			for _, part := range rest {
				s.decide(part)
			}
			return
		}
		m = s.market(rest[0])
		g, rounds = g.carriedTo(m), firstRounds
	}
	s.Undecided = append(s.Undecided, lists.Distinct(append(g.suspects(), m.ids...))...)
}

// provesQuickly reports whether some prices need little or no correction.
func (s *search) provesQuickly(m *market, start []exact.Rat) bool {
	steps := min(budget(200*len(m.trades)), s.steps)
	s.steps -= steps
	loop, decided := newSimplex(m, start, &steps).solve()
	s.steps += steps
	return decided && loop == nil
}

// trySuspects looks for loops among ever more of some trades, until it has spent so many steps in vain.
func (s *search) trySuspects(suspects []int, allowed budget) {
	for count := fewTrades / 4; count < 2*len(suspects) && s.steps > 0; count *= 2 {
		found := len(s.Loops)
		if !s.findAmong(slices.Sorted(slices.Values(suspects[:min(count, len(suspects))])), allowed) {
			return
		}
		suspects = without(suspects, s.Loops[found:]...)
	}
}

// exhaust finds all the loops among some trades, and returns those that it has no steps left for.
func (s *search) exhaust(trades []int) (undecided []int) {
	found := len(s.Loops)
	if s.findAmong(trades, s.steps) {
		return nil
	}
	return without(trades, s.Loops[found:]...)
}

// findAmong keeps the loops among some trades. It gives up once one search takes more steps than are allowed.
func (s *search) findAmong(trades []int, allowed budget) (decided bool) {
	for components := s.components(trades); len(components) > 0; components = components[1:] {
		steps := min(allowed, s.steps)
		s.steps -= steps
		solver := newSimplex(s.market(components[0]), nil, &steps)
		loop, decided := solver.solve()
		s.steps += steps
		if !decided || loop != nil && !s.keep(solver, loop) {
			return false
		}
		if loop != nil {
			components = append(components, s.components(without(components[0], s.Loops[len(s.Loops)-1]))...)
		}
	}
	return true
}

// keep leaves out every trade that a loop can do without, and adds it to the verdict. It fails if the steps run out.
func (s *search) keep(found *simplex, loop Loop) bool {
	for _, use := range loop {
		// Most loops fall apart for want of a supply, which takes no arithmetic to see.
		if !loop.has(use.Trade) || s.components(without(loop.trades(), Loop{use})) == nil {
			continue
		}
		trial := found.keeping(loop, use.Trade, &s.steps)
		smaller, decided := trial.solve()
		if !decided {
			return false
		}
		if smaller != nil {
			found, loop = trial, smaller
		}
	}
	s.Loops = append(s.Loops, s.inMoney(loop))
	return true
}

// inMoney returns the mix of a loop's trades that gains the thing of highest rank, if there is one.
func (s *search) inMoney(loop Loop) Loop {
	m := s.market(loop.trades())
	money := slices.Index(m.things, slices.MaxFunc(m.things, func(a, b int) int { return s.rank(a) - s.rank(b) }))
	// If that thing alone must have a price above 0, only a gain of it stands in the way.
	start := make([]exact.Rat, len(m.things))
	start[money] = one
	if other, _ := newSimplex(m, start, &s.steps).solve(); other != nil {
		return other
	}
	return loop
}

func (l Loop) trades() []int { return lists.Map(l, func(use Use) int { return use.Trade }) }

func (l Loop) has(trade int) bool {
	_, found := slices.BinarySearchFunc(l, trade, func(use Use, trade int) int { return use.Trade - trade })
	return found
}

func without(trades []int, loops ...Loop) []int {
	used := map[int]bool{}
	for _, use := range slices.Concat(loops...) {
		used[use.Trade] = true
	}
	return lists.Filter(trades, func(trade int) bool { return !used[trade] })
}
