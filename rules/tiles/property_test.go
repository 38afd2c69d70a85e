package tiles_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/rulesheet/rulesheet/generated/tiledata"
	"github.com/rulesheet/rulesheet/internal/testkit/enginetest"
	"github.com/rulesheet/rulesheet/rules/tiles"
)

var suite = enginetest.New(tiles.Rules, enginetest.Options[*tiles.Game, tiles.Action, tiles.Event]{
	Games: 25, Steps: 500,
	Actions: []string{
		chest, forge, battle, scratch, claw, reels, "next loop", "next loop", "next loop", "equip 1", "leave 2",
		"open", "claim", "challenge", "hit", "stand", "collect", "rematch", "scratch 59",
		"wait 14.5", "grab", "catch 20", "miss", "spin", "close", "done",
	},
	Watch: func(*tiles.Game) func(*tiles.Game, tiles.Action, []tiles.Event) error { return new(books).audit },
})

func TestRandomPlay(t *testing.T)         { suite.RandomPlay(t) }
func TestSlipsInTheSheets(t *testing.T)   { suite.Slips(t, ".") }
func TestDamagedSaves(t *testing.T)       { suite.DamagedSaves(t) }
func TestWhatVersion1Stored(t *testing.T) { suite.Fixture(t, "testdata/v1") }
func FuzzSave(f *testing.F)               { suite.FuzzSave(f) }
func FuzzTrace(f *testing.F)              { suite.FuzzTrace(f) }

// books prove that no reward is paid twice, or not at all. Whatever the player
// gains must have its event, and each action that pays must use up a claim that
// an earlier draw made.
type books struct {
	purse  tiles.Purse
	gear   []tiles.Piece
	claims int
}

func (b *books) audit(game *tiles.Game, action tiles.Action, events []tiles.Event) error {
	counters := map[tiledata.Reward]*int64{
		tiledata.RewardPoints: &b.purse.Points, tiledata.RewardPotions: &b.purse.Potions,
		tiledata.RewardBlessings: &b.purse.Blessings, tiledata.RewardGoodTiles: &b.purse.GoodTiles,
		tiledata.RewardSpins: new(int64),
	}
	for _, e := range events {
		b.claims += claimsOf(e)
		switch e.Type {
		case tiles.Paid:
			*counters[e.Reward] += e.Number
		case tiles.GearGained:
			b.gear = append(b.gear, e.Piece)
		}
	}
	state := game.State()
	switch {
	case state.Purse != b.purse || !slices.Equal(state.Gear, b.gear):
		return fmt.Errorf("the player has %+v and %v, but the events add up to %+v and %v", state.Purse, state.Gear, b.purse, b.gear)
	case b.claims < 0:
		return fmt.Errorf("%s paid what nothing had won", action)
	case state.Encounter == nil && b.claims != len(state.Drops):
		return fmt.Errorf("after %s, %d rewards are owed, and %d drops wait", action, b.claims, len(state.Drops))
	}
	return nil
}

// claimsOf is how an event changes the number of rewards that are owed. No prize
// in the sheets is of more than one piece.
func claimsOf(e tiles.Event) int {
	switch e.Type {
	case tiles.ChestOpened, tiles.PieceOffered, tiles.Revealed:
		return 1
	case tiles.ReelsSpun, tiles.CapsuleCaught:
		if e.Won {
			return 1
		}
	case tiles.HandWon:
		if e.Number == 1 {
			return 1
		}
	case tiles.HandLost:
		if e.Number > 0 {
			return -1
		}
	case tiles.Paid, tiles.GearGained, tiles.DropLeft, tiles.PieceDestroyed:
		return -1
	}
	return 0
}
