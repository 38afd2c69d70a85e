package heroes

import "github.com/rulesheet/rulesheet/generated/herodata"

// addHero is the only way that a hero is gained, whatever their source. It adds a
// number of copies, and reports whether the first was new.
func (g *Game) addHero(row *herodata.Hero, copies int64, reason Reason) (isNew bool) {
	isNew = !g.Owns(row.ID)
	if isNew {
		g.recruit(row, reason)
		copies--
	}
	if copies > 0 {
		each, _ := g.tables.Config.DuplicateShare.Times(row.GetItemNum) // both are bounded in the project file
		g.emit(Event{Type: Duplicated, Reason: reason, Hero: row.ID, Number: copies})
		g.changeItem(row.GetItem, times(copies, each), ReasonDuplicate)
	}
	return isNew
}

func (g *Game) recruit(row *herodata.Hero, reason Reason) {
	hero := Hero{Star: row.InitStar, Level: 1, SummonTime: g.Now().Unix(), Skills: map[herodata.SkillID]int64{}}
	for skill := range row.SkillRows(g.tables) {
		if skill.UnlockStar <= hero.Star {
			hero.Skills[skill.ID] = 1
		}
	}
	g.setHero(row.ID, hero)
	g.emit(Event{Type: HeroAdded, Reason: reason, Hero: row.ID, Info: new(hero.clone())})
	g.emit(Event{Type: RecruitCounted, Hero: row.ID, Total: int64(len(g.state.Heroes))})
	g.emit(Event{Type: NewHeroOffer, Hero: row.ID})
	g.emit(Event{Type: GarrisonChanged, Hero: g.Garrison()})
	g.emit(Event{Type: PowerRecalculated, Total: g.Power()})
}

func (g *Game) setHero(id herodata.HeroID, hero Hero) {
	g.state.Heroes = copyOf(g.state.Heroes)
	g.state.Heroes[id] = hero
}

// heroRow makes the first two checks of every request that names a hero.
func (g *Game) heroRow(id herodata.HeroID) (*herodata.Hero, error) {
	if id == 0 {
		return nil, ErrHeroArgument
	}
	row, ok := g.tables.Heroes.Get(id)
	if !ok {
		return nil, noHero(id)
	}
	return row, nil
}

func noHero(id herodata.HeroID) error { return ErrConfig.Because("there is no hero %d", id) }

// Owns reports whether the player has a hero.
func (g *Game) Owns(id herodata.HeroID) bool {
	_, ok := g.state.Heroes[id]
	return ok
}

// Power is the sum of the owned heroes' scores.
func (g *Game) Power() (power int64) {
	for id := range g.state.Heroes {
		power += g.tables.Heroes.MustGet(id).Score
	}
	return power
}

// Garrison is the owned hero with the highest score, or 0. Of equals, it is the
// first in the sheet.
func (g *Game) Garrison() (id herodata.HeroID) {
	best := int64(-1)
	for row := range g.tables.Heroes.All() {
		if row.Score > best && g.Owns(row.ID) {
			id, best = row.ID, row.Score
		}
	}
	return id
}

// Status is where a hero stands in the hero list.
type Status string

// The statuses.
const (
	Owned      Status = "owned"
	Summonable Status = "summonable"
	NotYet     Status = "not_yet" // for want of fragments, of days, or both
)

// Listing is a line of the hero list.
type Listing struct {
	Hero   herodata.HeroID `json:"hero"`
	Status Status          `json:"status"`
	// Fragments are those in the bag, of the Needed for a summon.
	Fragments int64 `json:"fragments"`
	Needed    int64 `json:"needed"`
	// DaysLeft is how long until the kingdom is old enough for a summon.
	DaysLeft int64 `json:"days_left,omitempty"`
}

// List returns what a client needs to draw the hero list, in the sheet's order.
// Hidden heroes are left out, even when owned.
func (g *Game) List() []Listing {
	list := make([]Listing, 0, g.tables.Heroes.Len())
	for row := range g.tables.Heroes.All() {
		if row.ListDisplay == 1 {
			continue
		}
		line := Listing{Hero: row.ID, Status: NotYet, Fragments: g.Count(row.GetItem), Needed: row.GetItemNum}
		switch {
		case g.Owns(row.ID):
			line.Status = Owned
		case g.OpenDays() < row.GetLimit:
			line.DaysLeft = row.GetLimit - g.OpenDays()
		case line.Fragments >= line.Needed:
			line.Status = Summonable
		}
		list = append(list, line)
	}
	return list
}
