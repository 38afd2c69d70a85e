package heroes_test

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/enginetest"
	"github.com/rulesheet/rulesheet/rules/heroes"
)

var suite = enginetest.New(heroes.Rules, enginetest.Options[*heroes.Game, heroes.Action, heroes.Event]{
	Games: 12, Steps: 300,
	Actions: []string{
		"create 2", "summon 1006", "summon 1013", "summon 1099", "exchange 1012 3", "exchange 1008 1", "exchange 1015 1",
		"open silver free 1", "open gold free 1", "open silver key 10", "open gold key 10", "open gold denar 40",
		"reward 9201", "reward 9202", "guide 7", "pull 1 10", "pull 2 1", "wait 90m", "wait 12d", "tavern 5",
		"gm hero 1008", "gm restore 1012", "gm skills 1008", "gm all", "gm denar 50000",
		"gm item 4001 25", "gm item 4102 10", "gm item 3002 4", "gm item 2099 10", "gm item 2009 999999999999990",
	},
	Watch: func(game *heroes.Game) func(*heroes.Game, heroes.Action, []heroes.Event) error {
		return (&books{game.State()}).audit
	},
})

func TestRandomPlay(t *testing.T)       { suite.RandomPlay(t) }
func TestSlipsInTheSheets(t *testing.T) { suite.Slips(t, ".") }
func TestDamagedSaves(t *testing.T)     { suite.DamagedSaves(t) }
func FuzzSave(f *testing.F)             { suite.FuzzSave(f) }
func FuzzTrace(f *testing.F)            { suite.FuzzTrace(f) }

// books are what the player owns according to the events alone.
type books struct{ heroes.State }

func (b *books) audit(game *heroes.Game, action heroes.Action, events []heroes.Event) error {
	charged, rewarded := false, false
	for _, e := range events {
		if err := b.post(e); err != nil {
			return fmt.Errorf("%+v: %w", e, err)
		}
		charged = charged || e.Number < 0
		rewarded = rewarded || e.Type == heroes.HeroAdded || e.Reason != "" && e.Number > 0
	}
	if charged != costs(action) || charged && !rewarded {
		return fmt.Errorf("%s: charged %t, rewarded %t", action, charged, rewarded)
	}
	state := game.State()
	if !maps.Equal(state.Items, b.Items) || !maps.Equal(state.Soldiers, b.Soldiers) || state.Wallet != b.Wallet ||
		!reflect.DeepEqual(state.Heroes, b.Heroes) {
		return fmt.Errorf("the player has %+v, but the events add up to %+v", state, b.State)
	}
	legal := game.Legal()
	for _, line := range game.List() {
		if slices.Contains(legal, heroes.Action(heroes.Summon{Hero: line.Hero})) != (line.Status == heroes.Summonable) {
			return fmt.Errorf("the hero list has %+v, and the legal actions are %v", line, legal)
		}
	}
	return nil
}

func costs(action heroes.Action) bool {
	switch a := action.(type) {
	case heroes.Summon, heroes.Exchange, heroes.Pull:
		return true
	case heroes.OpenBox:
		return a.Pay != heroes.PayFree
	}
	return false
}

func (b *books) post(e heroes.Event) error {
	var total int64
	switch e.Type {
	case heroes.ItemChanged:
		total = add(b.Items, e.Item, e.Number)
	case heroes.SoldiersChanged:
		total = add(b.Soldiers, e.Soldier, e.Number)
	case heroes.CurrencyChanged:
		held := []*int64{&b.Food, &b.Wood, &b.Stone, &b.Gold, &b.Denar, &b.ActionForce}[e.Currency-1]
		*held += e.Number
		total = *held
	case heroes.HeroAdded:
		if _, owned := b.Heroes[e.Hero]; owned {
			return errors.New("the hero is owned twice")
		}
		b.Heroes[e.Hero] = *e.Info
	case heroes.SkillsRaised:
		b.Heroes[e.Hero] = *e.Info
		return nil
	default:
		return nil
	}
	if e.Reason == "" || total != e.Total || total < 0 || total > heroes.MaxCount {
		return fmt.Errorf("it has no reason, or its total of %d is wrong or out of range", total)
	}
	return nil
}

func add[K comparable](counts map[K]int64, key K, by int64) int64 {
	counts[key] += by
	if counts[key] == 0 {
		delete(counts, key)
	}
	return counts[key]
}
