package prices

import (
	"math"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
)

// simplex looks for prices in fractions, from any start. It takes a trade that gains, and moves a price until the
// trade breaks even, while the trades that it has already dealt with stay even. If nothing can move, those trades are a loop.
//
// Its variables are each thing's price, which has a floor, and then each trade's gain, which is at most 0. It holds a
// row only for each price that has been moved, so a good start leaves it nearly nothing to do.
type simplex struct {
	*market
	prices, floors []exact.Rat
	// rows gives each dependent price in terms of the free prices and the gains of the trades that are held even.
	rows      []row
	dependent []int
	// faults holds each variable's fault, or unchecked. The gains that are ignored have no bound.
	faults  []float64
	ignored []bool
	pivots  int
	steps   *budget
}

const unchecked = -1

// row is a sum of variables, in their order.
type row []term

type term struct {
	variable int
	factor   exact.Rat
}

// newSimplex starts from some prices, or from 1 for each. Any positive floors will do, since prices can all be scaled.
func newSimplex(m *market, start []exact.Rat, steps *budget) *simplex {
	if start == nil {
		start = slices.Repeat([]exact.Rat{one}, len(m.things))
	}
	s := &simplex{market: m, prices: start, floors: make([]exact.Rat, len(start)), rows: make([]row, len(start)), steps: steps}
	for thing, price := range start {
		s.floors[thing] = price.Mul(exact.New(1, 16))
	}
	s.faults = slices.Repeat([]float64{unchecked}, len(m.things)+len(m.trades))
	s.ignored = make([]bool, len(s.faults))
	return s
}

// solve returns a loop, or nil once no trade gains at the prices. It decides nothing if the steps run out.
func (s *simplex) solve() (loop Loop, decided bool) {
	for *s.steps > 0 {
		variable := s.worst()
		if variable < 0 {
			return nil, *s.steps > 0
		}
		r := s.rowToLower(variable)
		at := s.choose(r)
		if at >= 0 {
			s.pivot(variable, r, at)
		} else if loop := s.loop(variable, r); *s.steps > 0 {
			return loop, true
		}
	}
	return nil, false
}

// keeping returns a copy that goes on from here with only some of the trades.
func (s *simplex) keeping(loop Loop, except int, steps *budget) *simplex {
	c := *s
	c.steps = steps
	c.prices, c.rows, c.dependent = slices.Clone(s.prices), slices.Clone(s.rows), slices.Clone(s.dependent)
	c.faults, c.ignored, c.pivots = slices.Clone(s.faults), make([]bool, len(s.faults)), 0
	for trade, id := range s.ids {
		c.ignored[len(s.things)+trade] = id == except || !loop.has(id)
	}
	*steps -= budget(len(s.faults) / 2)
	return &c
}

func (s *simplex) isPrice(variable int) bool { return variable < len(s.things) }

// isCareful says that it is time to take the first choice each time, which is Bland's rule and cannot go round in circles.
func (s *simplex) isCareful() bool { return s.pivots > 2*len(s.faults) }

// worst returns the variable that is furthest out of bounds, or -1 if none is.
func (s *simplex) worst() int {
	worst := -1
	*s.steps -= budget(len(s.faults)/16 + 1)
	for variable := range s.faults {
		if s.faults[variable] == 0 || s.ignored[variable] {
			continue
		}
		if s.faults[variable] == unchecked {
			s.faults[variable] = s.fault(variable)
		}
		if s.faults[variable] > 0 && (worst < 0 || !s.isCareful() && s.faults[variable] > s.faults[worst]) {
			worst = variable
		}
	}
	return worst
}

// fault is above 0 exactly if a variable is out of bounds. How far is rough, and only puts the variables in order.
func (s *simplex) fault(variable int) float64 {
	excess := s.excess(variable)
	if excess.Sign() <= 0 {
		return 0
	}
	if s.isPrice(variable) {
		return 2
	}
	var size float64
	for _, a := range s.trades[variable-len(s.things)] {
		size += math.Abs(float64(a.Count.Float() * s.prices[a.Thing].Float()))
	}
	if share := excess.Float() / size; share > 0 {
		return share
	}
	return math.SmallestNonzeroFloat64
}

// excess returns how far a variable is out of bounds.
func (s *simplex) excess(variable int) (sum exact.Rat) {
	if s.isPrice(variable) {
		return s.steps.charge(s.floors[variable].Sub(s.prices[variable]))
	}
	for _, a := range s.trades[variable-len(s.things)] {
		sum = s.steps.addProduct(sum, a.Count, s.prices[a.Thing])
	}
	return sum
}

// rowToLower returns a gain, or the negative of a price, in terms of the variables that can be moved.
func (s *simplex) rowToLower(variable int) (sum row) {
	if s.isPrice(variable) {
		return s.plus(nil, one.Neg(), s.rows[variable])
	}
	for _, a := range s.trades[variable-len(s.things)] {
		price := s.rows[a.Thing]
		if price == nil {
			price = row{{a.Thing, one}}
		}
		sum = s.plus(sum, a.Count, price)
	}
	return sum
}

// plus returns a + factor × b.
func (s *simplex) plus(a row, factor exact.Rat, b row) row {
	sum := make(row, 0, len(a)+len(b))
	*s.steps -= budget(len(a)/4 + 1)
	for _, t := range b {
		for len(a) > 0 && a[0].variable < t.variable {
			sum, a = append(sum, a[0]), a[1:]
		}
		var before exact.Rat
		if len(a) > 0 && a[0].variable == t.variable {
			before, a = a[0].factor, a[1:]
		}
		if after := s.steps.addProduct(before, factor, t.factor); after.Sign() != 0 {
			sum = append(sum, term{t.variable, after})
		}
	}
	return append(sum, a...)
}

// choose returns the place of a term that can lower a row, or -1.
// It favours a price that weighs much in the row and is in few trades, and only then lets go of a trade that is held even.
func (s *simplex) choose(r row) int {
	best, bestScore := -1, 0.0
	for at, t := range r {
		var score float64
		switch {
		case s.ignored[t.variable]:
			return at
		case !s.isPrice(t.variable) && t.factor.Sign() < 0:
			continue
		case !s.isPrice(t.variable):
			score = -1 / t.factor.Float()
		case t.factor.Sign() > 0 && s.prices[t.variable].Cmp(s.floors[t.variable]) <= 0:
			continue
		default:
			score = t.factor.Abs().Float() * s.prices[t.variable].Float() / float64(len(s.tradesOf[t.variable]))
			// A guess that came out as a simple fraction is probably right.
			if num, den, small := s.prices[t.variable].Parts(); small && float64(num)*float64(den) < 1e7 {
				score /= 1e9
			}
		}
		if s.isCareful() {
			return at
		}
		if best < 0 || score > bestScore {
			best, bestScore = at, score
		}
	}
	return best
}

// pivot moves the term at some place of a variable's row until the variable is at its bound, where it is then held.
func (s *simplex) pivot(held int, r row, at int) {
	s.pivots++
	moved, inverse := r[at].variable, one.Quo(r[at].factor).Neg()
	change := s.steps.charge(s.excess(held).Mul(inverse))
	// The row less what it stands for is 0. Scaled so that the moved variable has the factor -1, it replaces that one in any row.
	sign := one
	if !s.isPrice(held) {
		sign = one.Neg()
	}
	swap := s.plus(nil, inverse, s.plus(r, sign, row{{held, one}}))
	if s.isPrice(moved) {
		s.rows[moved], s.dependent = row{{moved, one}}, append(s.dependent, moved)
	}
	*s.steps -= budget(len(s.dependent) / 2)
	for _, thing := range s.dependent {
		place, found := slices.BinarySearchFunc(s.rows[thing], moved, func(t term, moved int) int { return t.variable - moved })
		if found {
			factor := s.rows[thing][place].factor
			s.rows[thing] = s.plus(s.rows[thing], factor, swap)
			s.prices[thing] = s.steps.addProduct(s.prices[thing], factor, change)
			s.recheck(thing)
		}
	}
	if s.isPrice(held) {
		s.rows[held] = nil
		s.dependent = slices.DeleteFunc(s.dependent, func(thing int) bool { return thing == held })
	}
}

// recheck marks what a change of a price may have put out of bounds.
func (s *simplex) recheck(thing int) {
	s.faults[thing] = unchecked
	for _, trade := range s.tradesOf[thing] {
		s.faults[len(s.things)+trade] = unchecked
	}
	*s.steps -= budget(len(s.tradesOf[thing]) / 16)
}

// loop reads a row that cannot be lowered: its gains, taken so many times, add up to prices with positive factors.
func (s *simplex) loop(variable int, r row) (loop Loop) {
	for _, t := range s.plus(r, one.Neg(), row{{variable, one}}) {
		if !s.isPrice(t.variable) {
			loop = append(loop, Use{Trade: s.ids[t.variable-len(s.things)], Times: t.factor.Neg()})
		}
	}
	return loop
}
