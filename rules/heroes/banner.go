package heroes

import (
	"fmt"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/rules/engine"
)

// ErrBannerClosed refuses a [Pull] before a banner's start, or from its end on.
var ErrBannerClosed = &engine.Refusal{Code: "BANNER_NOT_OPEN", Message: "the banner is not open"}

// Pull spends tickets on a banner. Count is 1, or the banner's batch.
type Pull struct {
	Banner herodata.BannerID
	Count  int64
}

// PullResult is each pull in turn, and what they come to.
type PullResult struct {
	Draws  []Draw     `json:"draws"`
	Reward RewardInfo `json:"rewardInfo"`
}

// Draw is one pull. It won Num of either a Hero or an Item.
type Draw struct {
	Banner herodata.BannerID `json:"banner"`
	// Nth counts the pulls since the banner's last hit, this one included.
	Nth  int64           `json:"nth"`
	Hit  bool            `json:"hit,omitempty"`
	Rare herodata.Rarity `json:"rare"`
	// Raised says that the batch's floor lifted it to that rarity.
	Raised bool            `json:"raised,omitempty"`
	Hero   herodata.HeroID `json:"heroId,omitempty"`
	Item   herodata.ItemID `json:"itemId,omitempty"`
	Num    int64           `json:"num"`
}

func (a Pull) String() string { return fmt.Sprintf("pull %d %d", a.Banner, a.Count) }

func (a Pull) apply(g *Game) error {
	banner, ok := g.tables.Banners.Get(a.Banner)
	switch now := g.Now(); {
	case !ok:
		return ErrConfig.Because("there is no banner %d", a.Banner)
	case a.Count != 1 && a.Count != banner.Batch:
		return engine.ErrBadArgument.Because("pulls come 1 or %d at a time, not %d", banner.Batch, a.Count)
	case now.Before(banner.Start):
		return ErrBannerClosed.Because("%s opens in %s", banner.Name, words.Duration(banner.Start.Sub(now)))
	case !now.Before(banner.End):
		return ErrBannerClosed.Because("%s has ended", banner.Name)
	}
	if err := g.take(banner.Ticket, times(banner.TicketNum, a.Count), ReasonBannerCost, ErrFewItems); err != nil {
		return err
	}
	g.state.Misses = copyOf(g.state.Misses)
	floorMet := a.Count == 1
	for left := a.Count; left > 0; left-- {
		draw := g.drawRarity(banner)
		floorMet = floorMet || draw.Rare >= banner.FloorRare
		// A hit is never raised, and nothing is raised to a hit, so the floor
		// leaves the pity's published rate as it is.
		if left == 1 && !floorMet && !draw.Hit {
			draw.Rare, draw.Raised = banner.FloorRare, true
		}
		g.drawPrize(&draw)
		g.emit(Event{Type: Pulled, Draw: &draw})
	}
	g.grantLoot(0, ReasonBannerGain)
	return nil
}

func (Pull) result(events []Event) PullResult {
	result := PullResult{Reward: *last(events, Rewarded).Reward}
	for _, event := range events {
		if event.Type == Pulled {
			result.Draws = append(result.Draws, *event.Draw)
		}
	}
	return result
}

// Misses counts a banner's pulls since its last hit.
func (g *Game) Misses(banner herodata.BannerID) int64 { return g.state.Misses[banner] }

func (g *Game) drawRarity(banner *herodata.Banner) Draw {
	pity, _ := g.tables.Banners.Pity(banner.ID)
	before := g.Misses(banner.ID)
	hit, after := pity.Pull(&g.state.Rand, before)
	setCount(g.state.Misses, banner.ID, after)
	draw := Draw{Banner: banner.ID, Nth: before + 1, Hit: hit, Rare: banner.Rare}
	if !hit {
		rarities, _ := g.tables.BannerRarities.Pool(banner.ID)
		drop, _ := rarities.Pick(&g.state.Rand)
		draw.Rare = drop.Row.Rare
	}
	return draw
}

func (g *Game) drawPrize(draw *Draw) {
	prizes, _ := g.tables.BannerPrizes.Pool(draw.Banner, draw.Rare)
	drop, _ := prizes.Pick(&g.state.Rand)
	draw.Num = drop.Count
	if drop.Row.Type == herodata.RewardTypeHero {
		draw.Hero = herodata.HeroID(drop.Row.TypeData)
	} else {
		draw.Item = herodata.ItemID(drop.Row.TypeData)
	}
	g.loot.add(prize{drop.Row.Type, drop.Row.TypeData}, drop.Count)
}

func (g *Game) pulls() (actions []Action) {
	for banner := range g.tables.Banners.All() {
		actions = append(actions, Pull{banner.ID, 1}, Pull{banner.ID, banner.Batch})
	}
	return actions
}

// checkBanners finds the empty draws that the project's asserts rule out, but
// that a baseline or a lowered severity could let through.
func checkBanners(tables *herodata.Tables) error {
	var needed []herodata.BannerRarity
	for banner := range tables.Banners.All() {
		if _, ok := tables.BannerRarities.Pool(banner.ID); !ok {
			return fmt.Errorf("banner %d has no rarities", banner.ID)
		}
		needed = append(needed,
			herodata.BannerRarity{Banner: banner.ID, Rare: banner.Rare},
			herodata.BannerRarity{Banner: banner.ID, Rare: banner.FloorRare})
	}
	for row := range tables.BannerRarities.All() {
		needed = append(needed, *row)
	}
	for _, need := range needed {
		if _, ok := tables.BannerPrizes.Pool(need.Banner, need.Rare); !ok {
			return fmt.Errorf("banner %d has no %s prize", need.Banner, need.Rare)
		}
	}
	return nil
}
