package heroplay_test

import (
	"testing"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/internal/play/heroplay"
	"github.com/rulesheet/rulesheet/internal/play/simulate"
)

// BenchmarkFreePlayer is one simulated player, from the first day to the last hero.
func BenchmarkFreePlayer(b *testing.B) {
	experiments, err := heroplay.Experiments(herodata.Embedded())
	if err != nil {
		b.Fatal(err)
	}
	b.ResetTimer()
	if _, err := simulate.Run(experiments[:1], simulate.Options{Runs: b.N, Workers: 1}); err != nil {
		b.Fatal(err)
	}
}
