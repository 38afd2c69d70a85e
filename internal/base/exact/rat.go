// Package exact is arithmetic on fractions that never rounds. It works in 64
// bits until a result would overflow, and in math/big from there.
package exact

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
)

// Rat is an immutable fraction in lowest terms. Its zero value is 0.
type Rat struct {
	num int64
	// den is the denominator less one, so that the zero value is 0/1.
	den int64
	// wide is set only when the fraction does not fit in num and den.
	wide *big.Rat
}

// Int returns n as a fraction.
func Int(n int64) Rat {
	if n == math.MinInt64 {
		return Rat{wide: new(big.Rat).SetInt64(n)}
	}
	return Rat{num: n}
}

// Uint returns n as a fraction.
func Uint(n uint64) Rat {
	if n > math.MaxInt64 {
		return Rat{wide: new(big.Rat).SetUint64(n)}
	}
	return Rat{num: int64(n)}
}

// New returns num/den. The denominator must not be zero.
func New(num, den int64) Rat {
	if den == 1 {
		return Int(num)
	}
	if den <= 0 || num == math.MinInt64 {
		return FromBig(big.NewRat(num, den))
	}
	divisor := int64(GCD(magnitude(num), uint64(den)))
	return Rat{num: num / divisor, den: den/divisor - 1}
}

// Reduced returns num/den, which the caller knows to be in lowest terms with den > 0.
func Reduced(num, den int64) Rat {
	if num == math.MinInt64 {
		return New(num, den)
	}
	return Rat{num: num, den: den - 1}
}

// FromBig returns r, which must not be changed afterwards.
func FromBig(r *big.Rat) Rat {
	if r.Num().IsInt64() && r.Denom().IsInt64() && r.Num().Int64() != math.MinInt64 {
		return Rat{num: r.Num().Int64(), den: r.Denom().Int64() - 1}
	}
	return Rat{wide: r}
}

// Big returns the fraction as a big.Rat, which must not be changed.
func (r Rat) Big() *big.Rat {
	if r.wide != nil {
		return r.wide
	}
	return big.NewRat(r.num, r.den+1)
}

// Parts returns the numerator and denominator, if both fit in 64 bits.
func (r Rat) Parts() (num, den int64, ok bool) { return r.num, r.den + 1, r.wide == nil }

// Int64 returns the fraction as an integer, if it is one that fits.
func (r Rat) Int64() (int64, bool) {
	if r.wide != nil {
		return r.wide.Num().Int64(), r.wide.IsInt() && r.wide.Num().IsInt64()
	}
	return r.num, r.den == 0
}

// IsInt reports whether the fraction is a whole number.
func (r Rat) IsInt() bool {
	if r.wide != nil {
		return r.wide.IsInt()
	}
	return r.den == 0
}

// Float returns the nearest float64.
func (r Rat) Float() float64 {
	if r.wide == nil && magnitude(r.num) < 1<<53 && r.den < 1<<53 {
		return float64(r.num) / float64(r.den+1)
	}
	f, _ := r.Big().Float64()
	return f
}

// Sign returns -1, 0 or 1.
func (r Rat) Sign() int {
	if r.wide != nil {
		return r.wide.Sign()
	}
	return cmp.Compare(r.num, 0)
}

// Cmp returns -1, 0 or 1 as r is below, equal to or above s.
func (r Rat) Cmp(s Rat) int {
	if r.wide == nil && s.wide == nil {
		if r.den == s.den {
			return cmp.Compare(r.num, s.num)
		}
		left, leftFits := product(r.num, s.den+1)
		right, rightFits := product(s.num, r.den+1)
		if leftFits && rightFits {
			return cmp.Compare(left, right)
		}
	}
	return r.Big().Cmp(s.Big())
}

// Neg returns -r.
func (r Rat) Neg() Rat {
	if r.wide != nil {
		return FromBig(new(big.Rat).Neg(r.wide))
	}
	return Rat{num: -r.num, den: r.den}
}

// Abs returns r without its sign.
func (r Rat) Abs() Rat {
	if r.Sign() < 0 {
		return r.Neg()
	}
	return r
}

// Add returns r + s.
func (r Rat) Add(s Rat) Rat {
	if r.wide == nil && s.wide == nil {
		if r.den == s.den {
			if num, fits := sum(r.num, s.num); fits {
				return New(num, r.den+1)
			}
		}
		shared := int64(GCD(uint64(r.den+1), uint64(s.den+1)))
		left, leftFits := product(r.num, (s.den+1)/shared)
		right, rightFits := product(s.num, (r.den+1)/shared)
		den, denFits := product((r.den+1)/shared, s.den+1)
		if num, fits := sum(left, right); fits && leftFits && rightFits && denFits {
			return New(num, den)
		}
	}
	return FromBig(new(big.Rat).Add(r.Big(), s.Big()))
}

// Sub returns r - s.
func (r Rat) Sub(s Rat) Rat { return r.Add(s.Neg()) }

// Mul returns r × s.
func (r Rat) Mul(s Rat) Rat {
	if r.wide == nil && s.wide == nil {
		num, numFits := product(r.num, s.num)
		den, denFits := product(r.den+1, s.den+1)
		if numFits && denFits {
			return New(num, den)
		}
	}
	return FromBig(new(big.Rat).Mul(r.Big(), s.Big()))
}

// Quo returns r ÷ s. The divisor must not be zero.
func (r Rat) Quo(s Rat) Rat {
	if s.wide != nil || s.num == 0 {
		return FromBig(new(big.Rat).Quo(r.Big(), s.Big()))
	}
	return r.Mul(Rat{num: (s.den + 1) * int64(s.Sign()), den: int64(magnitude(s.num)) - 1})
}

// GCD returns the greatest common divisor.
func GCD(a, b uint64) uint64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func magnitude(n int64) uint64 {
	if n < 0 {
		return -uint64(n)
	}
	return uint64(n)
}

func product(a, b int64) (int64, bool) {
	high, low := bits.Mul64(magnitude(a), magnitude(b))
	return a * b, high == 0 && low <= math.MaxInt64
}

func sum(a, b int64) (int64, bool) {
	total := a + b
	return total, (total > a) == (b > 0)
}
