package heroes

import (
	"fmt"

	"github.com/rulesheet/rulesheet/generated/herodata"
)

// GMHero grants a hero, which becomes fragments if it is owned. Like the other
// GM actions it is for staff and tests, and a server must not take it from a client.
type GMHero struct{ Hero herodata.HeroID }

func (a GMHero) String() string { return fmt.Sprintf("gm hero %d", a.Hero) }

func (a GMHero) apply(g *Game) error {
	row, err := g.heroRow(a.Hero)
	if err == nil {
		g.addHero(row, 1, ReasonGM)
	}
	return err
}

// GMAll grants every hero that is missing, hidden ones included.
type GMAll struct{}

func (GMAll) String() string { return "gm all" }

func (GMAll) apply(g *Game) error {
	for row := range g.tables.Heroes.All() {
		if !g.Owns(row.ID) {
			g.addHero(row, 1, ReasonGM)
		}
	}
	return nil
}

// GMRestore puts back a hero that is missing, and does nothing for an owned one.
type GMRestore struct{ Hero herodata.HeroID }

func (a GMRestore) String() string { return fmt.Sprintf("gm restore %d", a.Hero) }

func (a GMRestore) apply(g *Game) error {
	row, err := g.heroRow(a.Hero)
	if err == nil && !g.Owns(row.ID) {
		g.addHero(row, 1, ReasonRestore)
	}
	return err
}

// GMSkills unlocks all of an owned hero's skills, at their top level.
type GMSkills struct{ Hero herodata.HeroID }

func (a GMSkills) String() string { return fmt.Sprintf("gm skills %d", a.Hero) }

func (a GMSkills) apply(g *Game) error {
	row, err := g.heroRow(a.Hero)
	if err != nil {
		return err
	}
	if !g.Owns(row.ID) {
		return ErrNotOwned.Because("%s is not owned", row.Name)
	}
	hero := g.state.Heroes[row.ID]
	hero.Skills = map[herodata.SkillID]int64{}
	for skill := range row.SkillRows(g.tables) {
		hero.Skills[skill.ID] = skill.MaxLevel
	}
	g.setHero(row.ID, hero)
	g.emit(Event{Type: SkillsRaised, Hero: row.ID, Info: new(hero.clone())})
	return nil
}

// GMItem puts items into the bag.
type GMItem struct {
	Item  herodata.ItemID
	Count int64
}

func (a GMItem) String() string { return fmt.Sprintf("gm item %d %d", a.Item, a.Count) }

func (a GMItem) apply(g *Game) error {
	if _, ok := g.tables.Items.Get(a.Item); !ok {
		return ErrConfig.Because("there is no item %d", a.Item)
	}
	if a.Count < 1 {
		return badCount(a.Count)
	}
	g.changeItem(a.Item, a.Count, ReasonGM)
	return nil
}

// GMDenar gives denar.
type GMDenar struct{ Count int64 }

func (a GMDenar) String() string { return fmt.Sprintf("gm denar %d", a.Count) }

func (a GMDenar) apply(g *Game) error {
	if a.Count < 1 {
		return badCount(a.Count)
	}
	g.changeCurrency(herodata.CurrencyKindDenar, a.Count, ReasonGM)
	return nil
}
