package heroplay

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/rules/heroes"
)

// lastPlayedDay is the last day that a free player plays.
const lastPlayedDay = 730

// policy is how a free player plays. All of them spend keys at once and denar
// on gold boxes, and keep statues until those complete a summon.
type policy struct {
	name string
	// punctual players come back the moment that a free box is ready. The others
	// come at the start of each day, and stay for that day's silver boxes.
	punctual bool
	pulls    bool
}

var policies = []policy{
	{name: "once a day"},
	{name: "every box", punctual: true},
	{name: "every box, banners", punctual: true, pulls: true},
}

// player sends the actions of a policy. It keeps the first refusal, which is a
// fault in the policy, and sends nothing after it.
type player struct {
	*heroes.Game
	err    error
	events []heroes.Event // reused
	// joined has the day on which each hero came.
	joined map[herodata.HeroID]int64
}

// newPlayer creates a player of a civilization that the seed picks.
func newPlayer(tables *herodata.Tables, seed uint64) (*player, error) {
	game, err := heroes.New(tables, seed)
	if err != nil {
		return nil, err
	}
	if tables.Civilizations.Len() == 0 {
		return nil, errors.New("there is no civilization to choose")
	}
	p := &player{Game: game, joined: map[herodata.HeroID]int64{}}
	p.do(heroes.Create{Civilization: tables.Civilizations.Row(int(seed % uint64(tables.Civilizations.Len()))).ID})
	return p, p.err
}

func (p *player) do(action heroes.Action) {
	if p.err != nil {
		return
	}
	events, err := p.AppendApply(p.events[:0], action)
	p.events = events
	if err != nil {
		p.err = fmt.Errorf("%s: %w", action, err)
	}
	for i := range events {
		if events[i].Type == heroes.HeroAdded {
			p.joined[events[i].Hero] = p.OpenDays()
		}
	}
}

// live plays until every wanted hero is owned, or until lastPlayedDay.
func (p *player) live(how policy, wanted []*herodata.Hero) {
	p.do(heroes.Guide{Step: p.Tables().Config.GuideHeroStage})
	level := herodata.TavernLevelID(1)
	for wanted = slices.Clone(wanted); len(wanted) > 0 && p.OpenDays() <= lastPlayedDay && p.err == nil; {
		if due, ok := p.Tables().Tavern.At(p.OpenDays()); ok && due.Level != level {
			level = due.Level
			p.do(heroes.SetTavern{Level: level})
		}
		p.openBoxes()
		if how.pulls {
			p.pullBanners()
		}
		wanted = slices.DeleteFunc(wanted, p.obtain)
		p.do(heroes.Wait{For: p.nextVisit(how)})
	}
}

func (p *player) openBoxes() {
	limit := p.Tables().Config.OpenLimit
	for _, box := range []herodata.Box{herodata.BoxSilver, herodata.BoxGold} {
		offer, _ := p.Offer(box)
		for ; offer.Free > 0 && offer.FreeIn == 0 && p.err == nil; offer, _ = p.Offer(box) {
			p.do(heroes.OpenBox{Box: box, Pay: heroes.PayFree, Count: 1})
		}
		if count := p.Count(offer.Key) / offer.Keys; count > 0 {
			p.do(heroes.OpenBox{Box: box, Pay: heroes.PayKey, Count: min(count, limit)})
		}
		if count := p.Wallet().Denar / offer.Denar; count > 0 && box == herodata.BoxGold {
			p.do(heroes.OpenBox{Box: box, Pay: heroes.PayDenar, Count: min(count, limit)})
		}
	}
}

func (p *player) pullBanners() {
	for banner := range p.Tables().Banners.All() {
		tickets := p.Count(banner.Ticket)
		if tickets == 0 || p.Now().Before(banner.Start) || !p.Now().Before(banner.End) {
			continue
		}
		for range tickets / banner.TicketNum {
			p.do(heroes.Pull{Banner: banner.ID, Count: 1})
		}
	}
}

// obtain summons a hero if fragments and statues suffice, and reports whether
// it is owned.
func (p *player) obtain(hero *herodata.Hero) bool {
	if p.Owns(hero.ID) || p.OpenDays() < hero.GetLimit {
		return p.Owns(hero.ID)
	}
	if short := hero.GetItemNum - p.Count(hero.GetItem); short > 0 {
		statue, ok := hero.Exchange.Get()
		if !ok || p.Count(statue) < short || p.Tables().Config.ExchangeNeedsHero {
			return false
		}
		p.do(heroes.Exchange{Hero: hero.ID, Count: short})
	}
	p.do(heroes.Summon{Hero: hero.ID})
	return true
}

func (p *player) nextVisit(how policy) time.Duration {
	wait := p.UntilTomorrow()
	if silver, _ := p.Offer(herodata.BoxSilver); silver.FreeIn > 0 {
		wait = min(wait, silver.FreeIn)
	}
	if gold, _ := p.Offer(herodata.BoxGold); gold.FreeIn > 0 && how.punctual {
		wait = min(wait, gold.FreeIn)
	}
	return wait
}
