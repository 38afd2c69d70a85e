package tiles_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/rulesheet/rulesheet/generated/tiledata"
	"github.com/rulesheet/rulesheet/rules/engine"
	"github.com/rulesheet/rulesheet/rules/tiles"
)

func TestACardPaysOnceOnReachingTheThreshold(t *testing.T) {
	for _, points := range []int64{30, 10, 1} {
		r := find(t, func(e *tiles.Encounter) bool { return e.Card.Prize.Amount == points }, scratch)
		r.refuses(engine.ErrBadArgument, "scratch 0", "scratch -5", "scratch 101")
		r.play("scratch 30", "scratch 29").has(nothing)
		r.refuses(tiles.ErrNotNow, "close")
		r.play("scratch 1").has(tiles.Purse{Points: points})
		r.refuses(tiles.ErrNotNow, "scratch 40")
		r.play("close").ended()
		r.has(tiles.Purse{Points: points})
	}
}

func TestAThresholdBetweenWholePercentsRoundsUp(t *testing.T) {
	r := start(t, edited(t, setting("scratch_reveal_at", "60%", "1/3")), 1, scratch)
	r.play("scratch 33").has(nothing)
	r.play("scratch 1").allows("close")
}

func TestTheCabinetHasOneLegendaryAtTheBottom(t *testing.T) {
	for seed := range uint64(20) {
		r := start(t, tiledata.Embedded(), seed, claw)
		capsules := r.open().Claw.Capsules
		if at := slices.IndexFunc(capsules, func(c tiles.Capsule) bool { return c.Rarity == "Legendary" }); len(capsules) != 20 ||
			at != 19 {
			t.Fatalf("%d capsules, the first Legendary at %d", len(capsules), at+1)
		}
		r.play("grab", "catch 20").ended()
		r.has(nothing, "Legendary")
	}
}

func TestOnlyACaughtCapsulePays(t *testing.T) {
	for reward, check := range map[tiledata.Reward]func(*run){
		0:                      func(r *run) { r.has(nothing) },
		tiledata.RewardPoints:  func(r *run) { r.has(tiles.Purse{Points: 10}) },
		tiledata.RewardPotions: func(r *run) { r.has(tiles.Purse{Potions: 1}) },
		tiledata.RewardGear:    func(r *run) { r.has(nothing, "Normal") },
	} {
		r := find(t, func(e *tiles.Encounter) bool { return e.Claw.Capsules[6].Reward == reward }, claw)
		r.refuses(tiles.ErrNotNow, "catch 7", "miss")
		r.play("grab").has(nothing)
		r.refuses(tiles.ErrNotNow, "grab", "wait 1")
		r.refuses(tiles.ErrNoSuchCapsule, "catch 0", "catch 21")
		r.play("catch 7").ended()
		r.refuses(tiles.ErrNoEvent, "catch 7")
		check(r)
	}
}

func TestAMissOrTheClockEndsTheAttemptWithNothing(t *testing.T) {
	for _, ending := range [][]string{{"grab", "miss"}, {"wait 0.001"}, {"wait 9000000000"}} {
		r := start(t, tiledata.Embedded(), 1, claw, "wait 14", "wait 0.999")
		r.refuses(engine.ErrBadArgument, "wait 0")
		r.play(ending...).ended()
		r.has(nothing)
	}
}

func TestEachAttemptHasItsOwnClockAndACapsulePaysOnce(t *testing.T) {
	r := start(t, edited(t, setting("claw_attempts", "1", "3")), 1, claw, "wait 15", "wait 14", "grab", "catch 20", "wait 14",
		"grab")
	r.refuses(tiles.ErrNoSuchCapsule, "catch 20")
	r.play("miss").ended()
	r.has(nothing, "Legendary")
}

// showing finds a spin that stops with a face on so many reels.
func showing(t *testing.T, face, times int) *run {
	t.Helper()
	return find(t, func(e *tiles.Encounter) bool {
		return len(slices.DeleteFunc(e.Reels.Faces, func(f int) bool { return f != face })) == times
	}, reels, "spin")
}

func TestWhatEachPairAndTriplePays(t *testing.T) {
	for _, c := range []struct {
		face, times int
		purse       tiles.Purse
		gear        []tiledata.RarityID
		spins       int64
	}{
		{face: 1, times: 2, purse: tiles.Purse{Points: 5}},
		{face: 1, times: 3, purse: tiles.Purse{Points: 20}},
		{face: 2, times: 2, gear: []tiledata.RarityID{"Normal"}},
		{face: 2, times: 3, gear: []tiledata.RarityID{"Rare"}},
		{face: 3, times: 2, spins: 1},
		{face: 3, times: 3, spins: 2},
		{face: 4, times: 2, purse: tiles.Purse{Blessings: 1}},
		{face: 4, times: 3, purse: tiles.Purse{Blessings: 2}},
		{face: 5, times: 2, purse: tiles.Purse{GoodTiles: 1}},
		{face: 5, times: 3, purse: tiles.Purse{GoodTiles: 3}},
		{face: 6, times: 2, purse: tiles.Purse{Potions: 1}},
		{face: 6, times: 3, purse: tiles.Purse{Potions: 3}},
	} {
		t.Run(fmt.Sprintf("%d×%d", c.times, c.face), func(t *testing.T) {
			r := showing(t, c.face, c.times).play("done")
			r.has(c.purse, c.gear...)
			if spins := r.open().Reels.Spins; spins != c.spins {
				t.Errorf("%d spins left", spins)
			}
		})
	}
}

func TestThreeDifferentFacesPayNothing(t *testing.T) {
	r := find(t, func(e *tiles.Encounter) bool { return slices.Equal(e.Reels.Faces, tiles.Dice{1, 2, 3}) }, reels, "spin")
	r.play("done").has(nothing)
	r.refuses(tiles.ErrNotNow, "spin")
	r.play("close").ended()
}

func TestTheReelsCannotBeClosedWithASpinLeft(t *testing.T) {
	start(t, tiledata.Embedded(), 1, reels).refuses(tiles.ErrNotNow, "close")
	r := showing(t, 3, 3).play("done")
	r.refuses(tiles.ErrNotNow, "close")
	r.play("spin", "done").refuses(tiles.ErrNotNow, "close")
	r.play("spin").allows("done")
}

// The engine draws a result by the sheet's weights and then shows it. If those
// were not the weights of three fair reels, some stops would come too often.
func TestEveryStopOfTheReelsIsAsLikely(t *testing.T) {
	const each = 200
	counts := map[[3]int]float64{}
	for seed := range uint64(216 * each) {
		counts[[3]int(start(t, tiledata.Embedded(), seed, reels).play("spin").events[0].Dice)]++
	}
	var chiSquare float64
	for _, n := range counts {
		chiSquare += (n - each) * (n - each) / each
	}
	// With 215 degrees of freedom, chance passes 300 once in 10,000.
	if len(counts) != 216 || chiSquare > 300 {
		t.Errorf("%d different stops, χ² = %.0f", len(counts), chiSquare)
	}
}
