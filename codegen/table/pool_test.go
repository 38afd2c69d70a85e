package table_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"sort"
	"testing"

	"pgregory.net/rapid"

	"github.com/rulesheet/rulesheet/codegen/table"
)

// script is a source that gives its numbers, and then the largest, which is never drawn again.
type script struct {
	numbers []uint64
	taken   int
}

func (s *script) Uint64() uint64 {
	s.taken++
	if s.taken > len(s.numbers) {
		return math.MaxUint64
	}
	return s.numbers[s.taken-1]
}

func upTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

// flat returns a pool whose rows are their own positions.
func flat(weights ...int64) *table.Pool[int] {
	draw := table.Draw{Rolls: 1}
	for i, weight := range weights {
		draw.Prizes = append(draw.Prizes, table.Prize{Row: i, Weight: weight, Min: 1, Max: 1})
	}
	pools, err := table.NewPools(upTo(len(weights)), table.Ungrouped[int], []table.Plan{{draw}})
	if err != nil {
		panic(err)
	}
	return pools[table.Whole{}]
}

// nested returns pools in which row n is pool n.
func nested(plans ...table.Plan) (map[int]*table.Pool[int], error) {
	return table.NewPools(upTo(len(plans)), func(r *int) int { return *r }, plans)
}

func once(prizes ...table.Prize) table.Draw { return table.Draw{Rolls: 1, Prizes: prizes} }

func win(row int, weight int64) table.Prize {
	return table.Prize{Row: row, Weight: weight, Min: 1, Max: 1}
}

func opens(pool int, weight, count int64) table.Prize {
	return table.Prize{Weight: weight, Min: count, Max: count, Opens: pool + 1}
}

// This accounts for all 2^64 numbers that a source can give. They fall into
// equal stretches, one for each cell, of which only the first may be drawn again.
func TestPicksHaveNoModuloBias(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		weights := append(rapid.SliceOfN(rapid.Int64Range(1, 20), 1, 6).Draw(t, "weights"), 1)
		pool, total := flat(weights...), int64(0)
		for _, weight := range weights {
			total += weight
		}
		cells := total * int64(len(weights))
		start := func(cell int64) *big.Int {
			n := new(big.Int).Lsh(big.NewInt(cell), 64)
			return n.Div(n.Add(n, big.NewInt(cells-1)), big.NewInt(cells))
		}
		pick := func(number uint64) (row int, kept bool) {
			src := &script{numbers: []uint64{number}}
			drop, _ := pool.Pick(src)
			return *drop.Row, src.taken == 1
		}
		numbers, all := make([]big.Int, len(weights)), new(big.Int)
		for cell := range cells {
			size := new(big.Int).Sub(start(cell+1), start(cell))
			first := start(cell).Uint64()
			last := first + size.Uint64() - 1
			if _, kept := pick(first); !kept {
				first++
				size.Sub(size, big.NewInt(1))
			}
			row, keptFirst := pick(first)
			if other, keptLast := pick(last); !keptFirst || !keptLast || other != row {
				t.Fatalf("the numbers of cell %d do not all pick one row", cell)
			}
			numbers[row].Add(&numbers[row], size)
			all.Add(all, size)
		}
		for row, weight := range weights {
			if got := new(big.Rat).SetFrac(&numbers[row], all); got.Cmp(big.NewRat(weight, total)) != 0 {
				t.Fatalf("row %d is picked by %v of the numbers, want %d/%d", row, got, weight, total)
			}
		}
	})
}

func picks(pool *table.Pool[int], n int) (rows string) {
	src := rand.NewPCG(1, 2)
	for range n {
		drop, _ := pool.Pick(src)
		rows += fmt.Sprint(*drop.Row)
	}
	return rows
}

// Replays depend on these. They must never change.
func TestGoldenPicks(t *testing.T) {
	const ordinary = "3233201102212013120102201213212220222012"
	for _, test := range []struct {
		weights []int64
		want    string
	}{
		{[]int64{2, 3, 5, 1}, ordinary},
		{[]int64{200, 300, 500, 100}, ordinary},
		{[]int64{1 << 61, 1<<62 + 1, 1 << 60, 3}, "1101021120001111211122111111210111220011"},
	} {
		if got := picks(flat(test.weights...), 40); got != test.want {
			t.Errorf("%v picks %s, want %s", test.weights, got, test.want)
		}
	}
}

func TestALoneEntryTakesNothingFromTheSource(t *testing.T) {
	src := &script{}
	if drop, ok := flat(7).Pick(src); !ok || drop.Count != 1 || src.taken != 0 {
		t.Errorf("got %v, %v after %d numbers", drop, ok, src.taken)
	}
}

// deep returns a pool that nests so many deep, and wins each level's row on the way out.
func deep(t *testing.T, depth int) *table.Pool[int] {
	plans := make([]table.Plan, depth)
	for i := range plans {
		plans[i] = table.Plan{once(win(i, 1))}
		if i+1 < depth {
			plans[i] = append(table.Plan{once(opens(i+1, 1, 1))}, plans[i]...)
		}
	}
	pools, err := nested(plans...)
	if err != nil {
		t.Fatal(err)
	}
	return pools[0]
}

func TestNestingIsDepthFirstAtAnyDepth(t *testing.T) {
	for _, depth := range []int{1, 8, 9, 100, 50_000} {
		want := depth
		for drop := range deep(t, depth).Open(&script{}) {
			want--
			if *drop.Row != want {
				t.Fatalf("depth %d: got row %d, want %d", depth, *drop.Row, want)
			}
		}
		if want != 0 {
			t.Errorf("depth %d: %d wins are missing", depth, want)
		}
	}
}

func TestOpenAllocatesNothing(t *testing.T) {
	loop, err := nested(table.Plan{once(opens(0, 99_999, 1), win(0, 1))})
	if err != nil {
		t.Fatal(err)
	}
	src := rand.NewPCG(1, 2)
	for name, pool := range map[string]*table.Pool[int]{"flat": flat(1, 2, 3), "deep": deep(t, 1000), "long loop": loop[0]} {
		wins := 0
		allocations := testing.AllocsPerRun(5, func() {
			for range pool.Open(src) {
				wins++
			}
			pool.Pick(src)
		})
		if allocations != 0 || wins == 0 {
			t.Errorf("%s: %v allocations for %d wins", name, allocations, wins)
		}
	}
}

func TestBreakStopsDrawing(t *testing.T) {
	pools, err := nested(table.Plan{once(opens(1, 1, math.MaxInt64))}, table.Plan{once(win(0, 1), win(1, 1))})
	if err != nil {
		t.Fatal(err)
	}
	src := &script{}
	for range pools[0].Open(src) {
		break
	}
	if src.taken != 1 {
		t.Errorf("took %d numbers, want 1", src.taken)
	}
}

func TestNilPoolGivesNothing(t *testing.T) {
	var pool *table.Pool[int]
	if _, ok := pool.Pick(&script{}); ok || slices.Collect(pool.Open(&script{})) != nil {
		t.Error("a nil pool gave a win")
	}
}

func TestBadPlansAreRefused(t *testing.T) {
	dying := table.Plan{once(opens(1, 9, 1), win(0, 1))}
	for name, plans := range map[string][]table.Plan{
		"no such row":        {{once(win(1, 1))}},
		"no such pool":       {{once(opens(1, 1, 1))}},
		"no weight":          {{once()}},
		"a zero weight":      {{once(win(0, 0), win(0, 1))}},
		"a negative miss":    {{{Rolls: 1, Miss: -1, Prizes: []table.Prize{win(0, 5)}}}},
		"no rolls":           {{{Prizes: []table.Prize{win(0, 1)}}}},
		"too much weight":    {{once(win(0, math.MaxInt64), win(0, 1))}},
		"an inverted count":  {{once(table.Prize{Weight: 1, Min: 2, Max: 1})}},
		"a certain loop":     {{once(opens(0, 1, 1))}},
		"a multiplying loop": {{once(opens(1, 1, 5))}, {once(opens(0, 1, 1), win(0, 3))}},
		"one loop of two":    {{once(opens(0, 1, 1))}, dying},
	} {
		if _, err := nested(plans...); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
	if _, err := table.NewPools(upTo(2), table.Ungrouped[int], []table.Plan{nil, nil}); err == nil {
		t.Error("two plans were accepted for one group")
	}
}

func BenchmarkPick(b *testing.B) {
	weights, totals := make([]int64, 1000), make([]int64, 1000)
	var total int64
	var src rand.Source = rand.NewPCG(1, 2)
	random := rand.New(src)
	for i := range weights {
		weights[i] = 1 + random.Int64N(1000)
		total += weights[i]
		totals[i] = total
	}
	pool, sum := flat(weights...), 0
	b.Run("Pick", func(b *testing.B) {
		for range b.N {
			drop, _ := pool.Pick(src)
			sum += *drop.Row
		}
	})
	b.Run("Open", func(b *testing.B) {
		for range b.N {
			for drop := range pool.Open(src) {
				sum += *drop.Row
			}
		}
	})
	b.Run("binary search", func(b *testing.B) {
		for range b.N {
			roll := random.Int64N(total)
			sum += sort.Search(len(totals), func(i int) bool { return totals[i] > roll })
		}
	})
}
