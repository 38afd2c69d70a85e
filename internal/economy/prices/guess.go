package prices

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// guess is prices in floats, improved by gradient descent with momentum on the squares of the trades' relative gains.
// Where there are prices, it tends to them. Where there are none, the trades that go on gaining make up loops.
//
// It rounds each product by itself, and uses no logarithm, so that every machine reports the same loops.
type guess struct {
	*market
	counts [][]float64
	prices []float64
	// speeds holds each price's last relative change, and pushes and weights are the sums that give the next.
	speeds, pushes, weights []float64
	// gains holds each trade's gain as a share of what changes hands, and worst the largest.
	gains []float64
	worst float64
	// margin is how much each trade is asked to lose. That keeps the others clear of those that can only break even.
	margin float64
	// run counts the rounds since the momentum was last dropped.
	run int
}

const (
	firstMargin = 1.0 / 256
	// A gain below noise may be rounding alone.
	noise = 1e-13
	// No price passes widest or its inverse, so that no sum overflows.
	widest = 1e200
)

func newGuess(m *market) *guess {
	things := len(m.things)
	g := &guess{
		market: m, prices: slices.Repeat([]float64{1}, things), gains: make([]float64, len(m.trades)), margin: firstMargin,
		speeds: make([]float64, things), pushes: make([]float64, things), weights: make([]float64, things),
	}
	for _, trade := range m.trades {
		g.counts = append(g.counts, lists.Map(trade, func(a Amount) float64 { return min(max(a.Count.Abs().Float(), 1e-50), 1e50) }))
		for i, a := range trade {
			g.counts[len(g.counts)-1][i] *= float64(a.Count.Sign())
		}
	}
	return g
}

// carriedTo returns a guess for some of the trades, which starts from these prices.
func (g *guess) carriedTo(m *market) *guess {
	known := map[int]float64{}
	for thing, id := range g.things {
		known[id] = g.prices[thing]
	}
	next := newGuess(m)
	next.prices = lists.Map(m.things, func(id int) float64 { return known[id] })
	return next
}

// cost is the steps of one round.
func (g *guess) cost() (steps budget) {
	for _, counts := range g.counts {
		steps += budget(len(counts))
	}
	return steps/4 + 1
}

// improve works for some rounds, and reports whether no trade gains by more than rounding can explain.
func (g *guess) improve(rounds int, steps *budget) (settled bool) {
	for cost := g.cost(); rounds > 0 && *steps > 0; rounds-- {
		*steps -= cost
		g.weigh()
		if g.worst < -g.margin/4 || g.worst < noise && g.margin == 0 {
			return true
		}
		if largest := g.move(); largest < g.margin/64 {
			g.margin /= 32
		}
		if g.margin < 100*noise {
			g.margin = 0
		}
	}
	return false
}

// lowered lowers what each trade gives to what it costs, going up and down the list. It returns the prices if that soon
// settles, as it does for chains of recipes, along which improve is slowest.
func (g *guess) lowered(steps *budget) []exact.Rat {
	for sweep := range firstRounds {
		*steps -= g.cost()
		g.worst = 0
		for j := range g.trades {
			if sweep%2 == 1 {
				j = len(g.trades) - 1 - j
			}
			paid, got := g.values(j)
			if got <= paid {
				continue
			}
			g.worst = max(g.worst, (got-paid)/got)
			for i, a := range g.trades[j] {
				if g.counts[j][i] > 0 {
					g.prices[a.Thing] = max(g.prices[a.Thing]*(paid/got), 1/widest)
				}
			}
		}
		if g.worst < noise {
			return g.fractions()
		}
	}
	return nil
}

// values returns what a trade takes and gives, at the prices.
func (g *guess) values(trade int) (paid, got float64) {
	counts := g.counts[trade]
	for i, a := range g.trades[trade] {
		if value := float64(counts[i] * g.prices[a.Thing]); value < 0 {
			paid -= value
		} else {
			got += value
		}
	}
	return paid, got
}

// weigh works out each trade's gain, and how hard it pushes each of its prices: by that thing's share of its side.
func (g *guess) weigh() {
	clear(g.pushes)
	clear(g.weights)
	g.worst = -2
	for j, trade := range g.trades {
		paid, got := g.values(j)
		counts := g.counts[j]
		g.gains[j] = 2 * (got - paid) / (got + paid)
		g.worst = max(g.worst, g.gains[j])
		excess, perPaid, perGot := max(0, g.gains[j]+g.margin), 1/paid, 1/got
		for i := range trade {
			thing, per := trade[i].Thing, perGot
			if counts[i] < 0 {
				per = perPaid
			}
			share := float64(counts[i] * g.prices[thing] * per)
			g.pushes[thing] -= float64(share * excess)
			g.weights[thing] += math.Abs(share)
		}
	}
}

// move changes the prices, and returns the largest relative change that the trades asked for.
func (g *guess) move() (largest float64) {
	var along float64
	for thing, push := range g.pushes {
		along += float64(push * g.speeds[thing])
	}
	g.run++
	if along < 0 {
		g.run = 0
	}
	momentum := float64(g.run) / float64(g.run+3)
	for thing, push := range g.pushes {
		step := push / (2*g.weights[thing] + 1e-300)
		largest = max(largest, math.Abs(step))
		g.speeds[thing] = float64(momentum*g.speeds[thing]) + step
		change := min(max(float64(momentum*g.speeds[thing])+step, -1), 1)
		g.prices[thing] = min(max(g.prices[thing]*(2+change)/(2-change), 1/widest), widest)
	}
	return largest
}

// suspects returns the trades that gain, or nearly, by the search's numbers and with the most gainful first.
func (g *guess) suspects() []int {
	var trades []int
	for trade, gain := range g.gains {
		if gain > -g.margin {
			trades = append(trades, trade)
		}
	}
	slices.SortStableFunc(trades, func(a, b int) int { return cmp.Compare(g.gains[b], g.gains[a]) })
	return lists.Map(trades, func(trade int) int { return g.ids[trade] })
}

// fractions returns simple fractions near the prices, in terms of the most traded thing.
// Where trades can only break even, the true prices are often the simplest ones.
func (g *guess) fractions() []exact.Rat {
	most := 0
	for thing, trades := range g.tradesOf {
		if len(trades) > len(g.tradesOf[most]) {
			most = thing
		}
	}
	// Rounding may use up some of what every trade loses. Where one still gains, the prices are further out than its gain.
	tolerance := max(min(max(-g.worst/4, 100*g.worst), 1e-3), 100*noise)
	return lists.Map(g.prices, func(price float64) exact.Rat {
		return simplest(min(max(price/g.prices[most], 1/widest), widest), tolerance)
	})
}

// simplest returns the first convergent of a positive number's continued fraction that is within a relative tolerance.
func simplest(x, tolerance float64) exact.Rat {
	num, den, lastNum, lastDen := 1.0, 0.0, 0.0, 1.0
	for rest := x; ; {
		whole := math.Floor(rest)
		num, den, lastNum, lastDen = float64(whole*num)+lastNum, float64(whole*den)+lastDen, num, den
		if max(num, den) > 1<<53 {
			return exact.FromBig(new(big.Rat).SetFloat64(x))
		}
		if math.Abs(num/den-x) <= tolerance*x {
			return exact.New(int64(num), int64(den))
		}
		rest = 1 / (rest - whole)
	}
}
