package odds

import (
	"cmp"
	"math/big"
	"math/bits"
	"sync"

	"github.com/rulesheet/rulesheet/internal/base/exact"
)

// The limits that keep any table from taking long.
const (
	// MaxChanceDigits is the longest that a chance's denominator may be. A longer chance is null.
	MaxChanceDigits = 10_000
	// MaxDigits is the longest that any other number may be.
	MaxDigits = 100_000
	// MaxLines is how many lines of odds one table may have.
	MaxLines = 2_000_000

	// maxWork bounds the arithmetic for one group, in products of 64-bit words.
	maxWork = 3_000_000_000
	// smallWork and wideWork are what any operation costs, within 64 bits and beyond.
	smallWork, wideWork = 50, 1_000
	// A digit is a little over 3.32 bits. A chance is allowed 4, as it may shrink when it is reduced.
	maxBits, maxChanceBits = MaxDigits * 3322 / 1000, MaxChanceDigits * 4
)

// limit says which of them the odds of a group have passed.
type limit uint8

const (
	noLimit limit = iota
	workLimit
	digitLimit
	lineLimit
)

var one = exact.Int(1)

// arith does exact arithmetic, and counts the work so that the limit is the
// same on every machine. Once it is spent, its results mean nothing.
type arith struct {
	work int64
	// passed is digitLimit once a number has passed MaxDigits.
	passed limit
}

func (a *arith) spent() bool { return a.passed != noLimit || a.work > maxWork }

// limit returns the limit that spent arithmetic has passed.
func (a *arith) limit() limit { return cmp.Or(a.passed, workLimit) }

func (a *arith) giveUp() { a.work = maxWork + 1 }

// length returns the bits in the longer of the numerator and the denominator.
func length(r exact.Rat) int {
	if num, den, small := r.Parts(); small {
		return bits.Len64(uint64(max(num, -num, den)))
	}
	return max(r.Big().Num().BitLen(), r.Big().Denom().BitLen())
}

func (a *arith) bothSmall(x, y exact.Rat) bool {
	_, _, xSmall := x.Parts()
	_, _, ySmall := y.Parts()
	if xSmall && ySmall {
		a.work += smallWork
		return true
	}
	a.work += wideWork
	return false
}

// mul cancels crosswise first. big.Rat reduces the product instead, which
// takes quadratic time even when one factor is short.
func (a *arith) mul(x, y exact.Rat) exact.Rat {
	if a.bothSmall(x, y) {
		return x.Mul(y)
	}
	switch {
	case a.spent() || x.Sign() == 0 || y.Sign() == 0:
		return exact.Rat{}
	case x == one:
		return y
	case y == one:
		return x
	}
	p, q := x.Big(), y.Big()
	pNum, qDen, _ := a.cancel(p.Num(), q.Denom())
	qNum, pDen, _ := a.cancel(q.Num(), p.Denom())
	return a.fraction(a.times(pNum, qNum), a.times(pDen, qDen))
}

// add reduces the sum only by what the denominators share, as nothing else can divide it.
func (a *arith) add(x, y exact.Rat) exact.Rat {
	switch {
	case x.Sign() == 0:
		return y
	case y.Sign() == 0:
		return x
	case a.bothSmall(x, y):
		return x.Add(y)
	case a.spent():
		return exact.Rat{}
	}
	p, q := x.Big(), y.Big()
	pRest, qRest, shared := a.cancel(p.Denom(), q.Denom())
	sum := a.times(p.Num(), qRest)
	sum.Add(sum, a.times(q.Num(), pRest))
	if sum.Sign() == 0 {
		return exact.Rat{}
	}
	sum, shared, _ = a.cancel(sum, shared)
	return a.fraction(sum, a.times(a.times(pRest, qRest), shared))
}

func (a *arith) sub(x, y exact.Rat) exact.Rat { return a.add(x, y.Neg()) }

// complement returns 1 - x.
func (a *arith) complement(x exact.Rat) exact.Rat {
	if a.bothSmall(one, x) {
		return one.Sub(x)
	}
	return a.fraction(new(big.Int).Sub(x.Big().Denom(), x.Big().Num()), x.Big().Denom())
}

// quo returns x ÷ y. The divisor is 0 only once the work is spent.
func (a *arith) quo(x, y exact.Rat) exact.Rat {
	if y.Sign() == 0 {
		return exact.Rat{}
	}
	if _, _, small := y.Parts(); small {
		return a.mul(x, one.Quo(y))
	}
	return a.mul(x, exact.FromBig(new(big.Rat).Inv(y.Big())))
}

// pow raises a chance to a power, unless the result would be longer than bitLimit.
func (a *arith) pow(chance exact.Rat, n uint64, bitLimit int) (power exact.Rat, fits bool) {
	switch {
	case n == 0:
		return one, true
	case n == 1 || chance.IsInt():
		return chance, true
	case n > uint64(bitLimit/(length(chance)-1)):
		return exact.Rat{}, false
	}
	base, exponent := chance.Big(), new(big.Int).SetUint64(n)
	num, den := new(big.Int).Exp(base.Num(), exponent, nil), new(big.Int).Exp(base.Denom(), exponent, nil)
	a.work += wideWork + wordCount(den)*wordCount(den)/2
	return a.fraction(num, den), den.BitLen() <= bitLimit
}

// powerSum returns the sum of a chance's powers, for the exponents from least to most.
func (a *arith) powerSum(chance exact.Rat, least, most uint64, bitLimit int) (sum exact.Rat, fits bool) {
	if least == most {
		return a.pow(chance, least, bitLimit)
	}
	if chance.Cmp(one) == 0 {
		return exact.Uint(most - least + 1), true
	}
	last, fits := a.pow(chance, most, bitLimit)
	if !fits {
		return exact.Rat{}, false
	}
	first, _ := a.pow(chance, least, bitLimit)
	return a.quo(a.sub(first, a.mul(last, chance)), a.complement(chance)), true
}

func wordCount(n *big.Int) int64 { return int64(n.BitLen()/64 + 1) }

func (a *arith) times(x, y *big.Int) *big.Int {
	a.work += (wordCount(x) + 4) * (wordCount(y) + 4)
	return new(big.Int).Mul(x, y)
}

// cancel divides two numbers by their greatest common divisor.
func (a *arith) cancel(x, y *big.Int) (xRest, yRest, divisor *big.Int) {
	divisor = new(big.Int).GCD(nil, nil, x, y)
	// Euclid's algorithm takes one long division, then a pass for each word from the shorter number down to the divisor.
	short, long := min(wordCount(x), wordCount(y)), max(wordCount(x), wordCount(y))
	a.work += 4*(long-short+1)*(short+1) + (short-wordCount(divisor)+1)*(10*short+500)
	if divisor.BitLen() == 1 {
		return x, y, divisor
	}
	return new(big.Int).Quo(x, divisor), new(big.Int).Quo(y, divisor), divisor
}

// fraction returns num/den, which are in lowest terms, without reducing them again.
func (a *arith) fraction(num, den *big.Int) exact.Rat {
	if max(num.BitLen(), den.BitLen()) > maxBits {
		a.passed = digitLimit
		return exact.Rat{}
	}
	a.work += 8 * (wordCount(num) + wordCount(den))
	r := new(big.Rat).SetInt(num)
	r.Denom().Set(den)
	return exact.FromBig(r)
}

var firstTooLong = sync.OnceValue(func() *big.Int {
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(MaxChanceDigits), nil)
})

// lineChance returns a chance for a Line: nil if it passes MaxChanceDigits.
func lineChance(chance exact.Rat) *exact.Rat {
	if length(chance) > 3*MaxChanceDigits && chance.Big().Denom().Cmp(firstTooLong()) >= 0 {
		return nil
	}
	return &chance
}
