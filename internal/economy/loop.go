package economy

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/economy/prices"
)

// Loop is a mix of exchanges that ends with more of something and no less of anything.
type Loop struct {
	// Steps starts by spending what is gained, where it can, and makes things before it uses them.
	Steps []Step
	// Gains is what is left after one round, the likeliest money first.
	Gains []Amount
	// Spent is how much of the first gain is paid on the way.
	Spent exact.Rat
	// Unproven counts the steps that the search had no time to show to be needed.
	Unproven int
}

// Step is so many times of an exchange.
type Step struct {
	*Exchange
	Times exact.Rat
}

// Loops returns loops that share no exchange. The other exchanges are proven to make
// none, except for the undecided ones, of which the likeliest to be in a loop come first.
func (e *Economy) Loops() (loops []Loop, undecided []*Exchange) {
	repeatable := lists.Filter(e.Exchanges, func(x *Exchange) bool { return x.Pay != nil && !x.Limited })
	ranks := e.moneyRanks()
	trades := lists.Map(repeatable, func(x *Exchange) prices.Trade {
		return lists.Map(x.changes(), func(a Amount) prices.Amount { return prices.Amount(a) })
	})
	verdict := prices.Search(trades, func(thing int) int { return ranks[thing] }, prices.Steps)
	for _, found := range verdict.Loops {
		steps := lists.Map(found, func(use prices.Use) Step { return Step{repeatable[use.Trade], use.Times} })
		loop := newLoop(steps, ranks)
		loop.Unproven = lists.Count(found, func(use prices.Use) bool { return use.Unproven })
		loops = append(loops, loop)
	}
	return loops, lists.Map(verdict.Undecided, func(trade int) *Exchange { return repeatable[trade] })
}

// moneyRanks says how likely each thing is to be money: above all if the project file names it, and then by its exchanges.
// Names settle ties, so that the order of the rows does not.
func (e *Economy) moneyRanks() []int {
	ranks := make([]int, len(e.things))
	for _, thing := range e.free {
		ranks[thing]++
	}
	for _, x := range e.Exchanges {
		for _, p := range slices.Concat(x.Pay, x.Get) {
			ranks[p.Thing]++
			if p.ThingCell.Column == nil {
				ranks[p.Thing] += len(e.Exchanges)
			}
		}
	}
	things := lists.UpTo(len(ranks))
	slices.SortFunc(things, func(a, b int) int {
		if ranks[a] != ranks[b] {
			return ranks[a] - ranks[b]
		}
		return strings.Compare(e.ID(b), e.ID(a))
	})
	for rank, thing := range things {
		ranks[thing] = rank
	}
	return ranks
}

func newLoop(steps []Step, ranks []int) Loop {
	makeWhole(steps)
	var net tally
	for _, step := range steps {
		net.addExchange(step.Exchange, step.Times)
	}
	loop := Loop{Gains: net.changes()}
	slices.SortStableFunc(loop.Gains, func(a, b Amount) int { return ranks[b.Thing] - ranks[a.Thing] })
	for _, step := range steps {
		for _, p := range step.Pay {
			if p.Thing == loop.Gains[0].Thing {
				loop.Spent = loop.Spent.Add(p.Count.Mul(step.Times))
			}
		}
	}
	loop.Steps = inOrder(steps, loop.Gains[0].Thing)
	return loop
}

// maxTimes is the most times of a step that is worth following in whole numbers.
var maxTimes = exact.Int(1_000_000_000_000)

// makeWhole scales the steps to the smallest whole numbers. If those are huge, it makes the rarest step once instead.
func makeWhole(steps []Step) {
	rarest := slices.MinFunc(steps, byTimes).Times
	for i := range steps {
		steps[i].Times = steps[i].Times.Quo(rarest)
	}
	scale, most := one, slices.MaxFunc(steps, byTimes).Times
	for _, step := range steps {
		scale = scale.Mul(exact.FromBig(new(big.Rat).SetInt(step.Times.Mul(scale).Big().Denom())))
		if most.Mul(scale).Cmp(maxTimes) > 0 {
			return
		}
	}
	for i := range steps {
		steps[i].Times = steps[i].Times.Mul(scale)
	}
}

func byTimes(a, b Step) int { return a.Times.Cmp(b.Times) }

// inOrder puts each step after those that supply it, as far as a cycle allows. The player starts with the money.
func inOrder(steps []Step, money int) (ordered []Step) {
	// toCome counts the steps that have yet to supply each thing, and had holds the things that one has supplied.
	toCome, had := map[int]int{}, map[int]bool{money: true}
	for _, step := range steps {
		for _, thing := range step.gives() {
			toCome[thing]++
		}
	}
	supplied := func(step Step) bool {
		return lists.All(step.Pay, func(p Part) bool { return p.Thing == money || toCome[p.Thing] == 0 })
	}
	// Where steps supply one another, one goes first that has some of each cost. Selling can wait.
	makes := func(step Step) bool { return !slices.Equal(step.gives(), []int{money}) }
	canStart := func(step Step) bool {
		return makes(step) && lists.All(step.Pay, func(p Part) bool { return had[p.Thing] })
	}
	for len(steps) > 0 {
		next := slices.IndexFunc(steps, supplied)
		if next < 0 {
			next = slices.IndexFunc(steps, canStart)
		}
		if next < 0 {
			next = max(0, slices.IndexFunc(steps, makes))
		}
		for _, thing := range steps[next].gives() {
			toCome[thing]--
			had[thing] = true
		}
		ordered = append(ordered, steps[next])
		steps = slices.Delete(steps, next, next+1)
	}
	return ordered
}

// Gives reports whether an exchange can give a thing.
func (x *Exchange) Gives(thing int) bool { return slices.Contains(x.gives(), thing) }

// Rates sums up what one time of each step changes, whatever their order. A baseline holds it.
func (e *Economy) Rates(l *Loop) string {
	steps := lists.Map(l.Steps, func(step Step) string {
		changes := lists.Map(step.changes(), func(a Amount) string { return fmt.Sprintf("%q %s", e.ID(a.Thing), a.Count) })
		slices.Sort(changes)
		return strings.Join(changes, " ")
	})
	slices.Sort(steps)
	sum := sha256.Sum256([]byte(strings.Join(steps, "\n")))
	return hex.EncodeToString(sum[:8])
}

// changes returns all that one time of an exchange changes.
func (x *Exchange) changes() []Amount {
	var net tally
	net.addExchange(x, one)
	return net.changes()
}

// gives returns the things that an exchange can give.
func (x *Exchange) gives() []int {
	var got tally
	got.addParts(x.Get, one)
	return lists.Map(got.amounts, func(a Amount) int { return a.Thing })
}

// Yield returns what a step's boxes win on average, of the things that the loop pays or gains.
func (l *Loop) Yield(step Step) []Amount {
	var won tally
	won.addParts(lists.Filter(step.Get, func(p Part) bool { return p.Box.Table != nil }), step.Times)
	paid := map[int]bool{l.Gains[0].Thing: true}
	for _, other := range l.Steps {
		for _, p := range other.Pay {
			paid[p.Thing] = true
		}
	}
	return lists.Filter(won.amounts, func(a Amount) bool { return paid[a.Thing] })
}

// SayGains words what a loop gains. A box's many small wins are only counted.
func (e *Economy) SayGains(l *Loop) message.Text {
	if others := len(l.Gains) - 1; others > 3 {
		return message.New("{gain} and {count:grouped} other things", e.Say(l.Gains[0]), others)
	}
	return message.New("{gains:and}", lists.Map(l.Gains, e.Say))
}

// Tell words one step of a loop as something to do.
func (e *Economy) Tell(l *Loop, step Step) message.Text {
	say := func(p Part) message.Text { return e.SayPart(p, step.Times) }
	paid, got, yield := lists.Map(step.Pay, say), lists.Map(step.Get, say), lists.Map(l.Yield(step), e.Say)
	isMoney := func(parts []Part) bool { return len(parts) == 1 && parts[0].Thing == l.Gains[0].Thing }
	switch {
	case l.Spent.Sign() > 0 && isMoney(step.Pay) && !isMoney(step.Get):
		return message.New("buy {got:and} for {paid:and}{?, which wins {yield:and} on average}", got, paid, yield)
	case l.Spent.Sign() > 0 && isMoney(step.Get) && !isMoney(step.Pay):
		return message.New("sell {paid:and} for {got:and}", paid, got)
	}
	return message.New("turn {paid:and} into {got:and}{?, which wins {yield:and} on average}", paid, got, yield)
}

// Resale returns what gives the mean amount of an exchange's one cost that its gets bring back,
// if each is sold at the best rate of any repeatable exchange that trades it alone for that thing.
func (e *Economy) Resale() func(x *Exchange) (Amount, bool) {
	rates := map[[2]int]exact.Rat{}
	for _, x := range e.Exchanges {
		for _, got := range x.Get {
			if len(x.Pay) != 1 || x.Limited || got.Box.Table != nil {
				continue
			}
			if pair, rate := [2]int{x.Pay[0].Thing, got.Thing}, got.Count.Quo(x.Pay[0].Count); rate.Cmp(rates[pair]) > 0 {
				rates[pair] = rate
			}
		}
	}
	return func(x *Exchange) (Amount, bool) {
		if len(x.Pay) != 1 {
			return Amount{}, false
		}
		var got tally
		got.addParts(x.Get, one)
		back := Amount{Thing: x.Pay[0].Thing}
		for _, a := range got.amounts {
			rate := one
			if a.Thing != back.Thing {
				rate = rates[[2]int{a.Thing, back.Thing}]
			}
			back.Count = back.Count.Add(a.Count.Mul(rate))
		}
		return back, true
	}
}
