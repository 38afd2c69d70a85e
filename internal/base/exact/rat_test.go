package exact_test

import (
	"math"
	"math/big"
	"testing"

	"github.com/rulesheet/rulesheet/internal/base/exact"
)

// TestAgreesWithBig tries each operation on every pair of fractions made of numbers near where 64 bits overflow.
func TestAgreesWithBig(t *testing.T) {
	edges := []int64{0, 1, -1, 2, 6, -15, 1000, 1 << 31, 1<<32 + 1, 1 << 62, math.MaxInt64, -math.MaxInt64, math.MinInt64}
	var fractions []exact.Rat
	for _, num := range edges {
		for _, den := range edges[1:] {
			r := exact.New(num, den)
			fractions = append(fractions, r)
			if back, ok := exact.Parse(r.Text()); r.Big().Cmp(big.NewRat(num, den)) != 0 || !ok || back.Cmp(r) != 0 {
				t.Errorf("%d/%d is %s, and reads back as %s", num, den, r.Text(), back)
			}
		}
	}
	for _, a := range fractions {
		for _, b := range fractions {
			same := func(operation string, got exact.Rat, want *big.Rat) {
				if got.String() != want.RatString() {
					t.Fatalf("%s %s %s is %s, want %s", a, operation, b, got, want.RatString())
				}
			}
			same("+", a.Add(b), new(big.Rat).Add(a.Big(), b.Big()))
			same("-", a.Sub(b), new(big.Rat).Sub(a.Big(), b.Big()))
			same("*", a.Mul(b), new(big.Rat).Mul(a.Big(), b.Big()))
			same("<=>", exact.Int(int64(a.Cmp(b))), big.NewRat(int64(a.Big().Cmp(b.Big())), 1))
			if b.Sign() != 0 {
				same("/", a.Quo(b), new(big.Rat).Quo(a.Big(), b.Big()))
			}
		}
	}
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"010/020": "1/2", "-.50": "-1/2", "1.5e3": "1500", "1e-2": "1/100",
		"": "", ".": "", "1/0": "", "0x10": "", "1_0": "", "1.-2": "", "1e999": "",
	} {
		if got, ok := exact.Parse(text); ok != (want != "") || ok && got.String() != want {
			t.Errorf("Parse(%q) = %s, %t; want %q", text, got, ok, want)
		}
	}
}
