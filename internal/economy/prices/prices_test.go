package prices_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/economy/prices"
	"github.com/rulesheet/rulesheet/internal/testkit/workload"
)

func unranked(int) int { return 0 }

func tradesOf(recipes []workload.Recipe) (trades []prices.Trade) {
	for _, r := range recipes {
		var trade prices.Trade
		for _, part := range r.Pay {
			trade = append(trade, prices.Amount{Thing: part.Thing, Count: exact.Int(-part.Count)})
		}
		for _, part := range r.Get {
			trade = append(trade, prices.Amount{Thing: part.Thing, Count: exact.Int(part.Count)})
		}
		trades = append(trades, trade)
	}
	return trades
}

// gains replays a loop.
func gains(trades []prices.Trade, loop prices.Loop) (gained bool) {
	totals := map[int]exact.Rat{}
	for _, use := range loop {
		if use.Times.Sign() <= 0 {
			return false
		}
		for _, a := range trades[use.Trade] {
			totals[a.Thing] = totals[a.Thing].Add(a.Count.Mul(use.Times))
		}
	}
	for _, total := range totals {
		if total.Sign() < 0 {
			return false
		}
		gained = gained || total.Sign() > 0
	}
	return gained
}

func TestLargeSoundEconomiesAreProvenWithStepsToSpare(t *testing.T) {
	for _, kind := range workload.Economies {
		v := prices.Search(tradesOf(workload.Economy(kind, 400, 1000, 1)), unranked, prices.Steps/10)
		if v.Loops != nil || v.Undecided != nil {
			t.Errorf("%s: %d loops, and %d trades undecided", kind, len(v.Loops), len(v.Undecided))
		}
	}
}

// Each planted trade undoes another, and gives the least bit more back.
func TestLoopsPlantedInLargeEconomiesAreFound(t *testing.T) {
	for _, kind := range workload.Economies {
		trades, random := tradesOf(workload.Economy(kind, 40, 100, 2)), rand.New(rand.NewPCG(1, 2))
		for range 2 {
			var back prices.Trade
			for _, a := range trades[random.IntN(100)] {
				back = append(back, prices.Amount{Thing: a.Thing, Count: a.Count.Neg()})
			}
			back[0].Count = back[0].Count.Add(exact.New(1, 1000))
			trades = append(trades, back)
		}
		v := prices.Search(trades, unranked, prices.Steps)
		if v.Loops == nil || v.Undecided != nil {
			t.Errorf("%s: %d loops, and %d trades undecided", kind, len(v.Loops), len(v.Undecided))
		}
		for _, loop := range v.Loops {
			if !gains(trades, loop) {
				t.Errorf("%s: %v does not gain", kind, loop)
			}
		}
	}
}

func TestRunningOutOfStepsIsNeverAPass(t *testing.T) {
	for _, length := range []int{3, 60} {
		var ring []prices.Trade
		for i := range length {
			ring = append(ring, prices.Trade{{Thing: i, Count: exact.Int(-1)}, {Thing: (i + 1) % length, Count: exact.Int(1)}})
		}
		// Floats cannot see this gain.
		ring[0][1].Count = exact.New(1<<62+1, 1<<62)
		var v prices.Verdict
		for steps := int64(0); v.Loops == nil; steps += 1 + steps/16 {
			v = prices.Search(ring, unranked, steps)
			if v.Loops == nil && v.Undecided == nil || steps > prices.Steps {
				t.Fatalf("a ring of %d is not found within %d steps", length, steps)
			}
		}
		if !gains(ring, v.Loops[0]) {
			t.Errorf("%v does not gain", v.Loops[0])
		}
	}
}

// One recipe gives three times too much, and only dozens of others can turn that into a gain.
func TestATangleGainsAndNeedsEveryTrade(t *testing.T) {
	for _, kind := range []string{"web", "refunds", "even"} {
		trades := tradesOf(workload.Economy(kind, 100, 250, 1))
		made := &trades[197][len(trades[197])-1]
		made.Count = made.Count.Mul(exact.Int(3))
		v := prices.Search(trades, unranked, prices.Steps)
		if len(v.Loops) != 1 || v.Undecided != nil || !gains(trades, v.Loops[0]) || len(v.Loops[0]) < 40 {
			t.Fatalf("%s: got %v", kind, v)
		}
		used := lists.Map(v.Loops[0], func(use prices.Use) prices.Trade { return trades[use.Trade] })
		for i, use := range v.Loops[0] {
			rest := prices.Search(slices.Delete(slices.Clone(used), i, i+1), unranked, prices.Steps)
			if use.Unproven || rest.Loops != nil || rest.Undecided != nil {
				t.Errorf("%s: trade %d is not shown to be needed", kind, use.Trade)
			}
		}
	}
}

func TestATangleSaysWhatItHadNoStepsToProve(t *testing.T) {
	trades := tradesOf(workload.Economy("even", 200, 500, 1))
	made := &trades[397][len(trades[397])-1]
	made.Count = made.Count.Mul(exact.Int(3))
	v := prices.Search(trades, unranked, prices.Steps/40)
	if len(v.Loops) != 1 || !gains(trades, v.Loops[0]) || lists.All(v.Loops[0], func(u prices.Use) bool { return !u.Unproven }) {
		t.Errorf("got %v", v)
	}
}
