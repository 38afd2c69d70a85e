package heroes

import (
	"fmt"

	"github.com/rulesheet/rulesheet/generated/herodata"
)

// Reward opens a package once, as a task, a mail or a shop would. It costs
// nothing, so a server must not take it from a client.
type Reward struct{ Package int64 }

// RewardInfo is all that an action won, with equal rewards merged. Each list is
// in the order in which its entries were first drawn. The fragments of a hero
// won again are not among the Items.
type RewardInfo struct {
	// Package is the one that was opened, or 0 for a banner.
	Package int64 `json:"groupId,omitempty"`
	Wallet
	Items    []RewardItem     `json:"items,omitempty"`
	Soldiers []RewardSoldiers `json:"soldiers,omitempty"`
	Heroes   []RewardHero     `json:"heroes,omitempty"`
}

// RewardItem is a number of one item.
type RewardItem struct {
	Item herodata.ItemID `json:"itemId"`
	Num  int64           `json:"num"`
}

// RewardSoldiers is a number of one kind of soldier.
type RewardSoldiers struct {
	Soldier herodata.SoldierID `json:"soldierId"`
	Num     int64              `json:"num"`
}

// RewardHero is a hero that was won Num times. IsNew is 1 if the first of them
// joined the player, and else 0. The others became fragments.
type RewardHero struct {
	Hero  herodata.HeroID `json:"heroId"`
	Num   int64           `json:"num"`
	IsNew int             `json:"isNew"`
}

func (a Reward) String() string { return fmt.Sprintf("reward %d", a.Package) }

func (a Reward) apply(g *Game) error {
	if _, ok := g.tables.Packages.Pool(a.Package); !ok {
		return ErrConfig.Because("there is no package %d", a.Package)
	}
	g.openPackage(a.Package, 1)
	g.grantLoot(a.Package, ReasonPackage)
	return nil
}

func (Reward) result(events []Event) RewardInfo { return *last(events, Rewarded).Reward }

// loot is what has been drawn and not yet granted. It has one entry for each
// distinct prize, so its size does not depend on the number of draws.
type loot struct {
	wins  []win
	place map[prize]int
}

type prize struct {
	kind herodata.RewardType
	id   int64
}

type win struct {
	prize
	count int64
}

func (l *loot) add(p prize, count int64) {
	at, ok := l.place[p]
	if !ok {
		at = len(l.wins)
		l.wins = append(l.wins, win{prize: p})
		l.place[p] = at
	}
	l.wins[at].count = plus(l.wins[at].count, count)
}

// openPackage draws into the loot. The pool opens nested packages by itself.
func (g *Game) openPackage(group, count int64) {
	pool, _ := g.tables.Packages.Pool(group)
	for range count {
		for drop := range pool.Open(&g.state.Rand) {
			won := prize{drop.Row.Type, drop.Row.TypeData}
			if items, ok := drop.Row.TypeDataInItemsSubType(g.tables); ok {
				item, _ := items.Pick(&g.state.Rand)
				won = prize{herodata.RewardTypeItem, int64(item.Row.ID)}
			}
			g.loot.add(won, drop.Count)
		}
	}
}

// grantLoot gives the loot to the player, and empties it.
func (g *Game) grantLoot(group int64, reason Reason) {
	info := &RewardInfo{Package: group}
	for _, w := range g.loot.wins {
		g.grant(w, reason, info)
	}
	g.loot.wins = g.loot.wins[:0]
	clear(g.loot.place)
	g.emit(Event{Type: Rewarded, Reason: reason, Reward: info})
}

func (g *Game) grant(w win, reason Reason, info *RewardInfo) {
	switch w.kind {
	case herodata.RewardTypeItem:
		item := herodata.ItemID(w.id)
		g.changeItem(item, w.count, reason)
		info.Items = append(info.Items, RewardItem{item, w.count})
	case herodata.RewardTypeCurrency:
		kind := g.tables.Currencies.MustGet(herodata.CurrencyID(w.id)).Kind
		g.changeCurrency(kind, w.count, reason)
		*info.at(kind) = w.count
	case herodata.RewardTypeSoldier:
		soldier := herodata.SoldierID(w.id)
		g.changeSoldiers(soldier, w.count, reason)
		info.Soldiers = append(info.Soldiers, RewardSoldiers{soldier, w.count})
	case herodata.RewardTypeHero:
		hero := RewardHero{Hero: herodata.HeroID(w.id), Num: w.count}
		if g.addHero(g.tables.Heroes.MustGet(hero.Hero), w.count, reason) {
			hero.IsNew = 1
		}
		info.Heroes = append(info.Heroes, hero)
	}
}
