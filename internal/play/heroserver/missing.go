package heroserver

import (
	"maps"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/rules/heroes"
)

// missing is what a player has and the tables lack. The engine would refuse it, so it is kept out of
// play and stays in the database: a row that a designer deletes and restores costs nobody anything.
type missing struct {
	heroes   map[herodata.HeroID]heroes.Hero
	skills   map[herodata.HeroID]map[herodata.SkillID]int64
	items    map[herodata.ItemID]int64
	soldiers map[herodata.SoldierID]int64

	civilization herodata.CivilizationID
	// level is the tavern's, and standIn the one that it plays at.
	level, standIn herodata.TavernLevelID
}

func takeMissing(state *heroes.State, tables *herodata.Tables) missing {
	m := missing{
		heroes:       takeUnknown(state.Heroes, tables.Heroes.Get),
		skills:       map[herodata.HeroID]map[herodata.SkillID]int64{},
		items:        takeUnknown(state.Items, tables.Items.Get),
		soldiers:     takeUnknown(state.Soldiers, tables.Soldiers.Get),
		civilization: state.Civilization,
		level:        state.Tavern.Level,
		standIn:      1,
	}
	for id, hero := range state.Heroes {
		if skills := takeUnknown(hero.Skills, tables.Skills.Get); skills != nil {
			m.skills[id] = skills
		}
	}
	if _, ok := tables.Civilizations.Get(state.Civilization); !ok && tables.Civilizations.Len() > 0 {
		state.Civilization = tables.Civilizations.Row(0).ID
	}
	for row := range tables.Tavern.All() {
		if row.Level <= m.level {
			m.standIn = max(m.standIn, row.Level)
		}
	}
	state.Tavern.Level = m.standIn
	return m
}

func takeUnknown[K comparable, V, R any](from map[K]V, row func(K) (*R, bool)) (taken map[K]V) {
	for id, value := range from {
		if _, ok := row(id); ok {
			continue
		}
		if taken == nil {
			taken = map[K]V{}
		}
		taken[id] = value
		delete(from, id)
	}
	return taken
}

func (m missing) putBack(state *heroes.State) {
	maps.Copy(state.Heroes, m.heroes)
	maps.Copy(state.Items, m.items)
	maps.Copy(state.Soldiers, m.soldiers)
	for id, skills := range m.skills {
		maps.Copy(state.Heroes[id].Skills, skills)
	}
	state.Civilization = m.civilization
	if state.Tavern.Level == m.standIn {
		state.Tavern.Level = m.level
	}
}
