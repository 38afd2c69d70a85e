package tileplay

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/rulesheet/rulesheet/generated/tiledata"
	"github.com/rulesheet/rulesheet/rules/tiles"
)

// oddsTable is exact figures that stand beside a tile.
type oddsTable struct {
	title string
	means bool // its figures are amounts, and not chances
	lines []oddsLine
}

// oddsLine is a figure, and the counts whose ratio is the player's own.
type oddsLine struct {
	outcome    string
	exact      *big.Rat // nil where it is up to the player
	hits, from counter
}

// add joins outcomes that a player could not tell apart.
func (t *oddsTable) add(outcome string, exact *big.Rat, kind counterKind) {
	if at := slices.IndexFunc(t.lines, func(line oddsLine) bool { return line.outcome == outcome }); at >= 0 {
		t.lines[at].exact = new(big.Rat).Add(t.lines[at].exact, exact)
		return
	}
	t.lines = append(t.lines, oddsLine{outcome, exact, counter{kind, outcome}, counter{kind: kind}})
}

func oddsTables(tables *tiledata.Tables) map[tiledata.Event][]oddsTable {
	return map[tiledata.Event][]oddsTable{
		tiledata.EventChest:      chestOdds(tables),
		tiledata.EventForge:      forgeOdds(tables),
		tiledata.EventDiceBattle: battleOdds(tables),
		tiledata.EventScratch:    scratchOdds(tables),
		tiledata.EventClaw:       clawOdds(tables),
		tiledata.EventDicereel:   reelOdds(tables),
	}
}

func chestOdds(tables *tiledata.Tables) []oddsTable {
	rarities := oddsTable{title: "One piece"}
	for row := range tables.GearRarities.All() {
		rarities.add(string(row.Rarity), row.Chance.Rat(), chestPieces)
	}
	return []oddsTable{rarities}
}

func forgeOdds(tables *tiledata.Tables) []oddsTable {
	steps, reaching := oddsTable{title: "One challenge"}, oddsTable{title: "Reaching it, with no claim before"}
	reached := big.NewRat(1, 1)
	for _, step := range forgeSteps(tables) {
		rarity := string(step.Rarity)
		reached = product(reached, step.Chance.Rat())
		steps.lines = append(steps.lines, oddsLine{rarity, step.Chance.Rat(), counter{forged, rarity}, counter{challenges, rarity}})
		reaching.add(rarity, reached, forged)
	}
	return []oddsTable{steps, reaching}
}

func battleOdds(tables *tiledata.Tables) []oddsTable {
	settings := &tables.Settings
	standing, hands := oddsTable{title: "Winning by standing on"}, oddsTable{title: "Winning a hand"}
	wins := standWins(settings)
	for total := lowestStand(settings); total <= settings.BattleLimit; total++ {
		name := fmt.Sprint(total)
		standing.lines = append(standing.lines, oddsLine{name, wins(total), counter{standsWon, name}, counter{stands, name}})
		hands.lines = append(hands.lines, oddsLine{outcome: "hitting below " + name, exact: handWins(settings, total)})
	}
	hands.lines = append(hands.lines, oddsLine{"as you play", nil, counter{handsEnded, won}, counter{kind: handsEnded}})
	return []oddsTable{standing, hands}
}

func scratchOdds(tables *tiledata.Tables) []oddsTable {
	prizes, means := oddsTable{title: "One card"}, oddsTable{title: "Mean from a card", means: true}
	for row := range tables.Scratch.All() {
		prizes.add(prize(tiles.Prize{Reward: row.Reward, Amount: row.Amount}), row.Chance.Rat(), cardPrizes)
	}
	for _, reward := range tiledata.RewardValues() {
		if mean := scratchMean(tables, reward); mean.Sign() > 0 {
			means.add(rewardName(reward), mean, cardRewards)
		}
	}
	return []oddsTable{prizes, means}
}

func clawOdds(tables *tiledata.Tables) []oddsTable {
	drawn := oddsTable{title: "One capsule, the bottom one aside"}
	for capsule := range tables.Capsules.All() {
		chance := capsuleMean(tables, func(row *tiledata.Capsule) int64 { return oneIf(row == capsule) })
		held := tiles.Prize{Reward: capsule.Reward.Or(0), Amount: capsule.Amount, Rarity: capsule.Rarity.Or("")}
		drawn.add(prize(held), chance, capsulePrizes)
	}
	bottom := fmt.Sprintf("the bottom one, %s", tables.Settings.ClawBottomRarity)
	return []oddsTable{drawn, {title: "Catching", lines: []oddsLine{
		{"any capsule", nil, counter{attempts, won}, counter{kind: attempts}},
		{bottom, nil, counter{attempts, bottomCapsule}, counter{kind: attempts}},
	}}}
}

func reelOdds(tables *tiledata.Tables) []oddsTable {
	results, means := oddsTable{title: "One spin"}, oddsTable{title: "Mean from a landing, with its free spins", means: true}
	for result := range tables.Reels.All() {
		chance := spinMean(tables, func(row *tiledata.ReelResult) int64 { return oneIf(row == result) })
		results.add(spinName(result), chance, spinResults)
	}
	spins := landingSpins(tables)
	for _, reward := range tiledata.RewardValues() {
		if mean := spinMean(tables, spinPays(reward)); spins != nil && mean.Sign() > 0 && reward != tiledata.RewardSpins {
			means.add(rewardName(reward), product(spins, mean), reelRewards)
		}
	}
	return []oddsTable{results, means}
}

func spinName(row *tiledata.ReelResult) string {
	if !row.Reward.IsSet() {
		return string(row.Name)
	}
	paid := tiles.Prize{Reward: row.Reward.Or(0), Amount: row.Amount, Rarity: row.Rarity.Or("")}
	return string(row.Name) + ": " + prize(paid)
}
