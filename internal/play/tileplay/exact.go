package tileplay

import (
	"math/big"

	"github.com/rulesheet/rulesheet/codegen/table"
	"github.com/rulesheet/rulesheet/generated/tiledata"
)

// The exact values that simulated means are set beside. They come from the
// tables by arithmetic alone, and share no code with the engine.

// rollUntil gives the chance of each final total, indexed by that total, for a
// hand that starts with some dice and adds one at a time while it is below standOn.
func rollUntil(settings *tiledata.Settings, dice, standOn int64) []big.Rat {
	sides := settings.BattleDieSides
	chances := make([]big.Rat, max(dice*sides, standOn+sides)+1)
	chances[0].SetInt64(1)
	addDie := func(total int64) {
		share := new(big.Rat).Quo(&chances[total], big.NewRat(sides, 1))
		chances[total].SetInt64(0)
		for face := int64(1); face <= sides && share.Sign() > 0; face++ {
			chances[total+face].Add(&chances[total+face], share)
		}
	}
	for rolled := range dice {
		for total := rolled * sides; total >= rolled; total-- {
			addDie(total)
		}
	}
	for total := range standOn {
		addDie(total)
	}
	return chances
}

// standWins returns the chance of winning by standing, as a function of the player's total.
func standWins(settings *tiledata.Settings) func(player int64) *big.Rat {
	dealer := rollUntil(settings, settings.BattleDealerDice, settings.BattleDealerStandsOn)
	return func(player int64) *big.Rat {
		wins := new(big.Rat)
		for total := range int64(len(dealer)) {
			beaten := total > settings.BattleLimit || total < player || total == player && !settings.BattleDealerWinsTies
			if beaten && player <= settings.BattleLimit {
				wins.Add(wins, &dealer[total])
			}
		}
		return wins
	}
}

// handWins is the chance of winning a hand by hitting below standOn.
func handWins(settings *tiledata.Settings, standOn int64) *big.Rat {
	wins, standing := new(big.Rat), standWins(settings)
	player := rollUntil(settings, settings.BattlePlayerDice, standOn)
	for total := range player {
		wins.Add(wins, product(&player[total], standing(int64(total))))
	}
	return wins
}

// lowestStand is the least total from which a die can pass the limit.
func lowestStand(settings *tiledata.Settings) int64 {
	return max(1, settings.BattleLimit-settings.BattleDieSides+1)
}

// forgeSteps are those that can be tried, in order.
func forgeSteps(tables *tiledata.Tables) (steps []*tiledata.ForgeStep) {
	for rarity := tables.Settings.ForgeFirstRarity; rarity != tables.Settings.ForgeTopRarity; {
		step, ok := tables.Forge.Get(tiledata.ForgeStepID(len(steps) + 1))
		if !ok {
			break
		}
		steps = append(steps, step)
		rarity = step.Rarity
	}
	return steps
}

// scratchMean is the mean amount of a reward on a card.
func scratchMean(tables *tiledata.Tables, reward tiledata.Reward) *big.Rat {
	mean := new(big.Rat)
	for row := range tables.Scratch.All() {
		if row.Reward == reward {
			mean.Add(mean, product(row.Chance.Rat(), big.NewRat(row.Amount, 1)))
		}
	}
	return mean
}

// capsuleMean is the mean of a figure over one drawn capsule.
func capsuleMean(tables *tiledata.Tables, figure func(*tiledata.Capsule) int64) *big.Rat {
	sum, weights := new(big.Rat), new(big.Rat)
	for row := range tables.Capsules.All() {
		weight := big.NewRat(row.Weight, 1)
		weights.Add(weights, weight)
		sum.Add(sum, product(weight, big.NewRat(figure(row), 1)))
	}
	return sum.Quo(sum, weights)
}

// spinMean is the mean of a figure over one spin.
func spinMean(tables *tiledata.Tables, figure func(*tiledata.ReelResult) int64) *big.Rat {
	faces, mean := tables.Settings.ReelFaces, new(big.Rat)
	for row := range tables.Reels.All() {
		mean.Add(mean, product(big.NewRat(row.Ways, faces*faces*faces), big.NewRat(figure(row), 1)))
	}
	return mean
}

// landingSpins is the mean number of spins that a landing leads to. It is nil
// if each spin wins one or more on average, so that they need not run out.
func landingSpins(tables *tiledata.Tables) *big.Rat {
	spent := new(big.Rat).Sub(big.NewRat(1, 1), spinMean(tables, spinPays(tiledata.RewardSpins)))
	if spent.Sign() <= 0 {
		return nil
	}
	return spent.Quo(big.NewRat(tables.Settings.ReelSpins, 1), spent)
}

func spinPays(reward tiledata.Reward) func(*tiledata.ReelResult) int64 {
	return func(row *tiledata.ReelResult) int64 { return row.Amount * oneIf(row.Reward == table.Some(reward)) }
}

func product(a, b *big.Rat) *big.Rat { return new(big.Rat).Mul(a, b) }

func oneIf(condition bool) int64 { return either[int64](condition, 1, 0) }
