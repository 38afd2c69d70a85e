package table

import (
	"flag"
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line may still give another
	m.Run()
}

// Each weight must own exactly its share of the cells of the alias table.
func TestAliasTablesGiveEachWeightItsShare(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 40).Draw(t, "n")
		most := rapid.SampledFrom([]uint64{3, 10_000, math.MaxInt64 / uint64(n)}).Draw(t, "most")
		weights := rapid.SliceOfN(rapid.Uint64Range(1, most), n, n).Draw(t, "weights")
		a := newAlias(weights)

		whole := func(n uint64) *big.Int { return new(big.Int).SetUint64(n) }
		cells, sum := make([]big.Int, n), new(big.Int)
		for i, c := range a.columns {
			if c.cut > a.total {
				t.Fatalf("column %d is cut at %d, above its height %d", i, c.cut, a.total)
			}
			cells[i].Add(&cells[i], whole(c.cut))
			cells[c.other].Add(&cells[c.other], whole(a.total-c.cut))
			sum.Add(sum, whole(weights[i]))
		}
		all := new(big.Int).Mul(whole(a.total), whole(uint64(n)))
		for i, weight := range weights {
			if got, want := new(big.Rat).SetFrac(&cells[i], all), new(big.Rat).SetFrac(whole(weight), sum); got.Cmp(want) != 0 {
				t.Fatalf("weight %d has %v of the cells, want %v", i, got, want)
			}
		}
	})
}
