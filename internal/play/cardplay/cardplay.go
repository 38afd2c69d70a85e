// Package cardplay is the cards rule set as ruleplay presents it: its words, its
// screen, and the policies that simulate compares.
package cardplay

import (
	"strconv"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/internal/play"
	"github.com/rulesheet/rulesheet/rules/cards"
)

// Program is the game, for the command line.
var Program = play.New(cards.Rules, newFront(viewer{}))

type front = play.Front[*carddata.Tables, *cards.Game, cards.Action, cards.Event]

func newFront(v viewer) front {
	return front{
		Summary: "A two-player card game with a stack, responses and triggers.",
		Help: []play.Verb{
			{Usage: "first 1, first 2", Does: "Chooses who takes the first turn, by seat or by name."},
			{Usage: "keep, mulligan", Does: "Accepts the opening hand, or swaps it for a new one, which is final."},
			{Usage: "cast CARD [TARGET]", Does: "Pays for the card of that name or id, and stacks it. The opponent may respond."},
			{Usage: "pass", Does: "Two in a row resolve the top of the stack, or end the phase if it is empty."},
		},
		Show:        v.show,
		Tell:        v.tell,
		Redact:      v.redact,
		Hint:        hint,
		Report:      report,
		Figures:     figures,
		Actor:       actor,
		Resolve:     resolve,
		Automate:    automate,
		View:        func(game *cards.Game) any { return v.view(game) },
		Experiments: Experiments,
		Runs:        10_000,
	}
}

func automate(game *cards.Game, options play.Options) front {
	opponent := cards.Seat(options.Opponent)
	f := newFront(viewer{hidden: opponent})
	f.Auto = newAutopilot(game.Tables(), opponent, options.SkipPasses).next
	return f
}

var seats = [2]cards.Seat{1, 2}

func actor(game *cards.Game) string {
	if progress := game.Progress(); progress.Winner == 0 {
		return game.Name(progress.Priority)
	}
	return ""
}

func figures(game *cards.Game) []play.Figure {
	var all []play.Figure
	for _, seat := range seats {
		p := game.Player(seat)
		add := func(name string, value int64) {
			all = append(all, play.Figure{Name: game.Name(seat) + "'s " + name, Value: strconv.FormatInt(value, 10)})
		}
		add("Fandom", p.Fandom)
		add("Trend", p.Trend)
		add("Composure", p.Composure)
		add("casts", int64(len(p.Casts)))
	}
	return all
}
