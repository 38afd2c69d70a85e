package heroes

import (
	"fmt"

	"github.com/rulesheet/rulesheet/generated/herodata"
)

// Summon spends a hero's fragments on that hero. A Hero of 0 is a request that
// names none.
type Summon struct{ Hero herodata.HeroID }

// SummonResult is the new hero.
type SummonResult struct {
	HeroID herodata.HeroID `json:"heroId"`
	Hero
}

func (a Summon) String() string { return fmt.Sprintf("summon %d", a.Hero) }

func (a Summon) apply(g *Game) error {
	row, err := g.heroRow(a.Hero)
	switch {
	case err != nil:
		return err
	case g.OpenDays() < row.GetLimit:
		return ErrTooEarly.Because("%s can be summoned from day %d, and this is day %d", row.Name, row.GetLimit, g.OpenDays())
	case g.Owns(row.ID):
		return ErrOwned.Because("%s is already owned", row.Name)
	}
	if err := g.take(row.GetItem, row.GetItemNum, ReasonSummonCost, ErrFewFragments); err != nil {
		return err
	}
	g.addHero(row, 1, ReasonSummon)
	return nil
}

func (a Summon) result(events []Event) SummonResult {
	return SummonResult{HeroID: a.Hero, Hero: last(events, HeroAdded).Info.clone()}
}

// Exchange turns Count statues into as many of a hero's fragments.
type Exchange struct {
	Hero  herodata.HeroID
	Count int64
}

// ExchangeResult is the fragment, and how many of it the bag now has.
type ExchangeResult struct {
	Item  herodata.ItemID `json:"itemId"`
	Total int64           `json:"total"`
}

func (a Exchange) String() string { return fmt.Sprintf("exchange %d %d", a.Hero, a.Count) }

func (a Exchange) apply(g *Game) error {
	row, err := g.heroRow(a.Hero)
	if err != nil {
		return err
	}
	statue, ok := row.Exchange.Get()
	switch {
	case a.Count < 1:
		return badCount(a.Count)
	case !ok:
		return ErrNoExchange.Because("no statue converts into the fragments of %s", row.Name)
	case g.tables.Config.ExchangeNeedsHero && !g.Owns(row.ID):
		return ErrNotOwned.Because("statues are exchanged only for an owned hero, which %s is not", row.Name)
	case g.skillsFull(row.ID):
		return ErrSkillsFull.Because("the skills of %s are all at their top level", row.Name)
	}
	if err := g.take(statue, a.Count, ReasonExchangeCost, ErrFewStatues); err != nil {
		return err
	}
	g.changeItem(row.GetItem, a.Count, ReasonExchangeGain)
	return nil
}

func (Exchange) result(events []Event) ExchangeResult {
	gain := last(events, ItemChanged)
	return ExchangeResult{Item: gain.Item, Total: gain.Total}
}

func (g *Game) skillsFull(id herodata.HeroID) bool {
	skills := g.state.Heroes[id].Skills
	for skill, level := range skills {
		if level < g.tables.Skills.MustGet(skill).MaxLevel {
			return false
		}
	}
	return int64(len(skills)) >= g.tables.Config.ExchangeSkillCnt
}
