// Package heroplay is the heroes rule set as ruleplay presents it: its words,
// its screen, and the players that simulate follows.
package heroplay

import (
	"time"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/internal/play"
	"github.com/rulesheet/rulesheet/rules/engine"
	"github.com/rulesheet/rulesheet/rules/heroes"
)

// Program is the game, for the command line.
var Program = play.New(heroes.Rules, play.Front[*herodata.Tables, *heroes.Game, heroes.Action, heroes.Event]{
	Summary: "Getting heroes in a strategy game: tavern boxes, summons and banners.",
	Help: []play.Verb{
		{Usage: "create CIVILIZATION", Does: "Makes the player, with that civilization's hero."},
		{Usage: "open silver|gold free|key|denar COUNT", Does: "Opens the tavern's boxes, which drop fragments."},
		{Usage: "summon HERO", Does: "Spends the hero's fragments on the hero. A name does for an id."},
		{Usage: "exchange HERO COUNT", Does: "Turns statues into the hero's fragments."},
		{Usage: "pull BANNER 1|10", Does: "Spends tickets on a banner."},
		{Usage: "wait DURATION", Does: "Moves the clock on, by 90m or 3d, say."},
		{Usage: "guide STEP", Does: "Finishes a step of the beginner's guide."},
		{Usage: "tavern LEVEL", Does: "Sets the tavern's level."},
		{Usage: "reward PACKAGE", Does: "Opens a package, as a task or a mail would."},
		{Usage: "gm hero HERO, gm all", Does: "Grants a hero, or all that are missing."},
		{Usage: "gm restore HERO", Does: "Grants a hero only if it is missing."},
		{Usage: "gm skills HERO", Does: "Raises all of a hero's skills to the top."},
		{Usage: "gm item ITEM COUNT, gm denar COUNT", Does: "Grants items or denar."},
	},
	Show:        show,
	Tell:        tell,
	Hint:        hint,
	Resolve:     resolve,
	View:        func(game *heroes.Game) any { return NewView(game) },
	Experiments: Experiments,
	Runs:        500,
})

// View is the state that a client may see.
type View struct {
	heroes.State
	OpenDays int64                    `json:"open_days"`
	Now      int64                    `json:"now"`
	Power    int64                    `json:"power"`
	Garrison herodata.HeroID          `json:"garrison"`
	List     []heroes.Listing         `json:"list"`
	Boxes    map[herodata.Box]boxView `json:"boxes"`
}

type boxView struct {
	Free   int64           `json:"free"`
	FreeIn int64           `json:"free_in"` // in seconds
	Key    herodata.ItemID `json:"key"`
	Keys   int64           `json:"keys"`
	Denar  int64           `json:"denar"`
}

// NewView leaves out the random state.
func NewView(game *heroes.Game) View {
	v := View{
		State: game.State(), OpenDays: game.OpenDays(), Now: game.Now().Unix(),
		Power: game.Power(), Garrison: game.Garrison(), List: game.List(), Boxes: map[herodata.Box]boxView{},
	}
	v.Rand = engine.Rand{}
	for _, box := range herodata.BoxValues() {
		offer, _ := game.Offer(box)
		v.Boxes[box] = boxView{offer.Free, int64(offer.FreeIn / time.Second), offer.Key, offer.Keys, offer.Denar}
	}
	return v
}
