package heroes

import (
	"strconv"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/rules/engine"
)

// Count returns how many of an item are in the bag.
func (g *Game) Count(item herodata.ItemID) int64 { return g.state.Items[item] }

// Wallet returns the player's currencies.
func (g *Game) Wallet() Wallet { return g.state.Wallet }

// take removes items from the bag, or gives the refusal if it has too few.
func (g *Game) take(item herodata.ItemID, count int64, reason Reason, tooFew *engine.Refusal) error {
	if held := g.Count(item); held < count {
		return tooFew.Because("it takes %s × %s (%d), and the bag has %s",
			grouped(count), g.tables.Items.MustGet(item).Name, item, grouped(held))
	}
	g.changeItem(item, -count, reason)
	return nil
}

// The next three are the only ways in which a count changes, so each change has
// its event and its reason.

func (g *Game) changeItem(item herodata.ItemID, by int64, reason Reason) {
	if total, ok := g.sum(g.state.Items[item], by); ok {
		setCount(g.state.Items, item, total)
		g.emit(Event{Type: ItemChanged, Reason: reason, Item: item, Number: by, Total: total})
	}
}

func (g *Game) changeSoldiers(soldier herodata.SoldierID, by int64, reason Reason) {
	if total, ok := g.sum(g.state.Soldiers[soldier], by); ok {
		setCount(g.state.Soldiers, soldier, total)
		g.emit(Event{Type: SoldiersChanged, Reason: reason, Soldier: soldier, Number: by, Total: total})
	}
}

func (g *Game) changeCurrency(kind herodata.CurrencyKind, by int64, reason Reason) {
	held := g.state.at(kind)
	if total, ok := g.sum(*held, by); ok {
		*held = total
		g.emit(Event{Type: CurrencyChanged, Reason: reason, Currency: kind, Number: by, Total: total})
	}
}

// sum returns a count after a change, and whether there is a change to make.
func (g *Game) sum(held, by int64) (int64, bool) {
	if by > MaxCount-held {
		g.overflow = ErrOverflow
		return 0, false
	}
	return held + by, by != 0
}

// tooMany stands for any gain past MaxCount, so that adding gains cannot wrap.
const tooMany = MaxCount + 1

func plus(a, b int64) int64 { return min(a+min(b, tooMany), tooMany) }

func times(a, b int64) int64 {
	if b != 0 && a > tooMany/b {
		return tooMany
	}
	return a * b
}

func badCount(count int64) error {
	return engine.ErrBadArgument.Because("a count must be 1 or more, not %d", count)
}

func grouped(n int64) string { return words.Grouped(strconv.FormatInt(n, 10)) }
