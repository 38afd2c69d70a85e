package table

import (
	"math/bits"
	"math/rand/v2"
)

// alias picks one of n weights in constant time, by Walker's alias method in
// whole numbers. There are n columns, each total high. A column belongs to its
// own weight below its cut, and to one other weight from there up, so that
// weight w owns exactly w × n of the n × total cells.
//
// Replays depend on every detail here: the order in which columns are filled,
// and how numbers from the source become a cell.
type alias struct {
	columns []column
	total   uint64
	// narrow says that n × total fits in 64 bits, so one number picks the cell.
	narrow bool
	// surplus is 2^64 mod (n × total): the numbers that are drawn again.
	surplus uint64
}

type column struct {
	cut   uint64
	other int
}

// newAlias takes positive weights whose sum fits in 64 bits.
func newAlias(weights []uint64) alias {
	// In lowest terms, weights that are in proportion draw alike.
	var divisor uint64
	for _, weight := range weights {
		divisor = gcd(divisor, weight)
	}
	n := uint64(len(weights))
	a := alias{columns: make([]column, n)}
	left := make([]wide, n)
	for i, weight := range weights {
		a.total += weight / divisor
		left[i] = product(weight/divisor, n)
	}
	if cells := product(n, a.total); cells.high == 0 {
		a.narrow, a.surplus = true, -cells.low%cells.low
	}
	a.fill(left)
	return a
}

// fill shares out the cells that each weight has left.
func (a *alias) fill(left []wide) {
	var short, tall []int
	for i := range left {
		a.columns[i] = column{a.total, i}
		if left[i].below(a.total) {
			short = append(short, i)
		} else {
			tall = append(tall, i)
		}
	}
	// The cells add up exactly, so while a column is short another is tall.
	for len(short) > 0 {
		s, t := short[len(short)-1], tall[len(tall)-1]
		short = short[:len(short)-1]
		a.columns[s] = column{left[s].low, t}
		left[t] = left[t].minus(a.total - left[s].low)
		if left[t].below(a.total) {
			short, tall = append(short, t), tall[:len(tall)-1]
		}
	}
}

// pick returns a weight's position. A lone weight takes nothing from the source.
func (a *alias) pick(src rand.Source) int {
	n := uint64(len(a.columns))
	var at, height uint64
	switch {
	case n == 1:
		return 0
	case a.narrow:
		// These are the two digits of one pick below n × total.
		for again := true; again; {
			var rest uint64
			at, rest = bits.Mul64(src.Uint64(), n)
			height, rest = bits.Mul64(rest, a.total)
			again = rest < a.surplus
		}
	default:
		at = uniform(src, n)
		height = uniform(src, a.total)
	}
	// A branch here would be mispredicted half the time.
	c := a.columns[at]
	_, own := bits.Sub64(height, c.cut, 0)
	return c.other ^ (c.other^int(at))&-int(own)
}
