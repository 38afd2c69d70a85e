// Package tileplay is the tiles rule set as ruleplay presents it: its words, its
// screen, and the policies that simulate compares.
package tileplay

import (
	"github.com/rulesheet/rulesheet/generated/tiledata"
	"github.com/rulesheet/rulesheet/internal/play"
	"github.com/rulesheet/rulesheet/rules/tiles"
)

// Program is the game, for the command line.
var Program = play.New(tiles.Rules, play.Front[*tiledata.Tables, *tiles.Game, tiles.Action, tiles.Event]{
	Summary: "The six good tiles of a dice board game.",
	Help: []play.Verb{
		{Usage: "land TILE", Does: "Lands on the tile of that name or id, and opens its event."},
		{Usage: "next loop, next stage", Does: "Moves the run on, which unlocks more tiles."},
		{Usage: "open", Does: "Opens a chest."},
		{Usage: "equip N, leave N", Does: "Takes or gives up a chest's drop."},
		{Usage: "claim, challenge", Does: "Takes the piece on the forge, or risks it for the next rarity."},
		{Usage: "hit, stand", Does: "Adds a die, or lets the dealer play."},
		{Usage: "collect, rematch", Does: "After a win, takes the points, or stakes them on a new hand."},
		{Usage: "scratch PERCENT", Does: "Uncovers that much more of a card."},
		{Usage: "grab, wait SECONDS", Does: "Drops the claw, or lets its clock run."},
		{Usage: "catch N, miss", Does: "Says what the claw brought up, as a host's physics would."},
		{Usage: "spin", Does: "Rolls the reels."},
		{Usage: "close", Does: "Leaves a revealed card, or reels with no spin left."},
		{Usage: "done", Does: "Ends an animation, which applies its result."},
	},
	Show:        show,
	Tell:        tell,
	Hint:        hint,
	Resolve:     resolve,
	View:        func(game *tiles.Game) any { return newView(game) },
	Experiments: Experiments,
	Runs:        100_000,
})

// view is the state that a player may see.
type view struct {
	Stage int64 `json:"stage"`
	Loop  int64 `json:"loop"`
	tiles.Purse
	Gear  []tiles.Piece `json:"gear"`
	Drops []tiles.Drop  `json:"drops"`
	Event *eventView    `json:"event"`
}

type eventView struct {
	*tiles.Encounter
	Total int64 `json:"total,omitempty"` // of the player's dice
}

func newView(game *tiles.Game) view {
	state := game.State()
	v := view{Stage: state.Stage, Loop: state.Loop, Purse: state.Purse, Gear: state.Gear, Drops: state.Drops}
	if e := state.Encounter; e != nil {
		v.Event = &eventView{Encounter: e}
		if e.Battle != nil {
			v.Event.Total = e.Battle.Dice.Total()
		}
		if e.Card != nil && !e.Card.Revealed {
			e.Card.Prize = tiles.Prize{}
		}
	}
	return v
}
