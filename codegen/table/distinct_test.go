package table_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rulesheet/rulesheet/codegen/table"
)

// Replays depend on this. It must never change.
func TestGoldenDistinctRolls(t *testing.T) {
	counted := table.Prize{Row: 1, Weight: 3, Min: 1, Max: 4}
	pools, err := nested(
		table.Plan{{Rolls: 3, Distinct: true, Miss: 2, Prizes: []table.Prize{win(0, 5), counted, {Weight: 1}, opens(1, 4, 2)}}},
		table.Plan{once(win(2, 1), win(3, 1))}, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	src, got := rand.NewPCG(1, 2), ""
	for range 6 {
		for drop := range pools[0].Open(src) {
			got += fmt.Sprintf("%dx%d ", *drop.Row, drop.Count)
		}
		got += "| "
	}
	if want := "3x1 3x1 0x1 | 0x1 2x1 2x1 1x3 | 1x4 0x1 3x1 3x1 | 1x1 0x1 | 2x1 2x1 0x1 | 3x1 3x1 1x3 | "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	open := func() {
		for drop := range pools[0].Open(src) {
			_ = drop
		}
	}
	if allocations := testing.AllocsPerRun(100, open); allocations > 0 {
		t.Errorf("an opening allocates %g times", allocations)
	}
}

func TestDistinctRollsCanTakeEveryPrize(t *testing.T) {
	const prizes = 1500
	draw := table.Draw{Rolls: prizes, Distinct: true}
	for row := range prizes {
		draw.Prizes = append(draw.Prizes, win(row, int64(1+row%7)))
	}
	pools, err := table.NewPools(upTo(prizes), table.Ungrouped[int], []table.Plan{{draw}})
	if err != nil {
		t.Fatal(err)
	}
	var rows []int
	for drop := range pools[table.Whole{}].Open(rand.NewPCG(1, 2)) {
		rows = append(rows, *drop.Row)
	}
	if slices.IsSorted(rows) || !slices.Equal(slices.Sorted(slices.Values(rows)), upTo(prizes)) {
		t.Errorf("the %d wins are not the rows, shuffled", len(rows))
	}
}

func TestDistinctPlansAreVerified(t *testing.T) {
	for name, c := range map[string]struct {
		draw table.Draw
		fits bool
	}{
		"more rolls than prizes":          {table.Draw{Rolls: 3, Prizes: []table.Prize{win(0, 1), win(0, 1)}}, false},
		"sure to open itself":             {table.Draw{Rolls: 2, Prizes: []table.Prize{win(0, 9), opens(0, 1, 1)}}, false},
		"opens itself once at most, ends": {table.Draw{Rolls: 2, Prizes: []table.Prize{win(0, 1), win(0, 1), opens(0, 8, 1)}}, true},
	} {
		c.draw.Distinct = true
		if _, err := nested(table.Plan{c.draw}); (err == nil) != c.fits {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
