package heroes_test

import (
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/rules/engine"
	"github.com/rulesheet/rulesheet/rules/heroes"
)

func TestInconsistentStatesAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*heroes.State){
		"no civilization 9":     func(s *heroes.State) { s.Civilization = 9 },
		"no player was created": func(s *heroes.State) { s.Civilization = 0 },
		"no hero 1":             func(s *heroes.State) { s.Heroes[1] = s.Heroes[scipio] },
		"below 1":               func(s *heroes.State) { s.Heroes[tomoe] = heroes.Hero{} },
		"no skill 1":            func(s *heroes.State) { s.Heroes[scipio].Skills[1] = 1 },
		"no item 1":             func(s *heroes.State) { s.Items[1] = 1 },
		"cannot stand at -1":    func(s *heroes.State) { s.Items[goldKey] = -1 },
		"no soldier 1":          func(s *heroes.State) { s.Soldiers[1] = 1 },
		"cannot have -1 denar":  func(s *heroes.State) { s.Denar = -1 },
		"cannot read -1":        func(s *heroes.State) { s.Clock = -1 },
		"no level 9":            func(s *heroes.State) { s.Tavern.Level = 9 },
		"does not match":        func(s *heroes.State) { s.Tavern.GoldBackAt = 0 },
		"do not rise":           func(s *heroes.State) { s.GuideSteps = []int64{7, 7} },
		"no step is finished":   func(s *heroes.State) { s.GuideSteps = nil },
		"random state":          func(s *heroes.State) { s.Rand = engine.Rand{} },
	} {
		state := start(t, "guide 7", "open gold free 1").Game.State()
		spoil(&state)
		if _, err := heroes.Restore(herodata.Embedded(), state); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestABalanceChangeLocksNoOneOut(t *testing.T) {
	save := start(t, "open silver free 1", "wait 5m", "open silver free 1", "gm skills 1008", "gm item 3002 1").Save()
	d := newDraft(t)
	d.set("heroes.xlsx#Tavern", "1", "silverBoxCnt", "1")
	d.set("heroes.xlsx#Skills", "105", "maxLevel", "3")
	d.set(heroTab, "1008", "initStar", "3")
	match, err := heroes.Rules.Resume(d.tables(), save)
	if err != nil || !match.OtherTables {
		t.Fatalf("got %v, and no warning", err)
	}
	r := run{match, t}
	r.refuses("open silver free 1", "BUILD_SILVER_FREE_NOT_ENOHGH", 0)
	r.refuses("exchange 1008 1", "HERO_EXCHANGE_SKILL_MAX", 3009)
}
