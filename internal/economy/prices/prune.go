package prices

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// pruning leaves out each trade that a tangle can do without. Without a trade there is a smaller loop, which
// the lean tableau finds, or there are prices, which the rich one finds. Either is confirmed exactly.
type pruning struct {
	*search
	loop       Loop
	guess      *guess
	lean, rich *tableau
	// worn says that the tableaus were made for a larger loop, so their rounding has added up.
	worn    bool
	allowed budget
}

// keepTangle prunes a loop among a guess's trades, as far as half of the steps allow, and keeps it.
func (s *search) keepTangle(g *guess, loop Loop) {
	p := &pruning{search: s, loop: loop, guess: g, allowed: s.steps / 2}
	s.steps -= p.allowed
	p.renew()
	unproven := map[int]bool{}
	for _, trade := range loop.trades() {
		decided := p.settle(trade)
		if !decided && p.worn && p.allowed > 0 {
			p.renew()
			decided = p.settle(trade)
		}
		unproven[trade] = !decided
	}
	s.steps += p.allowed
	for i, use := range p.loop {
		p.loop[i].Unproven = unproven[use.Trade]
	}
	// The simplex gives neater amounts, where it can.
	found := len(s.Loops)
	s.findAmong(p.loop.trades(), Steps/256)
	if len(s.Loops) == found {
		s.Loops = append(s.Loops, p.loop)
	}
}

// renew makes the tableaus for the loop as it now is, unless it is too large.
func (p *pruning) renew() {
	p.guess, p.lean, p.rich, p.worn = p.guess.carriedTo(p.market(p.loop.trades())), nil, nil, false
	if p.guess.fitsTableau() {
		p.lean, p.rich = newTableau(p.guess, 1-slight, &p.allowed), newTableau(p.guess, 1+slight, &p.allowed)
		p.lean.solve()
		p.rich.solve()
	}
}

// settle leaves a trade out of the loop, or proves that it is needed. It reports whether it could do either.
func (p *pruning) settle(trade int) bool {
	if !p.loop.has(trade) {
		return true
	}
	others := without(p.loop.trades(), Loop{{Trade: trade}})
	if p.components(others) == nil {
		return true
	}
	if p.rich == nil || p.allowed <= 0 {
		return false
	}
	rich := p.rich.without(trade)
	if rich.solve() == nil {
		return p.noneGains(others, rich.wholePrices())
	}
	lean := p.lean.without(trade)
	smaller := p.confirm(p.guess.market, lean.solve())
	isStray := func(use Use) bool { return use.Trade == trade || !p.loop.has(use.Trade) }
	if smaller == nil || slices.ContainsFunc(smaller, isStray) {
		return false
	}
	for _, unused := range without(p.loop.trades(), smaller) {
		lean.forbid(unused)
		rich.forbid(unused)
	}
	rich.solve()
	p.loop, p.lean, p.rich, p.worn = smaller, lean, rich, true
	return true
}

func (p *pruning) noneGains(trades []int, prices map[int]exact.Rat) bool {
	return lists.All(trades, func(trade int) bool {
		var gain exact.Rat
		for _, a := range p.trades[trade] {
			gain = p.allowed.addProduct(gain, a.Count, prices[a.Thing])
		}
		return p.allowed > 0 && gain.Sign() <= 0
	})
}
