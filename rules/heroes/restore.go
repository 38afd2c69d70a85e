package heroes

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/rules/engine"
)

// Restore continues from a copy of a state. It refuses one that contradicts
// itself, or names a row that the tables lack. Other values may have changed:
// what the player has stands, and the rest follows the present tables. The
// count of a banner that is gone is kept, so that banners can be taken out.
func Restore(tables *herodata.Tables, state State) (*Game, error) {
	g := &Game{tables: tables, state: state.clone(), loot: loot{place: map[prize]int{}}}
	s := &g.state
	err := cmp.Or(
		checkBanners(tables), g.checkProgress(), g.checkTavern(), g.checkHeroes(),
		checkCounts("item", s.Items, tables.Items.Get),
		checkCounts("soldier", s.Soldiers, tables.Soldiers.Get),
		checkCounts("banner", s.Misses, func(herodata.BannerID) (*herodata.Banner, bool) { return nil, true }),
	)
	if err != nil {
		return nil, err
	}
	return g, nil
}

func (g *Game) checkProgress() error {
	s := &g.state
	for _, kind := range herodata.CurrencyKindValues() {
		if held := s.Of(kind); held < 0 || held > MaxCount {
			return fmt.Errorf("the player cannot have %d %s", held, kind)
		}
	}
	previous := int64(0)
	for _, step := range s.GuideSteps {
		if step <= previous {
			return errors.New("the guide's steps do not rise from 1")
		}
		previous = step
	}
	_, known := g.tables.Civilizations.Get(s.Civilization)
	switch {
	case s.Rand == engine.Rand{}:
		return errors.New("the random state is missing")
	case s.Clock < 0 || s.Clock > seconds(maxAge):
		return fmt.Errorf("the clock cannot read %d", s.Clock)
	case s.GuideHeroGiven && len(s.GuideSteps) == 0:
		return errors.New("the guide gave its hero, but no step is finished")
	case g.Created() && !known:
		return fmt.Errorf("there is no civilization %d", s.Civilization)
	case !g.Created() && !s.untouched():
		return errors.New("there is progress, but no player was created")
	}
	return nil
}

func (s *State) untouched() bool {
	return len(s.Heroes)+len(s.Items)+len(s.Soldiers)+len(s.GuideSteps)+len(s.Misses) == 0 &&
		s.Clock == 0 && s.Wallet == Wallet{} && s.Tavern == Tavern{Level: s.Tavern.Level}
}

func (g *Game) checkTavern() error {
	// The project file allows no cooldown above a year.
	const latest = maxAge + 366*day
	t := g.state.Tavern
	_, known := g.tables.Tavern.Get(t.Level)
	switch {
	case !known:
		return fmt.Errorf("the tavern has no level %d", t.Level)
	case min(t.SilverUsed, t.GoldUsed) < 0 || max(t.SilverUsed, t.GoldUsed) > MaxCount:
		return errors.New("a count of free boxes is out of range")
	case min(t.SilverReadyAt, t.GoldBackAt) < 0 || max(t.SilverReadyAt, t.GoldBackAt) > seconds(latest):
		return errors.New("a timer of the tavern is out of range")
	case (t.GoldUsed > 0) != (t.GoldBackAt > g.state.Clock):
		return errors.New("the gold box's timer does not match its use")
	}
	return nil
}

func (g *Game) checkHeroes() error {
	for _, id := range slices.Sorted(maps.Keys(g.state.Heroes)) {
		hero := g.state.Heroes[id]
		if _, ok := g.tables.Heroes.Get(id); !ok {
			return fmt.Errorf("there is no hero %d", id)
		}
		if hero.Star < 1 || hero.Level < 1 {
			return fmt.Errorf("the star or the level of hero %d is below 1", id)
		}
		if err := checkCounts("skill", hero.Skills, g.tables.Skills.Get); err != nil {
			return fmt.Errorf("hero %d: %w", id, err)
		}
	}
	return nil
}

func checkCounts[K ~int64, R any](noun string, counts map[K]int64, row func(K) (*R, bool)) error {
	for _, id := range slices.Sorted(maps.Keys(counts)) {
		if _, ok := row(id); !ok {
			return fmt.Errorf("there is no %s %d", noun, id)
		}
		if count := counts[id]; count < 1 || count > MaxCount {
			return fmt.Errorf("%s %d cannot stand at %d", noun, id, count)
		}
	}
	return nil
}
