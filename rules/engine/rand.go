package engine

import (
	"encoding/hex"
	"errors"
	"math/bits"
	"math/rand/v2"
)

// Rand is a random source that belongs in a game's state: assigning it copies
// it, and in JSON it is 32 hex digits. A *Rand is a math/rand/v2 Source, so
// generated pools draw from it. A seed gives the same numbers in every release
// and on every machine. It is not fit for secrets.
type Rand struct{ pcg rand.PCG }

// pcgPrefix starts the binary form of a rand.PCG.
const pcgPrefix = "pcg:"

// NewRand returns the source for a seed. Neighbouring seeds are unrelated.
func NewRand(seed uint64) Rand {
	const golden = 0x9e3779b97f4a7c15
	var r Rand
	seed += golden
	r.pcg.Seed(scramble(seed), scramble(seed+golden))
	return r
}

// scramble is the output function of SplitMix64.
func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Uint64 returns 64 random bits.
func (r *Rand) Uint64() uint64 { return r.pcg.Uint64() }

// IntN returns one of 0 to n-1, each exactly as likely. It panics unless n > 0.
func (r *Rand) IntN(n int) int {
	if n <= 0 {
		panic("engine: IntN needs a positive bound")
	}
	bound := uint64(n)
	for {
		pick, rest := bits.Mul64(r.Uint64(), bound)
		if rest >= bound || rest >= -bound%bound {
			return int(pick)
		}
	}
}

// Shuffle puts n elements in random order.
func (r *Rand) Shuffle(n int, swap func(i, j int)) {
	for i := n - 1; i > 0; i-- {
		swap(i, r.IntN(i+1))
	}
}

// MarshalText implements encoding.TextMarshaler.
func (r Rand) MarshalText() ([]byte, error) {
	return hex.AppendEncode(nil, must(r.pcg.MarshalBinary())[len(pcgPrefix):]), nil
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (r *Rand) UnmarshalText(text []byte) error {
	state, err := hex.AppendDecode([]byte(pcgPrefix), text)
	if err != nil || r.pcg.UnmarshalBinary(state) != nil {
		return errors.New("the random state is not 32 hex digits")
	}
	return nil
}
