package tiles

import (
	"fmt"
	"math"

	"github.com/rulesheet/rulesheet/generated/tiledata"
)

// Prize is what a draw came to. It is stored whole, so a later change to the
// sheets does not alter it. The zero Prize is nothing.
type Prize struct {
	Reward tiledata.Reward   `json:"reward,omitempty"`
	Amount int64             `json:"amount,omitempty"`
	Rarity tiledata.RarityID `json:"rarity,omitempty"` // of gear
}

func capsulePrize(row *tiledata.Capsule) Prize {
	return Prize{Reward: row.Reward.Or(0), Amount: row.Amount, Rarity: row.Rarity.Or("")}
}

func reelPrize(row *tiledata.ReelResult) Prize {
	return Prize{Reward: row.Reward.Or(0), Amount: row.Amount, Rarity: row.Rarity.Or("")}
}

// check refuses a prize that an event of that kind could not pay.
func (p Prize) check(tables *tiledata.Tables, at tiledata.Event) error {
	valid := p.Amount > 0 && p.Rarity == ""
	switch p.Reward {
	case tiledata.RewardPoints, tiledata.RewardPotions, tiledata.RewardBlessings, tiledata.RewardGoodTiles:
	case tiledata.RewardSpins:
		valid = valid && at == tiledata.EventDicereel
	case tiledata.RewardGear:
		if p.Amount > 0 && p.Amount <= maxCount {
			return checkRarity(tables, p.Rarity)
		}
		valid = false
	default:
		valid = p == Prize{}
	}
	if !valid {
		return fmt.Errorf("a prize of %d %v cannot be won at the %v", p.Amount, p.Reward, at)
	}
	return nil
}

// pay is the one way that a prize reaches the player.
func (g *Game) pay(prize Prize) {
	var counter *int64
	switch prize.Reward {
	case tiledata.RewardPoints:
		counter = &g.state.Points
	case tiledata.RewardPotions:
		counter = &g.state.Potions
	case tiledata.RewardBlessings:
		counter = &g.state.Blessings
	case tiledata.RewardGoodTiles:
		counter = &g.state.GoodTiles
	case tiledata.RewardSpins:
		counter = &g.state.Encounter.Reels.Spins
	case tiledata.RewardGear:
		for range prize.Amount {
			g.gain(g.makePiece(prize.Rarity))
		}
		return
	default:
		return
	}
	*counter = plus(*counter, prize.Amount)
	g.emit(Event{Type: Paid, Reward: prize.Reward, Number: prize.Amount})
}

// makePiece draws the slot for a piece of a rarity.
func (g *Game) makePiece(rarity tiledata.RarityID) Piece {
	drawn, _ := g.tables.GearSlots.Pick(&g.state.Rand)
	return Piece{Rarity: rarity, Slot: drawn.Row.Name}
}

func (g *Game) gain(piece Piece) {
	g.state.Gear = append(g.state.Gear, piece)
	g.emit(Event{Type: GearGained, Piece: piece})
}

// plus adds two counts, and stops at the largest rather than wrap.
func plus(a, b int64) int64 { return a + min(b, math.MaxInt64-a) }
