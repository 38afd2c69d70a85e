package table

import (
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
)

// Decimal is an exact number, such as 0.1. Equal decimals are ==, and the zero
// Decimal is 0.
type Decimal struct{ value fraction }

// NewDecimal returns num/den: NewDecimal(25, 10) is 2.5. It panics unless den > 0.
func NewDecimal(num, den int64) Decimal {
	if den <= 0 {
		panic("table: a decimal needs a positive denominator")
	}
	return Decimal{reduce(num, den)}
}

// Fraction returns the number in lowest terms, with den > 0.
func (d Decimal) Fraction() (num, den int64) { return d.value.parts() }

// Float64 returns the nearest float.
func (d Decimal) Float64() float64 { return d.value.float() }

// Rat returns the number as a new big.Rat.
func (d Decimal) Rat() *big.Rat { return d.value.rat() }

// Compare returns -1, 0 or +1 as d is less than, equal to or more than other.
func (d Decimal) Compare(other Decimal) int { return d.value.compare(other.value) }

// Times returns d × n rounded down, and whether that fits in an int64.
func (d Decimal) Times(n int64) (int64, bool) {
	num, den := d.Fraction()
	negative := (num < 0) != (n < 0)
	size, limit := product(magnitude(num), magnitude(n)), uint64(math.MaxInt64)
	if negative {
		size, limit = size.plus(wide{low: uint64(den - 1)}), limit+1
	}
	if size.high >= uint64(den) {
		return 0, false
	}
	quotient, _ := bits.Div64(size.high, size.low, uint64(den))
	if quotient > limit {
		return 0, false
	}
	if negative {
		quotient = -quotient
	}
	return int64(quotient), true
}

// String returns all the digits, or a fraction such as "1/3" if they never end.
func (d Decimal) String() string {
	r := d.Rat()
	if places, ends := r.FloatPrec(); ends {
		return r.FloatString(places)
	}
	return d.value.text()
}

// MarshalJSON writes a number with all its digits, or a fraction as a string.
func (d Decimal) MarshalJSON() ([]byte, error) {
	text := d.String()
	if strings.Contains(text, "/") {
		text = strconv.Quote(text)
	}
	return []byte(text), nil
}

// UnmarshalJSON reads what MarshalJSON writes.
func (d *Decimal) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	value, ok := parseFraction(strings.Trim(string(data), `"`))
	if !ok {
		return fmt.Errorf("%.40s is not a decimal that fits in 64 bits", data)
	}
	d.value = value
	return nil
}
