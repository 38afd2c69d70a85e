package heroes_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/rules/heroes"
)

func TestSilverBoxesComeBackEachDay(t *testing.T) {
	r := start(t, "wait 23h48m", "open silver free 1", "wait 299s")
	r.refuses("open silver free 1", "BUILD_SILVER_FREE_TIME_ERROR", 0)
	r.play("wait 1s", "open silver free 1", "wait 5m", "open silver free 1")
	offer, _ := r.Game.Offer(herodata.BoxSilver)
	equal(t, "used up", offer, heroes.Offer{FreeIn: 5 * time.Minute, Key: silverKey, Keys: 1, Denar: 100})

	r.play("wait 2m")
	equal(t, "open days", r.Game.OpenDays(), 2)
	r.refuses("open silver free 1", "BUILD_SILVER_FREE_TIME_ERROR", 0)
	r.play("wait 9d", "open silver free 1", "wait 5m", "open silver free 1", "wait 5m", "open silver free 1", "wait 5m")
	r.refuses("open silver free 1", "BUILD_SILVER_FREE_NOT_ENOHGH", 0)
	r.play("tavern 3", "open silver free 1", "tavern 1", "tavern 3", "wait 5m")
	r.refuses("open silver free 1", "BUILD_SILVER_FREE_NOT_ENOHGH", 0)
}

func TestGoldBoxComesBackAfterItsLevelsCooldown(t *testing.T) {
	r := start(t, "open gold free 1", "tavern 8", "wait 47h59m59s")
	r.refuses("open gold free 1", "BUILD_GOLD_FREE_NOT_ENOHGH", 0)
	r.play("wait 1s", "open gold free 1", "wait 27h", "open gold free 1", "wait 30d", "open gold free 1")
	r.refuses("open gold free 1", "BUILD_GOLD_FREE_NOT_ENOHGH", 0)
}

func TestFreeBoxesFollowTheSheets(t *testing.T) {
	d := newDraft(t)
	d.set(configTab, "freeBoxesReady", "value", "no")
	d.set("heroes.xlsx#Tavern", "1", "goldBoxCnt", "2")
	r := startOn(t, d.tables())
	r.refuses("open silver free 1", "BUILD_SILVER_FREE_NOT_ENOHGH", 0)
	r.refuses("open gold free 1", "BUILD_GOLD_FREE_NOT_ENOHGH", 0)
	r.play("wait 2d", "open silver free 1", "open gold free 1", "open gold free 1")
	r.refuses("open gold free 1", "BUILD_GOLD_FREE_NOT_ENOHGH", 0)
}

func TestPaidBoxes(t *testing.T) {
	r := startOn(t, withConfig(t, "silverBoxOpenItemNum", "3"), "gm item 4001 12", "gm denar 400")
	before := r.Game.State().Tavern
	// The price in denar is one key's, however many keys a box takes.
	for _, c := range [][2]string{{"open silver key 4", "TAVERN_COST item 4001 -12"},
		{"open silver denar 4", "TAVERN_COST denar -400"}} {
		events := r.play(c[0])
		equal(t, c[0], ledger(events)[0], c[1])
		equal(t, "the task", events[len(events)-1], heroes.Event{Type: heroes.TavernTask, Box: herodata.BoxSilver, Number: 4})
	}
	equal(t, "the free boxes", r.Game.State().Tavern, before)
}

func TestFirstGoldOpening(t *testing.T) {
	three := heroes.OpenBox{Box: herodata.BoxGold, Pay: heroes.PayKey, Count: 3}
	r := start(t, "open silver free 1", "gm item 4002 6")
	equal(t, "the first batch", do(r, three), heroes.BoxResult{Box: herodata.BoxGold, Count: 3, Reward: heroes.RewardInfo{
		Package: 9003, Wallet: heroes.Wallet{Food: 15000},
		Items: []heroes.RewardItem{{Item: tomoeFragment, Num: 30}, {Item: goldenStatue, Num: 3}},
	}})
	equal(t, "the second's package", do(r, three).Reward.Package, 9002)

	r = startOn(t, withConfig(t, "firstRewardWholeBatch", "no"), "gm item 4002 3")
	reward := do(r, three).Reward
	if fixed := reward.Items[0]; fixed.Item != tomoeFragment || fixed.Num < 10 || fixed.Num > 14 || len(reward.Items) < 3 {
		t.Errorf("one fixed box and two others gave %+v", reward)
	}
}

func TestABatchIsItsBoxesMerged(t *testing.T) {
	const boxes = 500
	batch, singly := start(t, "gm item 4001 500"), start(t, "gm item 4001 500")
	events := batch.play("open silver key 500")
	for range boxes {
		singly.play("open silver key 1")
	}
	equal(t, "state", batch.Game.State(), singly.Game.State())
	var seen []string
	for _, line := range ledger(events) {
		seen = append(seen, strings.TrimRight(line, "0123456789"))
	}
	if merged := slices.Compact(slices.Sorted(slices.Values(seen))); len(merged) > 40 || len(seen) > len(merged)+1 {
		t.Errorf("equal rewards are not merged: %v", seen)
	}
}

// The means are worked out from the Packages and Items tabs.
func TestBoxesDropAtTheirWeights(t *testing.T) {
	const boxes = 100_000
	r := start(t, "open gold free 1", fmt.Sprint("gm item 4002 ", boxes))
	reward := do(r, heroes.OpenBox{Box: herodata.BoxGold, Pay: heroes.PayKey, Count: boxes}).Reward
	won := map[int64]int64{}
	for _, item := range reward.Items {
		won[int64(item.Item)] = item.Num
	}
	for _, hero := range reward.Heroes {
		won[int64(hero.Hero)] = hero.Num
	}
	for name, c := range map[string]struct {
		got  int64
		mean float64
	}{
		"an item":                  {won[3003], 0.12},
		"a hero":                   {won[1009], 0.015},
		"an item of a sub-type":    {won[2013], 0.18 * 2 * 60 / 250},
		"an item of no box":        {won[2014], 0},
		"a nested package's stone": {reward.Stone, 0.4 * 3 * 0.2 * 750},
	} {
		if got := float64(c.got) / boxes; math.Abs(got-c.mean) > 0.08*c.mean {
			t.Errorf("%s: %g a box, want about %g", name, got, c.mean)
		}
	}
}

func TestMemoryDoesNotGrowWithTheBatch(t *testing.T) {
	allocations := func(count int64) float64 {
		game := start(t, "gm item 4001 1000000").Game
		return testing.AllocsPerRun(2, func() { openSilver(t, game, count) })
	}
	if few, many := allocations(2000), allocations(50_000); many > few+2 {
		t.Errorf("2,000 boxes take %g allocations, and 50,000 take %g", few, many)
	}
}

func openSilver(tb testing.TB, game *heroes.Game, count int64) {
	if _, err := game.Apply(heroes.OpenBox{Box: herodata.BoxSilver, Pay: heroes.PayKey, Count: count}); err != nil {
		tb.Fatal(err)
	}
}
