package codegen_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/codegen/internal/golden/sample"
	"github.com/rulesheet/rulesheet/codegen/table"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// trial is one opening, run or wait. It reports each outcome that it got, and an amount.
type trial func(src rand.Source, report func(outcome string, amount int64, got bool))

// trials has one for each of the sample's tables and groups that have odds.
func trials(s *sample.Tables) map[string]trial {
	all := map[string]trial{
		"extras/": func(src rand.Source, report func(string, int64, bool)) {
			for drop := range s.Extras.Open(src) {
				report(string(drop.Row.Prize), drop.Count, true)
			}
		},
		"forge/": func(src rand.Source, report func(string, int64, bool)) {
			for attempt := range found(s.Forge.Chain()).Run(src) {
				report(fmt.Sprint(attempt.Row.Step), 1, attempt.Passed)
			}
		},
	}
	for row := range s.Drops.All() {
		all["drops/"+row.Box] = func(src rand.Source, report func(string, int64, bool)) {
			for drop := range found(s.Drops.Pool(row.Box)).Open(src) {
				report(drop.Row.Prize.Or("?"), drop.Count, true)
			}
		}
	}
	for row := range s.Hoards.All() {
		all["hoards/"+string(row.Name)] = func(src rand.Source, report func(string, int64, bool)) {
			for drop := range found(s.Hoards.Pool(row.Name)).Open(src) {
				report(drop.Entry.What, drop.Count, true)
			}
		}
	}
	for row := range s.Banners.All() {
		pity, _ := s.Banners.Pity(row.ID)
		all[fmt.Sprint("banners/", row.ID)] = func(src rand.Source, report func(string, int64, bool)) {
			for hit, misses := false, int64(0); !hit; {
				hit, misses = pity.Pull(src, misses)
				report("hit", 1, hit)
			}
		}
	}
	return all
}

func TestSampledRatesMatchTheExactOdds(t *testing.T) {
	const runs = 20_000
	lines, err := odds.New(load(t, "testdata/sample", ""), nil).All()
	if err != nil || len(lines) < 15 {
		t.Fatalf("%d lines of odds: %v", len(lines), err)
	}
	all, src := trials(sample.Embedded()), rand.NewPCG(1, 2)
	for _, line := range lines {
		var sum, squares, successes float64
		for range runs {
			var total, success float64
			all[line.Table.Name+"/"+line.Group](src, func(outcome string, amount int64, got bool) {
				if outcome != line.Outcome.Name {
					return
				}
				total += float64(amount)
				if got {
					success = 1
				}
			})
			sum, squares, successes = sum+total, squares+total*total, successes+success
		}
		near := func(what string, mean, meanSquare, want float64) {
			if math.Abs(mean-want) > 4*math.Sqrt((meanSquare-mean*mean)/runs) {
				t.Errorf("%s %s %s: the sampled %s is %v, want %v", line.Table.Name, line.Group, line.Outcome.Name, what, mean, want)
			}
		}
		near("mean", sum/runs, squares/runs, line.Expected.Float())
		if line.Chance != nil && line.Table.Pity == nil {
			near("chance", successes/runs, successes/runs, line.Chance.Float())
		}
	}
}

// Replays depend on these. They must never change.
func TestGoldenSequences(t *testing.T) {
	bothWays(t, func(t *testing.T, s *sample.Tables) {
		for name, want := range map[string]string{
			"drops/chest": "coin×18 herb×1 | coin×14 | coin×12 | coin×14 | coin×18 | coin×17",
			"extras/":     "cloak×1 | cloak×1 | cloak×1 boots×1 | cloak×1 boots×1 | ring×1 cloak×1 boots×1 | cloak×1 boots×1",
			"hoards/boss": "rag×4 rag×4 bone×1 bone×1 | bone×1 bone×1 bone×1 bone×1 crown×1 | rag×4 rag×4 bone×1 bone×1 crown×1 | " +
				"bone×1 bone×1 rag×4 rag×4 | bone×1 rag×4 bone×1 rag×4 | rag×4 bone×1 bone×1 bone×1 rag×4 bone×1",
			"forge/":    "1×1 | 1×1 | 1×1 2×1 2×2 3×1 | 1×1 | 1×1 | 1×1 2×1",
			"banners/1": "hit×76 | hit×76 | hit×75 | hit×76 | hit×80 | hit×54",
		} {
			src, got := rand.NewPCG(1, 2), ""
			for range 6 {
				var pending int64
				trials(s)[name](src, func(outcome string, amount int64, won bool) {
					pending += amount
					if won {
						got, pending = got+fmt.Sprintf("%s×%d ", outcome, pending), 0
					}
				})
				got += "| "
			}
			got = strings.TrimSuffix(got, " | ")
			if got != want {
				t.Errorf("%s gives %q, want %q", name, got, want)
			}
		}
	})
}

func TestPityRatesAreTheModels(t *testing.T) {
	b := load(t, "testdata/sample", "")
	banners := &sample.Embedded().Banners
	for _, banner := range odds.NewPity(b.Rows(b.Spec.Table("banners")), nil).Banners {
		pity, _ := banners.Pity(banners.Row(banner.Row).ID)
		for pull := int64(1); pull <= banner.Hard; pull++ {
			equal(t, pity.Rate(pull).RatString(), banner.Chance(pull).String())
		}
	}
	_, ok := banners.Pity(3)
	equal(t, ok, false)
}

func TestLaddersBandsAndChains(t *testing.T) {
	bothWays(t, func(t *testing.T, s *sample.Tables) {
		for xp, level := range map[int64]int64{0: 1, 99: 1, 100: 3, 249: 3, math.MaxInt64: 4} {
			equal(t, found(s.Levels.At(sample.RarityCommon, xp)).Level, level)
		}
		equal(t, found(s.Levels.At(sample.RarityEpic, 9)), nil)
		equal(t, found(s.Levels.At(sample.RarityRare, 100)), nil)
		equal(t, found(s.Levels.Next(sample.RarityCommon, 100)).Level, 4)
		equal(t, found(s.Levels.Next(sample.RarityCommon, 250)), nil)
		equal(t, found(s.Levels.Step(sample.RarityCommon, 2)).Xp, 100)

		for hundredths, name := range map[int64]string{-1e9: "low", 9: "low", 10: "middle", 249: "middle", 250: "high"} {
			equal(t, found(s.Ranks.At(table.NewDecimal(hundredths, 100))).Name, name)
		}

		chain, src := found(s.Forge.Chain()), rand.NewPCG(1, 2)
		equal(t, chain.First().Step, 1)
		_, ok := chain.Try(src, 4)
		equal(t, ok, false)
		next := map[bool]*sample.ForgeRow{}
		for range 50 {
			attempt, _ := chain.Try(src, 3)
			next[attempt.Passed] = attempt.Next
		}
		equal(t, next, map[bool]*sample.ForgeRow{true: nil, false: found(chain.Step(2))})
	})
}

func TestGeneratedPoolsAllocateNothing(t *testing.T) {
	s, src, wins := sample.Embedded(), rand.NewPCG(1, 2), 0
	equal(t, testing.AllocsPerRun(100, func() {
		for range found(s.Drops.Pool("chest")).Open(src) {
			wins++
		}
		for range found(s.Hoards.Pool("boss")).Open(src) {
			wins++
		}
		for range s.Extras.Open(src) {
			wins++
		}
	}), 0)
}
