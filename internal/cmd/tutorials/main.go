// Tutorials rebuilds the two Stage Drop traces of the cards rule set. Run it
// from the module's root after a change of the sheets has been generated:
//
//	go run ./internal/cmd/tutorials
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/internal/base/atomicfile"
	"github.com/rulesheet/rulesheet/rules/cards"
	"github.com/rulesheet/rulesheet/rules/engine"
)

func main() {
	out := flag.String("out", filepath.Join("rules", "cards", "traces"), "the `folder` to write to")
	flag.Parse()
	if err := rebuild(*out); err != nil {
		fmt.Fprintln(os.Stderr, "tutorials:", err)
		os.Exit(1)
	}
}

func rebuild(dir string) error {
	traces, err := record(carddata.Embedded())
	if err != nil {
		return err
	}
	for i, trace := range traces {
		path := filepath.Join(dir, tutorials[i].file)
		if err := atomicfile.Write(path, trace.Encode()); err != nil {
			return err
		}
		fmt.Printf("%s: %d decisions from seed %d\n", path, len(trace.Actions), trace.Seed)
	}
	return nil
}

const (
	stageDrop  = "stage-drop"
	lightstick = "lightstick"
	spark      = "encore-spark"
	bloom      = "final-chorus-bloom"

	comeback cards.Seat = 2
	// maxSeed ends the search for a deal, where the decks cannot give one.
	maxSeed = 100_000
)

func passes(n int) []cards.Action { return slices.Repeat([]cards.Action{cards.Pass()}, n) }

func passedTurns(n int) []cards.Action { return passes(4 * n) }

func resolved(cast cards.Action) []cards.Action { return append([]cards.Action{cast}, passes(2)...) }

// opening is what the tutorials share. Comeback puts Stage Drop into play in turn
// 8, and starts turn 10 with Lightstick.
var opening = slices.Concat(
	[]cards.Action{cards.First(1), cards.Keep(), cards.Keep()},
	passedTurns(7), resolved(cards.Cast(stageDrop)),
	passedTurns(2), resolved(cards.Cast(lightstick)),
)

var tutorials = []struct {
	file   string
	ending []cards.Action
}{
	{"hex-first.json", slices.Concat(
		resolved(cards.CastAt(spark, lightstick)), resolved(cards.Cast(lightstick)), resolved(cards.Cast(bloom)), passes(2),
	)},
	{"encore-first.json", slices.Concat(
		resolved(cards.Cast(bloom)), resolved(cards.CastAt(spark, lightstick)), resolved(cards.Cast(lightstick)),
	)},
}

var errPoorDeal = errors.New("the deal does not suit the tutorials")

// record plays the tutorials from the lowest seed that deals their cards.
func record(tables *carddata.Tables) ([]engine.Trace, error) {
	for seed := uint64(1); seed <= maxSeed; seed++ {
		if traces, err := recordFrom(tables, seed); !errors.Is(err, errPoorDeal) {
			return traces, err
		}
	}
	return nil, fmt.Errorf("no seed up to %d deals player %d one each of %s, %s, %s and %s in time",
		maxSeed, comeback, stageDrop, lightstick, spark, bloom)
}

func recordFrom(tables *carddata.Tables, seed uint64) (traces []engine.Trace, err error) {
	for _, tutorial := range tutorials {
		match, err := cards.Rules.Start(tables, seed)
		if err != nil {
			return nil, err
		}
		for _, action := range slices.Concat(opening, tutorial.ending) {
			if _, err := match.Apply(action); errors.Is(err, cards.ErrNotInHand) {
				return nil, errPoorDeal
			} else if err != nil {
				return nil, fmt.Errorf("the sheets no longer allow %s: decision %d, %q: %w", tutorial.file, match.N()+1, action, err)
			}
		}
		// A spare copy would leave a reader unsure which one was cast or returned.
		isUsed := func(card carddata.CardID) bool {
			return card == stageDrop || card == lightstick || card == spark || card == bloom
		}
		if slices.ContainsFunc(match.Game.Player(comeback).Hand, isUsed) {
			return nil, errPoorDeal
		}
		traces = append(traces, match.Trace())
	}
	return traces, nil
}
