package prices

import (
	"math"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// A tangle is a loop of so many trades that supply one another that the simplex's fractions grow too long.
// The guess or a tableau gives it in whole numbers, which are confirmed exactly.

const (
	// tangleRounds is how long smaller loops are looked for first.
	tangleRounds = 512
	// slight is the least gain or loss, as a share of what changes hands, that a tableau is trusted to see.
	slight = 1e-7
)

// tableauSteps is what a tableau may spend: little early on, when the market may yet prove sound, and more as a last resort.
func (s *search) tableauSteps(rounds int, givenUp bool) budget {
	switch {
	case givenUp:
		return s.steps / 2
	case rounds == tangleRounds:
		return s.steps / 12
	}
	return 0
}

// tryTangle keeps the loop that a guess has come to rest on, or else one that a tableau finds within some steps.
func (s *search) tryTangle(g *guess, steps budget) {
	loop := g.mix(&s.steps)
	s.steps -= steps
	// The larger gain is tried first, since rounding harms it less.
	for _, yield := range []float64{0.999, 1 - slight} {
		if loop == nil && steps > 0 && g.fitsTableau() {
			loop = s.confirm(g.market, newTableau(g, yield, &steps).solve())
		}
	}
	s.steps += steps
	if loop != nil {
		s.keepTangle(g, loop)
	}
}

// confirm rounds the times of some trades to the smallest whole numbers that it finds to gain, or returns nil.
func (s *search) confirm(m *market, times []float64) Loop {
	used := lists.Filter(times, func(n float64) bool { return n > 0 })
	if used == nil {
		return nil
	}
	rarest := slices.Min(used)
	for scale := 1.0; scale < 1000/slight; scale *= 100 {
		whole := lists.Map(times, func(n float64) exact.Rat {
			if n <= 0 {
				return exact.Rat{}
			}
			return nearestWhole(n / rarest * scale)
		})
		if loop := m.loopOf(whole, &s.steps); loop != nil {
			return loop
		}
	}
	return nil
}

// loopOf returns the mix that makes each trade so many times, or nil unless exact arithmetic shows that it gains.
func (m *market) loopOf(times []exact.Rat, steps *budget) (loop Loop) {
	totals := make([]exact.Rat, len(m.things))
	for trade, count := range times {
		if count.Sign() == 0 {
			continue
		}
		loop = append(loop, Use{Trade: m.ids[trade], Times: count})
		for _, a := range m.trades[trade] {
			totals[a.Thing] = steps.addProduct(totals[a.Thing], a.Count, count)
		}
	}
	signs := lists.Map(totals, exact.Rat.Sign)
	if *steps <= 0 || slices.Min(signs) < 0 || slices.Max(signs) == 0 {
		return nil
	}
	return loop
}

// mix returns a loop if the guess has come to rest on one. Each price is then pushed as hard up as down, so making
// each trade in proportion to its gain ends with more of every thing.
func (g *guess) mix(steps *budget) (loop Loop) {
	g.weigh()
	times := make([]float64, len(g.trades))
	for trade, gain := range g.gains {
		paid, _ := g.values(trade)
		times[trade] = max(0, gain+g.margin) / paid
	}
	most := slices.Max(times)
	if most == 0 || math.IsInf(most, 0) || math.IsNaN(most) {
		return nil
	}
	// The roundest numbers that still gain are the easiest to follow.
	for _, scale := range []float64{1e12, 1e9, 1e6, 1e4} {
		whole := lists.Map(times, func(share float64) float64 { return math.Round(share / most * scale) })
		g.ration(whole, steps)
		rounded := g.loopOf(lists.Map(whole, func(n float64) exact.Rat { return exact.Int(int64(n)) }), steps)
		if rounded == nil {
			break
		}
		loop = rounded
	}
	return loop
}

// ration cuts the whole times of each trade that takes more of something than the mix makes. The rare trades need
// that, since the guess knows their shares least well.
func (g *guess) ration(times []float64, steps *budget) {
	made, taken := make([]float64, len(g.things)), make([]float64, len(g.things))
	for pass, cut := 0, true; cut && pass < 4*firstRounds; pass++ {
		*steps -= g.cost()
		clear(made)
		clear(taken)
		for j, trade := range g.trades {
			for i, a := range trade {
				made[a.Thing] += float64(max(0, g.counts[j][i]) * times[j])
				taken[a.Thing] += float64(max(0, -g.counts[j][i]) * times[j])
			}
		}
		cut = false
		for j, trade := range g.trades {
			share := 1.0
			for i, a := range trade {
				if g.counts[j][i] < 0 && made[a.Thing] < taken[a.Thing] {
					// A cut that is a little too deep need not be made again when the suppliers are cut.
					share = min(share, 0.999*made[a.Thing]/taken[a.Thing])
				}
			}
			cut = cut || share < 1 && times[j] > 0
			times[j] = math.Floor(times[j] * share)
		}
	}
}
