package tileplay

import (
	"errors"
	"math/big"
	"strings"

	"github.com/rulesheet/rulesheet/generated/tiledata"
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
			all = append(all, simulate.Experiment{
				Name: tile.Name, Policy: policy.name, Yields: policy.yields,
				Run: landing(tables, tile, policy.play),
			})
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
