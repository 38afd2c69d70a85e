package tileplay

import (
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/generated/tiledata"
	"github.com/rulesheet/rulesheet/internal/play"
	"github.com/rulesheet/rulesheet/internal/play/simulate"
	"github.com/rulesheet/rulesheet/rules/engine"
	"github.com/rulesheet/rulesheet/rules/tiles"
)

// BenchmarkAction compares the time that one action takes. The JSON lines go to
// no pipe and are not parsed, which flatters them.
func BenchmarkAction(b *testing.B) {
	perAction := func(b *testing.B, actions float64) {
		b.Helper()
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/actions, "ns/action")
	}
	b.Run("play-json", func(b *testing.B) {
		// A short game keeps the list of gear, and so each line, short.
		const actions = 50
		script := randomScript(b, actions)
		for b.Loop() {
			if err := Program.Play(play.Console{In: strings.NewReader(script), Out: io.Discard},
				play.Options{JSON: true, Seed: 1}); err != nil {
				b.Fatal(err)
			}
		}
		perAction(b, actions)
	})
	const runs = 100_000
	actions := simulatedActions(b, runs)
	for _, cores := range []int{1, 2} {
		b.Run(fmt.Sprintf("simulate-cores=%d", cores), func(b *testing.B) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
			for b.Loop() {
				if err := Program.Simulate(play.Console{Out: io.Discard}, play.Options{Runs: runs, Seed: 1}); err != nil {
					b.Fatal(err)
				}
			}
			perAction(b, actions)
		})
	}
}

func randomScript(b *testing.B, actions int) string {
	b.Helper()
	match, err := tiles.Rules.Start(tiledata.Embedded(), 1)
	dice := engine.NewRand(2)
	for err == nil && match.N() < actions {
		legal := match.Game.Legal()
		_, err = match.Apply(legal[dice.IntN(len(legal))])
	}
	if err != nil {
		b.Fatal(err)
	}
	return strings.Join(match.Trace().Actions, "\n")
}

// simulatedActions counts the actions of a simulation with seed 1.
func simulatedActions(b *testing.B, runs int) (actions float64) {
	b.Helper()
	tables := tiledata.Embedded()
	for tile := range tables.Tiles.All() {
		for _, policy := range policies[tile.Event](tables) {
			counting := simulate.Experiment{Yields: policy.yields, Run: landing(tables, tile, func(p *player, sample *simulate.Sample) {
				policy.play(p, sample)
				actions += float64(p.applied)
			})}
			if _, err := simulate.Run([]simulate.Experiment{counting}, simulate.Options{Runs: runs, Seed: 1, Workers: 1}); err != nil {
				b.Fatal(err)
			}
		}
	}
	return actions
}
