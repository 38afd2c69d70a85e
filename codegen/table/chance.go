package table

import (
	"fmt"
	"math/big"
	"math/bits"
	"math/rand/v2"
)

// Chance is an exact probability, from 0 to 1. Equal chances are ==, and the
// zero Chance is 0.
type Chance struct{ value fraction }

// NewChance returns num/den. It panics unless 0 <= num <= den and den > 0.
func NewChance(num, den int64) Chance {
	if den <= 0 || num < 0 || num > den {
		panic("table: a chance lies between 0 and 1")
	}
	return Chance{reduce(num, den)}
}

// Fraction returns the chance in lowest terms, with den > 0.
func (c Chance) Fraction() (num, den int64) { return c.value.parts() }

// Float64 returns the nearest float.
func (c Chance) Float64() float64 { return c.value.float() }

// Rat returns the chance as a new big.Rat.
func (c Chance) Rat() *big.Rat { return c.value.rat() }

// Compare returns -1, 0 or +1 as c is less than, equal to or more than other.
func (c Chance) Compare(other Chance) int { return c.value.compare(other.value) }

// Roll returns true with exactly this chance. A chance of 0 or 1 takes no
// number from the source.
func (c Chance) Roll(src rand.Source) bool {
	num, den := c.Fraction()
	return uniform(src, uint64(den)) < uint64(num)
}

// String returns the fraction: "1/8", "0" or "1".
func (c Chance) String() string { return c.value.text() }

// MarshalText writes the fraction.
func (c Chance) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads a fraction or a decimal from 0 to 1.
func (c *Chance) UnmarshalText(text []byte) error {
	value, ok := parseFraction(string(text))
	if num, den := value.parts(); !ok || num < 0 || num > den {
		return fmt.Errorf("%.40q is not a chance from 0 to 1", text)
	}
	c.value = value
	return nil
}

// uniform returns one of 0 to n-1, each exactly as likely. It is not rand.N,
// whose use of the source Go does not promise to keep.
func uniform(src rand.Source, n uint64) uint64 {
	if n == 1 {
		return 0
	}
	for {
		pick, rest := bits.Mul64(src.Uint64(), n)
		if rest >= n || rest >= -n%n {
			return pick
		}
	}
}
