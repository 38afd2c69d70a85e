package heroes_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/rules/engine"
	"github.com/rulesheet/rulesheet/rules/heroes"
)

// The baseline is the generated pool alone, with no second draw, merging or bag.
func BenchmarkOpenBoxes(b *testing.B) {
	perBox := func(b *testing.B, count int64) {
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(count), "ns/box")
	}
	b.Run("pool alone", func(b *testing.B) {
		tables, source := herodata.Embedded(), engine.NewRand(1)
		pool, won := tables.Config.SilverBoxItemPackagePool(tables), int64(0)
		for b.Loop() {
			for drop := range pool.Open(&source) {
				won += drop.Count
			}
		}
		perBox(b, 1)
	})
	for _, count := range []int64{1, 100, 1000, 10_000, 100_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			game := start(b, fmt.Sprint("gm item 4001 ", int64(heroes.MaxCount))).Game
			b.ReportAllocs()
			for b.Loop() {
				openSilver(b, game, count)
			}
			perBox(b, count)
		})
	}
	b.Run("past the limit", func(b *testing.B) {
		game := start(b, fmt.Sprint("gm item 4001 ", int64(heroes.MaxCount))).Game
		for b.Loop() {
			_, err := game.Apply(heroes.OpenBox{Box: herodata.BoxSilver, Pay: heroes.PayKey, Count: heroes.MaxCount})
			if !errors.Is(err, heroes.ErrBatchTooLarge) {
				b.Fatal(err)
			}
		}
	})
}
