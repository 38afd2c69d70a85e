package heroplay

import (
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/play/simulate"
	"github.com/rulesheet/rulesheet/rules/heroes"
)

// Experiments measures the days until a free player has each listed hero, and
// the pulls that each banner takes.
func Experiments(tables *herodata.Tables) ([]simulate.Experiment, error) {
	var experiments []simulate.Experiment
	for _, how := range policies {
		if !how.pulls || tables.Banners.Len() > 0 {
			experiments = append(experiments, daysUntilHeroes(tables, how))
		}
	}
	for banner := range tables.Banners.All() {
		if banner.End.After(tables.Config.KingdomOpens) {
			experiments = append(experiments, singlePulls(tables, banner), batchPulls(tables, banner))
		}
	}
	return experiments, nil
}

func daysUntilHeroes(tables *herodata.Tables, how policy) simulate.Experiment {
	listed := lists.Filter(slices.Collect(tables.Heroes.All()), func(hero *herodata.Hero) bool { return hero.ListDisplay != 1 })
	yields := lists.Map(listed, func(hero *herodata.Hero) simulate.Yield {
		return simulate.Yield{Name: fmt.Sprintf("%s, %s", hero.Name, hero.Rare), Quantiles: true}
	})
	run := func(seed uint64, sample *simulate.Sample) error {
		p, err := newPlayer(tables, seed)
		if err != nil {
			return err
		}
		p.live(how, listed)
		for i, hero := range listed {
			if day, ok := p.joined[hero.ID]; ok {
				sample.Add(i, day)
			} else {
				sample.Never(i)
			}
		}
		return p.err
	}
	return simulate.Experiment{Name: "The day on which a free player has each hero", Policy: how.name, Yields: yields, Run: run}
}

// share is a yield that counts a kind of draw, among some of the draws.
type share struct {
	name      string
	exact     *big.Rat
	among, is func(heroes.Draw) bool
}

// singlePulls pulls until the first hit.
func singlePulls(tables *herodata.Tables, banner *herodata.Banner) simulate.Experiment {
	mean := meanPulls(tables, banner)
	shares := []share{{
		name: banner.Rare.String() + ", of all pulls", exact: new(big.Rat).Inv(mean),
		among: func(heroes.Draw) bool { return true }, is: func(d heroes.Draw) bool { return d.Hit },
	}}
	for row := range tables.BannerRarities.All() {
		if row.Banner == banner.ID {
			shares = append(shares, share{
				name: row.Rare.String() + ", of the others", exact: row.Chance.Rat(),
				among: func(d heroes.Draw) bool { return !d.Hit }, is: func(d heroes.Draw) bool { return d.Rare == row.Rare },
			})
		}
	}
	shares = append(shares, prizeShares(tables, banner)...)
	yields := []simulate.Yield{{Name: "pulls until " + banner.Rare.String(), Exact: mean, Quantiles: true}}
	for _, s := range shares {
		yields = append(yields, simulate.Yield{Name: s.name, Exact: s.exact, Rate: true})
	}
	return untilHit(tables, banner, 1, yields, func(draws []heroes.Draw, sample *simulate.Sample) {
		for i, s := range shares {
			if s.among(draws[0]) {
				sample.Hit(1+i, s.is(draws[0]))
			}
		}
	})
}

// batchPulls pulls whole batches until one has a hit.
func batchPulls(tables *herodata.Tables, banner *herodata.Banner) simulate.Experiment {
	yields := []simulate.Yield{
		{Name: "pulls until " + banner.Rare.String(), Quantiles: true},
		{Name: "batches that the floor raises", Rate: true},
	}
	return untilHit(tables, banner, banner.Batch, yields, func(draws []heroes.Draw, sample *simulate.Sample) {
		sample.Hit(1, draws[len(draws)-1].Raised)
	})
}

// untilHit pulls in steps of count. The first yield is the pulls paid for, and
// observe fills in the others.
func untilHit(
	tables *herodata.Tables, banner *herodata.Banner, count int64,
	yields []simulate.Yield, observe func([]heroes.Draw, *simulate.Sample),
) simulate.Experiment {
	run := func(seed uint64, sample *simulate.Sample) error {
		game, err := withTickets(tables, banner, seed)
		if err != nil {
			return err
		}
		for pulls := count; ; pulls += count {
			result, _, err := heroes.Do(game, heroes.Pull{Banner: banner.ID, Count: count})
			if err != nil {
				return err
			}
			observe(result.Draws, sample)
			if slices.ContainsFunc(result.Draws, func(d heroes.Draw) bool { return d.Hit }) {
				sample.Add(0, pulls)
				return nil
			}
		}
	}
	return simulate.Experiment{Name: "Banner " + banner.Name, Policy: fmt.Sprintf("%d at a time", count), Yields: yields, Run: run}
}

// withTickets is a player who comes to a banner's opening with tickets enough
// for its hard pity. Other experiments measure how long those take to save.
func withTickets(tables *herodata.Tables, banner *herodata.Banner, seed uint64) (*heroes.Game, error) {
	p, err := newPlayer(tables, seed)
	if err != nil {
		return nil, err
	}
	if early := banner.Start.Sub(p.Now()); early > 0 {
		p.do(heroes.Wait{For: (early + time.Second - 1).Truncate(time.Second)})
	}
	if p.err != nil {
		return nil, p.err
	}
	state := p.State()
	state.Items[banner.Ticket] = (banner.Hard + banner.Batch) * banner.TicketNum
	return heroes.Restore(tables, state)
}

// meanPulls is the sum, over each pull, of the chance of getting that far.
func meanPulls(tables *herodata.Tables, banner *herodata.Banner) *big.Rat {
	pity, _ := tables.Banners.Pity(banner.ID)
	mean, reached := new(big.Rat), big.NewRat(1, 1)
	for pull := int64(1); reached.Sign() > 0; pull++ {
		mean.Add(mean, reached)
		reached.Mul(reached, new(big.Rat).Sub(big.NewRat(1, 1), pity.Rate(pull)))
	}
	return mean
}

// prizeShares are those of the top rarity. Rows that give the same are one share.
func prizeShares(tables *herodata.Tables, banner *herodata.Banner) (shares []share) {
	var order []heroes.Draw
	weights, total := map[heroes.Draw]int64{}, int64(0)
	for row := range tables.BannerPrizes.All() {
		if row.Banner != banner.ID || row.Rare != banner.Rare {
			continue
		}
		prize := heroes.Draw{Item: herodata.ItemID(row.TypeData), Num: row.Number}
		if hero, ok := row.TypeDataInHeroes(tables); ok {
			prize.Hero, prize.Item = hero.ID, 0
		}
		order = append(order, prize)
		weights[prize] += row.Weight
		total += row.Weight
	}
	for _, prize := range lists.Distinct(order) {
		shares = append(shares, share{
			name:  fmt.Sprintf("%s, of the %s", prizeName(tables, prize.Hero, prize.Item, prize.Num), banner.Rare),
			exact: big.NewRat(weights[prize], total),
			among: func(d heroes.Draw) bool { return d.Hit },
			is:    func(d heroes.Draw) bool { return prize == heroes.Draw{Hero: d.Hero, Item: d.Item, Num: d.Num} },
		})
	}
	return shares
}
