package prices

import (
	"math"
	"math/big"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// tableau is the simplex method in floats, for a player who starts with some of every thing and trades it up as far as it
// will go. If there is no end to that, the trades that go on for ever are a loop. If there is, it comes with prices.
//
// Its variables are each trade's times, and then what is left of each thing. Things are measured by their guessed
// prices, and trades by what they then cost. Like the guess, it rounds each product by itself.
type tableau struct {
	*guess
	costs []float64
	// rows has one for each basic variable, and then the objective. A row ends with its value.
	rows [][]float64
	// basic names the variable of each row, and free that of each column.
	basic, free []int
	steps       *budget
}

const (
	// cancelled is how small a difference is, against its terms, when it is taken for 0.
	cancelled = 1e-10
	// cellsInAStep is how many cells take as long to change as a step.
	cellsInAStep = 32
	// maxCells bounds the memory of a tableau.
	maxCells = 1 << 21
)

func (m *market) fitsTableau() bool { return len(m.things)*len(m.trades) <= maxCells }

// newTableau scales all that the trades give by a yield. Below 1, a loop that it finds has a gain that rounding cannot undo.
// Above 1, every trade has such a loss at the prices that it finds.
func newTableau(g *guess, yield float64, steps *budget) *tableau {
	t := &tableau{guess: g, steps: steps, rows: make([][]float64, len(g.things)+1)}
	for i := range t.rows {
		t.rows[i] = make([]float64, len(g.trades)+1)
	}
	for thing := range g.things {
		// Stocks that all differ keep two things from running out at once.
		t.rows[thing][len(g.trades)] = 1 + math.Mod(float64(thing)*math.Phi, 1)
		t.basic = append(t.basic, len(g.trades)+thing)
	}
	objective := t.rows[len(g.things)]
	for j, trade := range g.trades {
		paid, got := g.values(j)
		t.costs, t.free = append(t.costs, max(paid, got)), append(t.free, j)
		for i, a := range trade {
			given := float64(g.counts[j][i]*g.prices[a.Thing]) / t.costs[j]
			if given > 0 {
				given *= yield
			}
			t.rows[a.Thing][j] = -given
			objective[j] += t.rows[a.Thing][j]
		}
	}
	*steps -= t.size()
	return t
}

// size is the steps that it takes to change every cell.
func (t *tableau) size() budget { return budget(len(t.rows)*len(t.rows[0])/cellsInAStep + 1) }

// solve returns each trade's times in a loop, or nil once it has found prices or run out of steps.
func (t *tableau) solve() (times []float64) {
	for *t.steps > 0 {
		column := t.steepest(t.rows[len(t.basic)], -1)
		if column < 0 {
			return nil
		}
		if row := t.firstToRunOut(column); row >= 0 {
			t.pivot(row, column)
			continue
		}
		all := make([]float64, len(t.basic)+len(t.free))
		all[t.free[column]] = 1
		for row, variable := range t.basic {
			all[variable] = -t.rows[row][column]
		}
		for j, cost := range t.costs {
			times = append(times, all[j]/cost)
		}
		return times
	}
	return nil
}

// steepest returns the column whose cell in a row has a sign, and is largest against the rest of its column; or -1.
func (t *tableau) steepest(row []float64, sign float64) int {
	var columns []int
	for column := range t.free {
		if row[column]*sign > 0 {
			columns = append(columns, column)
		}
	}
	lengths := slices.Repeat([]float64{1}, len(columns))
	for _, other := range t.rows[:len(t.basic)] {
		for i, column := range columns {
			lengths[i] += float64(other[column] * other[column])
		}
	}
	*t.steps -= budget(len(columns)*len(t.basic)/cellsInAStep + 1)
	best, bestSlope := -1, 0.0
	for i, column := range columns {
		if slope := row[column] * row[column] / lengths[i]; slope > bestSlope {
			best, bestSlope = column, slope
		}
	}
	return best
}

// firstToRunOut returns the row whose variable first falls to 0 as that of a column grows, or -1.
func (t *tableau) firstToRunOut(column int) int {
	first, least := -1, math.Inf(1)
	for i, row := range t.rows[:len(t.basic)] {
		if room := max(row[len(t.free)], 0) / row[column]; row[column] > 0 && room < least {
			first, least = i, room
		}
	}
	return first
}

// pivot has the variables of a row and a column change places.
func (t *tableau) pivot(at, column int) {
	lead, inverse := t.rows[at], 1/t.rows[at][column]
	var filled []int
	lead[column] = 1
	for j := range lead {
		if lead[j] != 0 {
			lead[j] *= inverse
			filled = append(filled, j)
		}
	}
	for i, row := range t.rows {
		factor := row[column]
		if i == at || factor == 0 {
			continue
		}
		row[column] = 0
		for _, j := range filled {
			change := float64(factor * lead[j])
			row[j] -= change
			if math.Abs(row[j]) < cancelled*math.Abs(change) {
				row[j] = 0
			}
		}
		*t.steps -= budget(len(filled)/cellsInAStep + 1)
	}
	t.basic[at], t.free[column] = t.free[column], t.basic[at]
}

// without returns a copy in which a trade is forbidden.
func (t *tableau) without(id int) *tableau {
	c := *t
	c.rows, c.basic, c.free = lists.Map(t.rows, slices.Clone), slices.Clone(t.basic), slices.Clone(t.free)
	*t.steps -= t.size()
	c.forbid(id)
	return &c
}

// forbid stops the making of a trade, by the search's number of it, for good.
func (t *tableau) forbid(id int) {
	trade := slices.Index(t.ids, id)
	for at := slices.Index(t.basic, trade); at >= 0 && t.basic[at] == trade && *t.steps > 0; {
		column := t.steepest(t.rows[at], 1)
		if column < 0 || t.firstToRunOut(column) < 0 {
			return
		}
		t.pivot(t.firstToRunOut(column), column)
	}
	if column := slices.Index(t.free, trade); column >= 0 {
		for _, row := range t.rows {
			row[column] = 0
		}
	}
}

// wholePrices returns the prices that solve has found, by the search's numbers of the things.
func (t *tableau) wholePrices() map[int]exact.Rat {
	prices := slices.Clone(t.prices)
	for column, variable := range t.free {
		if thing := variable - len(t.trades); thing >= 0 {
			prices[thing] *= 1 + t.rows[len(t.basic)][column]
		}
	}
	whole, least := map[int]exact.Rat{}, slices.Min(prices)
	for thing, id := range t.things {
		whole[id] = nearestWhole(prices[thing] / least * 1e9)
	}
	return whole
}

// nearestWhole rounds a float. It gives 1 for what is not a number above 0, so that a price or a count is never absurd.
func nearestWhole(x float64) exact.Rat {
	if x >= 1 && x < math.Inf(1) {
		return exact.FromBig(new(big.Rat).SetFloat64(math.Round(x)))
	}
	return one
}
