package tileplay

import (
	"math/big"
	"slices"

	"github.com/rulesheet/rulesheet/codegen/table"
	"github.com/rulesheet/rulesheet/generated/tiledata"
	"github.com/rulesheet/rulesheet/internal/play/simulate"
	"github.com/rulesheet/rulesheet/rules/tiles"
)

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
			var n int64
			for _, e := range p.events[settled:] {
				n += oneIf(e.Piece.Rarity == tables.GearRarities.Row(i).Rarity)
			}
			sample.Add(i, n)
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
