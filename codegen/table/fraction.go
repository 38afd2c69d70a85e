package table

import (
	"cmp"
	"math/big"
	"math/bits"
	"strconv"
)

// fraction is in lowest terms, so == compares values. It keeps its denominator
// less one, so that its zero value is 0.
type fraction struct{ num, denLess1 int64 }

// reduce needs den > 0.
func reduce(num, den int64) fraction {
	divisor := int64(gcd(magnitude(num), uint64(den)))
	return fraction{num / divisor, den/divisor - 1}
}

func (f fraction) parts() (num, den int64) { return f.num, f.denLess1 + 1 }

func (f fraction) rat() *big.Rat { return big.NewRat(f.parts()) }

func (f fraction) float() float64 {
	// Below 2^53 both parts are exact as floats, and division rounds once.
	if num, den := f.parts(); magnitude(num) < 1<<53 && den < 1<<53 {
		return float64(num) / float64(den)
	}
	nearest, _ := f.rat().Float64()
	return nearest
}

func (f fraction) compare(g fraction) int {
	if (f.num < 0) != (g.num < 0) {
		return cmp.Compare(f.num, g.num)
	}
	left := product(magnitude(f.num), uint64(g.denLess1+1))
	right := product(magnitude(g.num), uint64(f.denLess1+1))
	if f.num < 0 {
		return right.compare(left)
	}
	return left.compare(right)
}

func (f fraction) text() string {
	text := strconv.FormatInt(f.num, 10)
	if f.denLess1 > 0 {
		text += "/" + strconv.FormatInt(f.denLess1+1, 10)
	}
	return text
}

// parseFraction reads a decimal or a fraction whose parts fit in 64 bits.
func parseFraction(text string) (fraction, bool) {
	r, ok := new(big.Rat).SetString(text)
	if !ok || !r.Num().IsInt64() || !r.Denom().IsInt64() {
		return fraction{}, false
	}
	return reduce(r.Num().Int64(), r.Denom().Int64()), true
}

func magnitude(n int64) uint64 {
	if n < 0 {
		return -uint64(n)
	}
	return uint64(n)
}

func gcd(a, b uint64) uint64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// wide is an unsigned number of 128 bits.
type wide struct{ high, low uint64 }

func product(a, b uint64) wide {
	high, low := bits.Mul64(a, b)
	return wide{high, low}
}

func (w wide) plus(v wide) wide {
	low, carry := bits.Add64(w.low, v.low, 0)
	return wide{w.high + v.high + carry, low}
}

func (w wide) minus(n uint64) wide {
	low, borrow := bits.Sub64(w.low, n, 0)
	return wide{w.high - borrow, low}
}

func (w wide) below(n uint64) bool { return w.high == 0 && w.low < n }

func (w wide) compare(v wide) int {
	return cmp.Or(cmp.Compare(w.high, v.high), cmp.Compare(w.low, v.low))
}
