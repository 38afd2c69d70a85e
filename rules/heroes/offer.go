package heroes

import (
	"time"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/internal/base/words"
)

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
