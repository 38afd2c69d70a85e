package tileplay

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/codegen/table"
	"github.com/rulesheet/rulesheet/generated/tiledata"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/play/simulate"
	"github.com/rulesheet/rulesheet/rules/tiles"
)

// Experiments compares the ways to play one landing on each tile.
func Experiments(tables *tiledata.Tables) ([]simulate.Experiment, error) {
	if _, err := tiles.New(tables, 0); err != nil {
		return nil, err
	}
	if landingSpins(tables) == nil {
		return nil, errors.New("a spin wins one free spin or more on average, so the reels might never stop")
	}
	var all []simulate.Experiment
	for tile := range tables.Tiles.All() {
		for _, policy := range policies[tile.Event](tables) {
			run := landing(tables, tile, policy.play)
			all = append(all, simulate.Experiment{Name: tile.Name, Policy: policy.name, Yields: policy.yields, Run: run})
		}
	}
	return all, nil
}

type policy struct {
	name   string
	yields []simulate.Yield
	play   strategy
}

type strategy = func(*player, *simulate.Sample)

var policies = map[tiledata.Event]func(*tiledata.Tables) []policy{
	tiledata.EventChest:      chestPolicies,
	tiledata.EventForge:      forgePolicies,
	tiledata.EventDiceBattle: battlePolicies,
	tiledata.EventScratch:    scratchPolicies,
	tiledata.EventClaw:       clawPolicies,
	tiledata.EventDicereel:   reelPolicies,
}

// rewardYields has a yield for each reward that can be won, and observes them.
func rewardYields(mean func(tiledata.Reward) *big.Rat) ([]simulate.Yield, func(*player, *simulate.Sample)) {
	var yields []simulate.Yield
	var won []tiledata.Reward
	for _, reward := range tiledata.RewardValues() {
		if exact := mean(reward); exact.Sign() > 0 {
			won = append(won, reward)
			yields = append(yields, simulate.Yield{Name: rewardName(reward), Exact: exact})
		}
	}
	return yields, func(p *player, sample *simulate.Sample) {
		for i, reward := range won {
			sample.Add(i, p.got(reward))
		}
	}
}

func rewardName(reward tiledata.Reward) string {
	if noun, ok := rewardNouns[reward]; ok {
		return noun + "s"
	}
	return strings.ToLower(reward.String())
}

func chestPolicies(tables *tiledata.Tables) []policy {
	pieces := tables.Settings.ChestPieces
	var yields []simulate.Yield
	for row := range tables.GearRarities.All() {
		mean := product(row.Chance.Rat(), big.NewRat(pieces, 1))
		yields = append(yields, simulate.Yield{Name: string(row.Rarity) + " pieces", Exact: mean})
	}
	return []policy{{"equip all", yields, func(p *player, sample *simulate.Sample) {
		p.do(tiles.Open(), tiles.Done())
		settled := len(p.events)
		for drop := range int(pieces) {
			p.do(tiles.Equip(drop + 1))
		}
		for i := range yields {
			rarity := tables.GearRarities.Row(i).Rarity
			sample.Add(i, int64(lists.Count(p.events[settled:], func(e tiles.Event) bool { return e.Piece.Rarity == rarity })))
		}
	}}}
}

func scratchPolicies(tables *tiledata.Tables) []policy {
	yields, observe := rewardYields(func(reward tiledata.Reward) *big.Rat { return scratchMean(tables, reward) })
	return []policy{{"scratch it all", yields, func(p *player, sample *simulate.Sample) {
		p.do(tiles.Scratch(100), tiles.Close())
		observe(p, sample)
	}}}
}

// clawPolicies measure a drawn capsule. How often a claw catches one is up to
// the host's physics.
func clawPolicies(tables *tiledata.Tables) []policy {
	if tables.Settings.ClawCapsules == 1 {
		return nil
	}
	empty := capsuleMean(tables, func(row *tiledata.Capsule) int64 { return oneIf(row.Amount == 0) })
	yields := []simulate.Yield{{Name: "is empty", Rate: true, Exact: empty}}
	var held []tiledata.Reward
	for _, reward := range tiledata.RewardValues() {
		chance := capsuleMean(tables, func(row *tiledata.Capsule) int64 { return oneIf(row.Reward == table.Some(reward)) })
		if chance.Sign() > 0 {
			held = append(held, reward)
			yields = append(yields, simulate.Yield{Name: "holds " + rewardName(reward), Rate: true, Exact: chance})
		}
	}
	return []policy{{"catch the top capsule", yields, func(p *player, sample *simulate.Sample) {
		p.do(tiles.Grab(), tiles.Catch(1))
		sample.Hit(0, !slices.ContainsFunc(p.events, func(e tiles.Event) bool { return e.Type == tiles.CapsuleCaught && e.Won }))
		for i, reward := range held {
			sample.Hit(i+1, p.got(reward) > 0)
		}
	}}}
}

func reelPolicies(tables *tiledata.Tables) []policy {
	var rates []simulate.Yield
	for result := range tables.Reels.All() {
		chance := spinMean(tables, func(row *tiledata.ReelResult) int64 { return oneIf(row == result) })
		rates = append(rates, simulate.Yield{Name: string(result.Name), Rate: true, Exact: chance})
	}
	yields, observe := rewardYields(func(reward tiledata.Reward) *big.Rat {
		return product(landingSpins(tables), spinMean(tables, spinPays(reward)))
	})
	return []policy{
		{"one spin", rates, func(p *player, sample *simulate.Sample) {
			p.do(tiles.Spin())
			if p.playing() {
				match, face := classify(p.last().Dice)
				for i := range rates {
					row := tables.Reels.Row(i)
					sample.Hit(i, row.Match == match && row.Face.Or(0) == int64(face))
				}
			}
		}},
		{"every spin", yields, func(p *player, sample *simulate.Sample) {
			for spins := int64(0); p.playing() && spins < tables.Settings.ReelSpins+p.got(tiledata.RewardSpins); spins++ {
				p.do(tiles.Spin(), tiles.Done())
			}
			p.do(tiles.Close())
			observe(p, sample)
		}},
	}
}

// classify tells a spin's result from its faces, as a player does.
func classify(f tiles.Dice) (match tiledata.Match, face int) {
	switch {
	case f[0] == f[1] && f[1] == f[2]:
		return tiledata.MatchTriple, f[0]
	case f[0] == f[1] || f[0] == f[2]:
		return tiledata.MatchPair, f[0]
	case f[1] == f[2]:
		return tiledata.MatchPair, f[1]
	}
	return tiledata.MatchDifferent, 0
}

// forgePolicies stop at each rarity in turn.
func forgePolicies(tables *tiledata.Tables) []policy {
	var all []policy
	rarity, reached := tables.Settings.ForgeFirstRarity, big.NewRat(1, 1)
	steps := forgeSteps(tables)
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
		if challenges == len(steps) {
			return all
		}
		rarity, reached = steps[challenges].Rarity, product(reached, steps[challenges].Chance.Rat())
	}
}

// battlePolicies first vary when to stand, and then, standing on the best total
// of those, when to collect.
func battlePolicies(tables *tiledata.Tables) []policy {
	settings := &tables.Settings
	var all []policy
	var best int64
	bestRate := big.NewRat(-1, 1)
	for standOn := lowestStand(settings); standOn <= settings.BattleLimit; standOn++ {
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
