package engine_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"testing"

	"github.com/rulesheet/rulesheet/rules/engine"
)

// Stored traces depend on these very numbers.
func TestASeedGivesTheSameNumbersInEveryRelease(t *testing.T) {
	r := engine.NewRand(0)
	state, _ := r.MarshalText()
	deck := []int{0, 1, 2, 3, 4, 5}
	r.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	got := fmt.Sprintln(string(state), deck, r.IntN(1000), r.Uint64())
	// The state is the first two outputs of SplitMix64 from 0.
	if want := "e220a8397b1dcdaf6e789e6aa1b965f4 [0 3 2 1 5 4] 672 11366194959914891629\n"; got != want {
		t.Errorf("got %swant %s", got, want)
	}
}

func TestEveryOrderOfAShuffleIsAsLikely(t *testing.T) {
	counts := map[[3]int]int{}
	for seed := range uint64(60_000) {
		r, deck := engine.NewRand(seed), [3]int{0, 1, 2}
		r.Shuffle(3, func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
		counts[deck]++
	}
	for order, n := range counts {
		if n < 9600 || n > 10_400 {
			t.Errorf("%v came %d times in 60,000", order, n)
		}
	}
}

func TestRandRefusesADamagedState(t *testing.T) {
	for _, text := range []string{`""`, `"abcd"`, `"e220a8397b1dcdaf6e789e6aa1b965fz"`, `"e220a8397b1dcdaf6e789e6aa1b965f400"`} {
		wantError(t, text, json.Unmarshal([]byte(text), new(engine.Rand)), "32 hex digits")
	}
}

func TestRefusalsMatchByCode(t *testing.T) {
	owned := &engine.Refusal{Code: "OWNED", Number: 3002}
	err := owned.Because("hero %d is yours", 7)
	if !errors.Is(err, owned) || errors.Is(err, engine.ErrBadArgument) || err.Error() != "hero 7 is yours (OWNED, 3002)" {
		t.Error(err)
	}
}
