package heroes

import (
	"fmt"
	"slices"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/rules/engine"
)

// Create makes the player, who gets the civilization's initial hero.
type Create struct{ Civilization herodata.CivilizationID }

func (a Create) String() string { return fmt.Sprintf("create %d", a.Civilization) }

func (a Create) apply(g *Game) error {
	if g.Created() {
		return ErrRoleExists
	}
	row, ok := g.tables.Civilizations.Get(a.Civilization)
	if !ok {
		return ErrConfig.Because("there is no civilization %d", a.Civilization)
	}
	g.state.Civilization = row.ID
	if !g.tables.Config.FreeBoxesReady {
		g.state.Tavern.SilverUsed = g.tavernLevel().SilverBoxCnt
		g.useFreeGold(g.tavernLevel().GoldBoxCnt)
	}
	g.emit(Event{Type: Created, Number: int64(row.ID)})
	g.addHero(row.InitialHeroRow(g.tables), 1, ReasonCivilization)
	return nil
}

// Created reports whether [Create] has been applied.
func (g *Game) Created() bool { return g.state.Civilization != 0 }

// Guide finishes a step of the beginner's guide. Steps may come in any order,
// and one that is finished again does nothing.
type Guide struct{ Step int64 }

func (a Guide) String() string { return fmt.Sprintf("guide %d", a.Step) }

func (a Guide) apply(g *Game) error {
	config := g.tables.Config
	if a.Step < 1 || a.Step > config.GuideSteps {
		return engine.ErrBadArgument.Because("the guide has steps 1 to %d, not %d", config.GuideSteps, a.Step)
	}
	at, finished := slices.BinarySearch(g.state.GuideSteps, a.Step)
	if finished {
		return nil
	}
	g.state.GuideSteps = slices.Insert(slices.Clone(g.state.GuideSteps), at, a.Step)
	g.emit(Event{Type: GuideFinished, Number: a.Step})
	if row, ok := config.GuideHeroRow(g.tables); ok && a.Step == config.GuideHeroStage && !g.state.GuideHeroGiven {
		g.state.GuideHeroGiven = true
		g.addHero(row, 1, ReasonGuide)
	}
	return nil
}
