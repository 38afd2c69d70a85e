package heroes

import (
	"maps"
	"slices"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/rules/engine"
)

// MaxCount is the most of any item, currency or soldier that a player can hold.
// It is exact as a JavaScript or Lua number.
const MaxCount = 1_000_000_000_000_000

// State is all that a save holds.
type State struct {
	// Civilization is 0 until the player is created.
	Civilization herodata.CivilizationID `json:"civilization"`
	// Clock is the seconds since the kingdom opened.
	Clock    int64                        `json:"clock"`
	Heroes   map[herodata.HeroID]Hero     `json:"heroes"`
	Items    map[herodata.ItemID]int64    `json:"items"` // none is 0
	Soldiers map[herodata.SoldierID]int64 `json:"soldiers"`
	Wallet
	Tavern Tavern `json:"tavern"`
	// GuideSteps are the finished ones, in rising order.
	GuideSteps     []int64 `json:"guide_steps,omitempty"`
	GuideHeroGiven bool    `json:"guide_hero_given,omitempty"`
	// Misses counts each banner's pulls since its last hit.
	Misses map[herodata.BannerID]int64 `json:"misses,omitempty"`
	Rand   engine.Rand                 `json:"rand,omitzero"`
}

// Hero is a hero that the player owns.
type Hero struct {
	Star       int64 `json:"star"`
	Level      int64 `json:"level"`
	SummonTime int64 `json:"summon_time"` // in Unix seconds
	// Skills has the level of each unlocked skill.
	Skills map[herodata.SkillID]int64 `json:"skills"`
}

// Wallet is an amount of each currency.
type Wallet struct {
	Food        int64 `json:"food"`
	Wood        int64 `json:"wood"`
	Stone       int64 `json:"stone"`
	Gold        int64 `json:"gold"`
	Denar       int64 `json:"denar"`
	ActionForce int64 `json:"actionForce"`
}

// Tavern is the tavern's level and the use of its free boxes. Times are values
// of State.Clock.
type Tavern struct {
	Level         herodata.TavernLevelID `json:"level"`
	SilverUsed    int64                  `json:"silver_used"` // today
	SilverReadyAt int64                  `json:"silver_ready_at"`
	GoldUsed      int64                  `json:"gold_used"`
	GoldBackAt    int64                  `json:"gold_back_at"` // 0 while none is used
	GoldOpened    bool                   `json:"gold_opened"`  // ever, in any way
}

// Of returns the amount of one currency.
func (w Wallet) Of(kind herodata.CurrencyKind) int64 { return *w.at(kind) }

func (w *Wallet) at(kind herodata.CurrencyKind) *int64 {
	switch kind {
	case herodata.CurrencyKindFood:
		return &w.Food
	case herodata.CurrencyKindWood:
		return &w.Wood
	case herodata.CurrencyKindStone:
		return &w.Stone
	case herodata.CurrencyKindGold:
		return &w.Gold
	case herodata.CurrencyKindDenar:
		return &w.Denar
	case herodata.CurrencyKindActionForce:
		return &w.ActionForce
	}
	panic("heroes: the wallet has no field for the currency " + kind.String())
}

func (s State) clone() State {
	s.Heroes, s.Items, s.Soldiers, s.Misses = copyOf(s.Heroes), copyOf(s.Items), copyOf(s.Soldiers), copyOf(s.Misses)
	for id, hero := range s.Heroes {
		s.Heroes[id] = hero.clone()
	}
	s.GuideSteps = slices.Clone(s.GuideSteps)
	return s
}

func (h Hero) clone() Hero {
	h.Skills = copyOf(h.Skills)
	return h
}

// copyOf is maps.Clone, but never nil.
func copyOf[K comparable, V any](from map[K]V) map[K]V {
	to := make(map[K]V, len(from))
	maps.Copy(to, from)
	return to
}

func setCount[K comparable](counts map[K]int64, key K, count int64) {
	if count == 0 {
		delete(counts, key)
	} else {
		counts[key] = count
	}
}
