package tileplay

import (
	"fmt"
	"math/big"

	"github.com/rulesheet/rulesheet/generated/tiledata"
	"github.com/rulesheet/rulesheet/internal/play/simulate"
	"github.com/rulesheet/rulesheet/rules/tiles"
)

// forgePolicies stop at each rarity in turn.
func forgePolicies(tables *tiledata.Tables) []policy {
	var all []policy
	rarity, reached := tables.Settings.ForgeFirstRarity, big.NewRat(1, 1)
	for challenges := 0; ; challenges++ {
		yields := []simulate.Yield{{Name: "piece kept", Rate: true, Exact: reached}}
		all = append(all, policy{"claim at " + string(rarity), yields, func(p *player, sample *simulate.Sample) {
			for i := 0; i < challenges && p.playing(); i++ {
				p.do(tiles.Challenge(), tiles.Done())
			}
			if p.playing() {
				p.do(tiles.Claim())
			}
			sample.Add(0, p.got(tiledata.RewardGear))
		}})
		step, ok := tables.Forge.Get(tiledata.ForgeStepID(challenges + 1))
		if !ok || rarity == tables.Settings.ForgeTopRarity {
			return all
		}
		rarity, reached = step.Rarity, product(reached, step.Chance.Rat())
	}
}

// battlePolicies first vary when to stand, and then, standing on the best total
// of those, when to collect.
func battlePolicies(tables *tiledata.Tables) []policy {
	settings := &tables.Settings
	var all []policy
	var best int64
	bestRate := big.NewRat(-1, 1)
	// Below this range no die can bust, and at its end every die does.
	for standOn := max(1, settings.BattleLimit-settings.BattleDieSides+1); standOn <= settings.BattleLimit; standOn++ {
		rate := handWins(settings, standOn)
		if rate.Cmp(bestRate) > 0 {
			best, bestRate = standOn, rate
		}
		yields := []simulate.Yield{{Name: "first hand won", Rate: true, Exact: rate}}
		all = append(all, policy{fmt.Sprint("stand on ", standOn), yields, func(p *player, sample *simulate.Sample) {
			sample.Hit(0, p.playHand(standOn))
		}})
	}
	const longestStreak = 50
	rate := big.NewRat(1, 1)
	for wins := int64(1); wins <= longestStreak; wins++ {
		rate = product(rate, bestRate)
		// Collecting later for the same points is never better.
		if value := tiles.StreakValue(tables, wins); value != tiles.StreakValue(tables, wins-1) {
			yields := []simulate.Yield{{Name: "points", Exact: product(rate, big.NewRat(value, 1))}}
			name := fmt.Sprintf("stand on %d, collect after %s", best, count(wins, "win"))
			all = append(all, policy{name, yields, func(p *player, sample *simulate.Sample) {
				for won := int64(1); p.playHand(best); won++ {
					p.do(either(won < wins, tiles.Rematch(), tiles.Collect()))
				}
				sample.Add(0, p.got(tiledata.RewardPoints))
			}})
		}
	}
	return all
}
