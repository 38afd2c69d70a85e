package heroes

import (
	"fmt"
	"time"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/internal/base/words"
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

// Offer is the ways in which one box can be had now.
type Offer struct {
	// Free boxes are left, of which the next can be opened after FreeIn. With
	// none left, FreeIn is the time until they are back, or 0 if the tavern's
	// level has none.
	Free   int64
	FreeIn time.Duration
	// One box costs Keys of the item Key, or else Denar.
	Key   herodata.ItemID
	Keys  int64
	Denar int64
}

// Offer returns a box's offer, or false if there is no such box.
func (g *Game) Offer(box herodata.Box) (offer Offer, ok bool) {
	config, level, used := g.tables.Config, g.tavernLevel(), g.state.Tavern
	switch box {
	case herodata.BoxSilver:
		offer = Offer{Key: config.SilverBoxOpenItem, Keys: config.SilverBoxOpenItemNum}
		offer.Free = max(level.SilverBoxCnt-used.SilverUsed, 0)
		if level.SilverBoxCnt > 0 {
			offer.FreeIn = g.until(used.SilverReadyAt)
		}
		if level.SilverBoxCnt > 0 && offer.Free == 0 {
			offer.FreeIn = max(offer.FreeIn, g.UntilTomorrow())
		}
	case herodata.BoxGold:
		offer = Offer{Free: max(level.GoldBoxCnt-used.GoldUsed, 0), Key: config.GoldBoxOpenItem, Keys: config.GoldBoxOpenItemNum}
		if level.GoldBoxCnt > 0 && offer.Free == 0 {
			offer.FreeIn = g.until(used.GoldBackAt)
		}
	default:
		return offer, false
	}
	// The check demands a price. Should tables get past it, none must not mean free.
	offer.Denar = g.tables.Items.MustGet(offer.Key).ShopPrice.Or(tooMany)
	return offer, true
}

func (g *Game) tavernLevel() *herodata.TavernLevel {
	return g.tables.Tavern.MustGet(g.state.Tavern.Level)
}

func (g *Game) useFreeBox(box herodata.Box, offer Offer) error {
	const noneFree = "the tavern gives none free at this level"
	silver := box == herodata.BoxSilver
	switch {
	case offer.Free == 0 && offer.FreeIn == 0 && silver:
		return ErrNoFreeSilver.Because(noneFree)
	case offer.Free == 0 && offer.FreeIn == 0:
		return ErrNoFreeGold.Because(noneFree)
	case silver && offer.Free == 0:
		return ErrNoFreeSilver.Because("today's free silver boxes are used up; wait %s", words.Duration(offer.FreeIn))
	case silver && offer.FreeIn > 0:
		return ErrSilverCooling.Because("the next free silver box is not ready; wait %s", words.Duration(offer.FreeIn))
	case silver:
		g.state.Tavern.SilverUsed++
		g.state.Tavern.SilverReadyAt = g.state.Clock + seconds(g.tables.Config.SilverBoxCD)
	case offer.Free == 0:
		return ErrNoFreeGold.Because("no free gold box is left; wait %s", words.Duration(offer.FreeIn))
	default:
		g.useFreeGold(1)
	}
	return nil
}

// useFreeGold starts the timer with the first box. All are back when it ends.
func (g *Game) useFreeGold(count int64) {
	used := &g.state.Tavern
	if used.GoldUsed == 0 && count > 0 {
		used.GoldBackAt = g.state.Clock + seconds(g.tavernLevel().GoldBoxCD)
	}
	used.GoldUsed += count
}

func (g *Game) refillFreeBoxes(newDay bool) {
	used := &g.state.Tavern
	if newDay {
		used.SilverUsed = 0
	}
	if used.GoldBackAt <= g.state.Clock {
		used.GoldUsed, used.GoldBackAt = 0, 0
	}
}
