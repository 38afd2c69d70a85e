package heroes_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/rules/engine"
	"github.com/rulesheet/rulesheet/rules/heroes"
)

// Each step has every later fault too, so the order is what is tested.
func TestSummonRefusalsInOrder(t *testing.T) {
	r := start(t, "gm hero 1013")
	r.refuses("summon", "HERO_ARG_ERROR", 0)
	r.refuses("summon zenobia", "HERO_ARG_ERROR", 0)
	r.refuses("summon 4242", "CFG_ERROR", 0)
	r.refuses("summon 0", "CFG_ERROR", 0)
	r.play("wait 8d23h59m59s")
	r.refuses("summon 1013", "HERO_OPEN_DAYS_NOT_ENOUGH", 3000)
	r.play("wait 1s")
	r.refuses("summon 1013", "HERO_ALREADY_EXIST", 3002)
	r.play("gm item 2012 9")
	r.refuses("summon 1012", "HERO_SUMMON_ITEM_NOT_ENOUGH", 3001)
	r.play("gm item 2012 1", "summon 1012")
}

func TestExchangeRefusalsInOrder(t *testing.T) {
	r := startOn(t, withConfig(t, "exchangeNeedsHero", "yes"))
	r.refuses("exchange", "HERO_ARG_ERROR", 0)
	r.refuses("exchange 4242 1", "CFG_ERROR", 0)
	r.refuses("exchange 1015 1", "HERO_NOT_EXCHANGE", 3008)
	r.refuses("exchange 1012 1", "HERO_NOT_EXIST", 3003)
	r.play("gm hero 1015", "gm skills 1015", "gm skills 1008", "gm hero 1012")
	r.refuses("exchange 1015 1", "HERO_NOT_EXCHANGE", 3008)
	r.refuses("exchange 1008 1", "HERO_EXCHANGE_SKILL_MAX", 3009)
	r.play("gm item 3003 1")
	r.refuses("exchange 1012 2", "HERO_EXCHANGE_ITEM_NOT_ENOUGH", 3010)
	r.play("exchange 1012 1")

	start(t).refuses("exchange 1012 1", "HERO_EXCHANGE_ITEM_NOT_ENOUGH", 3010)
}

func TestFullSkillsAreFourOrMoreAllAtTheTop(t *testing.T) {
	for _, c := range []struct {
		skills map[herodata.SkillID]int64
		want   error
	}{
		{map[herodata.SkillID]int64{105: 5, 201: 5, 303: 5}, nil},
		{map[herodata.SkillID]int64{105: 5, 201: 5, 303: 5, 404: 4}, nil},
		{map[herodata.SkillID]int64{105: 5, 201: 5, 303: 5, 404: 5}, heroes.ErrSkillsFull},
	} {
		state := start(t, "gm item 3002 1").Game.State()
		state.Heroes[scipio] = heroes.Hero{Star: 4, Level: 1, Skills: c.skills}
		game, err := heroes.Restore(herodata.Embedded(), state)
		if err == nil {
			_, err = game.Apply(heroes.Exchange{Hero: scipio, Count: 1})
		}
		if !errors.Is(err, c.want) {
			t.Errorf("%v: got %v, want %v", c.skills, err, c.want)
		}
	}
}

func TestTavernRefusalsInOrder(t *testing.T) {
	r := start(t, "open silver free 1", "open gold free 1")
	r.refuses("open silver free 1", "BUILD_SILVER_FREE_TIME_ERROR", 0)
	r.play("wait 5m", "open silver free 1", "wait 5m", "open silver free 1")
	r.refuses("open silver free 1", "BUILD_SILVER_FREE_NOT_ENOHGH", 0)
	r.refuses("open gold free 1", "BUILD_GOLD_FREE_NOT_ENOHGH", 0)

	r = start(t, "gm item 4001 9", "gm denar 1199")
	r.refuses("open silver key 10", "ITEM_NOT_ENOUGH", 0)
	r.refuses("open gold key 1", "ITEM_NOT_ENOUGH", 0)
	r.refuses("open silver denar 12", "ROLE_DENAR_NOT_ENOUGH", 0)
	r.refuses("open gold denar 2", "ROLE_DENAR_NOT_ENOUGH", 0)
	r.refuses("open gold key 100001", "BUILD_COUNT_TOO_LARGE", 0)
	r.refuses("open gold denar 9223372036854775807", "BUILD_COUNT_TOO_LARGE", 0)
}

func TestCreateComesFirstAndOnce(t *testing.T) {
	r := uncreated(t, herodata.Embedded())
	for _, action := range []string{"summon 1001", "open silver free 1", "wait 1d", "gm all"} {
		r.refuses(action, "ROLE_NOT_EXIST", 0)
	}
	r.refuses("create 9", "CFG_ERROR", 0)
	r.play("create 2")
	r.refuses("create 1", "ROLE_ALREADY_EXIST", 0)
}

func TestBadText(t *testing.T) {
	r := start(t, "gm item 3003 5", "gm item 4001 5", "gm denar 5000")
	for code, actions := range map[string][]string{
		"UNKNOWN_ACTION": {"", "gm", "gm nothing", "sumon 1001"},
		"CFG_ERROR":      {"reward 1", "tavern 0", "tavern 9", "gm item 1001 1", "gm hero 2001", "gm restore -1", "pull 3 1"},
		"COUNT_OVERFLOW": {"gm denar 9223372036854775807", "gm item 3003 999999999999996", "wait 80000d"},
		"BAD_ARGUMENT": {
			"exchange 1012 0", "exchange 1012 -1", "exchange 1012", "exchange 1012 99999999999999999999", "summon 1001 1",
			"open silver key 0", "open silver denar -1", "open silver free 2", "open silver free 0", "open silver key",
			"open bronze key 1", "open 3 key 1", "open silver cash 1", "pull 1 0", "pull 1 5", "pull 1 -10",
			"gm item 3003 0", "gm item 3003 -1", "gm denar -1", "gm all 1", "guide 0", "guide 21",
			"wait", "wait 5", "wait 0s", "wait -1h", "wait 1d-1h", "wait 1h2d", "wait d", "wait 500ms", "wait 213504d",
		},
	} {
		for _, action := range actions {
			r.refuses(action, code, 0)
		}
	}
	r.refuses("gm skills 1012", "HERO_NOT_EXIST", 3003)
}

func TestBadTypedRequests(t *testing.T) {
	game := start(t).Game
	for action, want := range map[heroes.Action]error{
		nil:              engine.ErrUnknownAction,
		heroes.Summon{}:  heroes.ErrHeroArgument,
		heroes.OpenBox{}: engine.ErrBadArgument,
		heroes.OpenBox{Box: herodata.BoxGold, Count: 1}: engine.ErrBadArgument,
		heroes.Wait{For: -time.Hour}:                    engine.ErrBadArgument,
	} {
		if _, err := game.Apply(action); !errors.Is(err, want) {
			t.Errorf("%#v: got %v, want %v", action, err, want)
		}
	}
}

// These are refused only after the charge and the draws, which must be undone.
func TestAGainThatDoesNotFitCostsNothing(t *testing.T) {
	fill := func(item int) string { return fmt.Sprintf("gm item %d %d", item, int64(heroes.MaxCount)) }
	r := start(t, "gm item 4001 1000", "gm item 4002 1", "gm item 4101 10", "gm denar 600",
		fill(3003), fill(2012), fill(2008), fill(2003), fill(2004))
	for _, action := range []string{
		"open gold free 1", "open gold key 1", "open gold denar 1", "open silver key 1000",
		"exchange 1012 1", "gm hero 1008", "pull 1 10",
	} {
		r.refuses(action, "COUNT_OVERFLOW", 0)
	}
}

func TestParseReadsOtherSpellings(t *testing.T) {
	for text, want := range map[string]string{
		"  OPEN  Gold\tKey 10 ": "open gold key 10", "open 1 free 1": "open silver free 1", "open 2 denar 3": "open gold denar 3",
		"wait 90m": "wait 1h30m", "wait 1.5d": "wait 1d12h", "wait 2d90s": "wait 2d1m30s", "GM All": "gm all",
	} {
		if action, err := heroes.Parse(text); err != nil || action.String() != want {
			t.Errorf("%q: got %v, %v; want %s", text, action, err, want)
		}
	}
}
