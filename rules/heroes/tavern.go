package heroes

import (
	"fmt"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/rules/engine"
)

// Payment is how boxes are paid for.
type Payment string

// The payments.
const (
	PayFree  Payment = "free"
	PayKey   Payment = "key"
	PayDenar Payment = "denar"
)

// OpenBox opens Count of the tavern's boxes: one if it is free, and else up to
// the tables' openLimit. The protocol's type is the Box's number.
type OpenBox struct {
	Box   herodata.Box
	Pay   Payment
	Count int64
}

// BoxResult is what a batch of boxes gave.
type BoxResult struct {
	Box    herodata.Box `json:"type"`
	Count  int64        `json:"count"`
	Reward RewardInfo   `json:"rewardInfo"`
}

func (a OpenBox) String() string { return fmt.Sprintf("open %s %s %d", a.Box, a.Pay, a.Count) }

func (a OpenBox) apply(g *Game) error {
	offer, ok := g.Offer(a.Box)
	switch limit := g.tables.Config.OpenLimit; {
	case !ok:
		return engine.ErrBadArgument.Because("a box is silver (1) or gold (2), not %d", a.Box)
	case a.Count < 1:
		return badCount(a.Count)
	case a.Pay == PayFree && a.Count > 1:
		return engine.ErrBadArgument.Because("free boxes are opened one at a time")
	case a.Count > limit:
		return ErrBatchTooLarge.Because("one request opens at most %s boxes", grouped(limit))
	}
	if err := a.pay(g, offer); err != nil {
		return err
	}
	g.openBoxes(a.Box, a.Count)
	g.emit(Event{Type: TavernTask, Box: a.Box, Number: a.Count})
	return nil
}

func (a OpenBox) result(events []Event) BoxResult {
	return BoxResult{Box: a.Box, Count: a.Count, Reward: *last(events, Rewarded).Reward}
}

func (a OpenBox) pay(g *Game, offer Offer) error {
	switch a.Pay {
	case PayFree:
		return g.useFreeBox(a.Box, offer)
	case PayKey:
		return g.take(offer.Key, times(offer.Keys, a.Count), ReasonTavernCost, ErrFewItems)
	case PayDenar:
		price := times(offer.Denar, a.Count)
		if g.state.Denar < price {
			return ErrFewDenar.Because("it takes %s denar, and the player has %s", grouped(price), grouped(g.state.Denar))
		}
		g.changeCurrency(herodata.CurrencyKindDenar, -price, ReasonTavernCost)
		return nil
	}
	return engine.ErrBadArgument.Because("a box is paid for with free, key or denar, not %.40q", a.Pay)
}

func (g *Game) openBoxes(box herodata.Box, count int64) {
	config := g.tables.Config
	group, fixed := config.SilverBoxItemPackage, int64(0)
	if box == herodata.BoxGold {
		group = config.GoldBoxItemPackage
		if !g.state.Tavern.GoldOpened {
			g.state.Tavern.GoldOpened = true
			fixed = 1
			if config.FirstRewardWholeBatch {
				fixed = count
			}
		}
	}
	g.openPackage(config.GoldBoxFirstReward, fixed)
	g.openPackage(group, count-fixed)
	if fixed == count {
		group = config.GoldBoxFirstReward
	}
	g.grantLoot(group, ReasonTavernGain)
}

// SetTavern sets the tavern's level, which is the host's business. Free boxes
// that were used stay used, and a running timer keeps its end.
type SetTavern struct{ Level herodata.TavernLevelID }

func (a SetTavern) String() string { return fmt.Sprintf("tavern %d", a.Level) }

func (a SetTavern) apply(g *Game) error {
	if _, ok := g.tables.Tavern.Get(a.Level); !ok {
		return ErrConfig.Because("the tavern has levels 1 to %d, not %d", g.tables.Tavern.Len(), a.Level)
	}
	g.state.Tavern.Level = a.Level
	g.emit(Event{Type: TavernSet, Number: int64(a.Level)})
	return nil
}
