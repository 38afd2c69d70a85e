package prices

import (
	"math"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// A tangle is a loop of so many trades that supply one another that the simplex's fractions grow too long.
// The guess gives it in whole numbers, which are confirmed exactly. Only the guess says that a trade cannot be left out.

// tangleRounds is how long smaller loops are looked for first, and how long a tangle without some trades is.
const tangleRounds = 512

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
		var rounded Loop
		totals := make([]exact.Rat, len(g.things))
		whole := lists.Map(times, func(share float64) float64 { return math.Round(share / most * scale) })
		g.ration(whole, steps)
		for trade := range whole {
			count := exact.Int(int64(whole[trade]))
			if count.Sign() == 0 {
				continue
			}
			rounded = append(rounded, Use{g.ids[trade], count})
			for _, a := range g.trades[trade] {
				totals[a.Thing] = steps.addProduct(totals[a.Thing], a.Count, count)
			}
		}
		signs := lists.Map(totals, exact.Rat.Sign)
		if *steps <= 0 || slices.Min(signs) < 0 || slices.Max(signs) == 0 {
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

// keepTangle leaves out of a guess's loop the trades that gain least, as far as a third of the steps allow, and keeps the rest.
func (s *search) keepTangle(g *guess, loop Loop) {
	needed := map[int]bool{}
	for batch, spare := len(loop)/4+1, s.steps/3*2; s.steps > spare; {
		optional := lists.Filter(g.suspects(), func(trade int) bool { return loop.has(trade) && !needed[trade] })
		if optional == nil {
			break
		}
		left := lists.Map(optional[max(0, len(optional)-batch):], func(trade int) Use { return Use{Trade: trade} })
		next, smaller := s.guessAmong(g, without(loop.trades(), left))
		switch {
		case smaller != nil:
			g, loop = next, smaller
		case batch > 1:
			batch /= 2
		default:
			needed[left[0].Trade] = true
		}
	}
	found := len(s.Loops)
	s.findAmong(loop.trades(), Steps/32)
	if len(s.Loops) == found {
		s.Loops = append(s.Loops, loop)
	}
}

// guessAmong goes on from a guess with only some trades, and returns a loop among them if it soon finds one.
func (s *search) guessAmong(from *guess, trades []int) (*guess, Loop) {
	for _, knot := range s.knots(trades) {
		g := from.carriedTo(s.market(knot))
		g.margin = 0
		for rounds := firstRounds; rounds <= tangleRounds && !g.improve(rounds, &s.steps); rounds *= 2 {
			if loop := g.mix(&s.steps); loop != nil {
				return g, loop
			}
		}
	}
	return nil, nil
}
