package heroes_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/rules/heroes"
)

func TestWayInSummon(t *testing.T) {
	r := start(t, "gm item 2012 13", "wait 90m")
	random := r.Game.State().Rand
	result, events, err := heroes.Do(r.Match, heroes.Summon{Hero: hannibal})
	if err != nil {
		t.Fatal(err)
	}
	hero := heroes.Hero{
		Star: 2, Level: 1, SummonTime: time.Date(2026, 1, 5, 1, 30, 0, 0, time.UTC).Unix(),
		Skills: map[herodata.SkillID]int64{105: 1, 202: 1},
	}
	equal(t, "result", result, heroes.SummonResult{HeroID: hannibal, Hero: hero})
	equal(t, "events", events, []heroes.Event{
		{Type: heroes.ItemChanged, Reason: "SUMMON_HERO_COST_ITEM", Item: 2012, Number: -10, Total: 3},
		{Type: heroes.HeroAdded, Reason: heroes.ReasonSummon, Hero: hannibal, Info: &hero},
		{Type: heroes.RecruitCounted, Hero: hannibal, Total: 2},
		{Type: heroes.NewHeroOffer, Hero: hannibal},
		{Type: heroes.GarrisonChanged, Hero: hannibal},
		{Type: heroes.PowerRecalculated, Total: 5200 + 7900},
	})
	equal(t, "the random state", r.Game.State().Rand, random)

	events[1].Info.Skills[105], result.Skills[202] = 9, 9
	equal(t, "the hero, after its copies were edited", r.Game.State().Heroes[hannibal], hero)
}

func TestWayInTavern(t *testing.T) {
	r := start(t, "gm item 4001 2000")
	result := do(r, heroes.OpenBox{Box: herodata.BoxSilver, Pay: heroes.PayKey, Count: 2000})
	at := slices.IndexFunc(result.Reward.Heroes, func(h heroes.RewardHero) bool { return h.Hero == tomoe })
	if at < 0 || result.Reward.Heroes[at].IsNew != 1 || result.Reward.Heroes[at].Num < 2 || !r.Game.Owns(tomoe) {
		t.Fatalf("2,000 boxes gave the heroes %+v", result.Reward.Heroes)
	}
	dropped := slices.IndexFunc(result.Reward.Items, func(i heroes.RewardItem) bool { return i.Item == tomoeFragment })
	equal(t, "fragments", r.Game.Count(tomoeFragment), result.Reward.Items[dropped].Num+10*(result.Reward.Heroes[at].Num-1))
}

func TestWayInExchange(t *testing.T) {
	r := start(t, "gm item 3003 11")
	r.books("exchange 1012 4", "HERO_EXCHANGE_COST_ITEM item 3003 -4", "HERO_EXCHANGE_GAIN_ITEM item 2012 +4")
	equal(t, "result", do(r, heroes.Exchange{Hero: hannibal, Count: 6}), heroes.ExchangeResult{Item: 2012, Total: 10})
	equal(t, "owned before a summon", r.Game.Owns(hannibal), false)
	r.books("summon 1012", "SUMMON_HERO_COST_ITEM item 2012 -10", "SUMMON_HERO hero 1012")
	equal(t, "the bag", r.Game.State().Items, map[herodata.ItemID]int64{goldenStatue: 1})
}

func TestWayInGuide(t *testing.T) {
	r := start(t)
	r.books("guide 6")
	r.books("guide 8")
	r.books("guide 7", "GUIDE_HERO hero 1003")
	r.books("guide 7")
	equal(t, "steps", r.Game.State().GuideSteps, []int64{6, 7, 8})

	moved, err := heroes.Rules.Resume(withConfig(t, "guideHeroStage", "9"), r.Save())
	if err != nil {
		t.Fatal(err)
	}
	run{moved, t}.books("guide 9")
	startOn(t, withConfig(t, "guideHero", "0")).books("guide 7")
}

func TestWayInCivilization(t *testing.T) {
	for id, hero := range map[int]int{1: 1008, 2: 1009, 3: 1010, 4: 1011} {
		uncreated(t, herodata.Embedded()).books(fmt.Sprint("create ", id), fmt.Sprint("INITIAL_HERO hero ", hero))
	}
}

func TestWayInPackage(t *testing.T) {
	r := start(t)
	// The package gives Ban Chao before his getLimit, which binds only a summon.
	want := heroes.RewardInfo{
		Package: 9202, Wallet: heroes.Wallet{ActionForce: 500},
		Soldiers: []heroes.RewardSoldiers{{Soldier: 704, Num: 200}},
		Heroes:   []heroes.RewardHero{{Hero: banChao, Num: 1, IsNew: 1}},
	}
	equal(t, "the first mail", do(r, heroes.Reward{Package: 9202}), want)
	want.Heroes[0].IsNew = 0
	equal(t, "the second", do(r, heroes.Reward{Package: 9202}), want)
	r.books("reward 9202", "DUPLICATE_HERO_GAIN_ITEM item 2007 +10", "PACKAGE_GAIN actionForce +500",
		"PACKAGE_GAIN soldier 704 +200")
}

func TestWayInGM(t *testing.T) {
	r := start(t)
	r.books("gm hero 1013", "GM_GAIN hero 1013")
	r.books("gm hero 1013", "DUPLICATE_HERO_GAIN_ITEM item 2013 +10")
	all := r.Game.Tables().Heroes.Len()
	equal(t, "heroes added", len(ledger(r.play("gm all"))), all-2)
	equal(t, "heroes owned", len(r.Game.State().Heroes), all)
	r.books("gm all")

	startOn(t, withConfig(t, "duplicateShare", "0.35")).books("gm hero 1008", "DUPLICATE_HERO_GAIN_ITEM item 2008 +3")
}

func TestWayInRestore(t *testing.T) {
	state := start(t).Game.State()
	delete(state.Heroes, scipio)
	game, err := heroes.Restore(herodata.Embedded(), state)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range [][]string{{"GM_RESTORE hero 1008"}, nil} {
		events, err := game.Apply(heroes.GMRestore{Hero: scipio})
		equal(t, "error", err, nil)
		equal(t, "gm restore", ledger(events), want)
	}
}

func TestSharedFragment(t *testing.T) {
	r := start(t, "gm item 2001 14", "summon 1001")
	r.refuses("summon 1002", "HERO_SUMMON_ITEM_NOT_ENOUGH", 3001)
	r.play("gm item 2001 1", "summon 1002")
	equal(t, "badges left", r.Game.Count(2001), 0)
}

func TestHeroList(t *testing.T) {
	r := start(t, "gm item 2006 10", "gm item 2012 9", "gm item 2013 12", "gm item 2008 2", "gm hero 1099", "wait 2d")
	list := map[herodata.HeroID]heroes.Listing{}
	for _, line := range r.Game.List() {
		list[line.Hero] = line
	}
	equal(t, "lines", len(list), r.Game.Tables().Heroes.Len()-1)
	for id, want := range map[herodata.HeroID]heroes.Listing{
		scipio:    {Hero: scipio, Status: heroes.Owned, Fragments: 2, Needed: 10},
		tomoe:     {Hero: tomoe, Status: heroes.Summonable, Fragments: 10, Needed: 10},
		hannibal:  {Hero: hannibal, Status: heroes.NotYet, Fragments: 9, Needed: 10},
		zenobia:   {Hero: zenobia, Status: heroes.NotYet, Fragments: 12, Needed: 10, DaysLeft: 7},
		archer:    {Hero: archer, Status: heroes.NotYet, Needed: 10},
		chieftain: {},
	} {
		equal(t, fmt.Sprint("hero ", id), list[id], want)
	}
}
