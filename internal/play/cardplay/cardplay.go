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
var Program = play.New(cards.Rules, play.Front[*carddata.Tables, *cards.Game, cards.Action, cards.Event]{
	Summary: "A two-player card game with a stack, responses and triggers.",
	Help: []play.Verb{
		{Usage: "first 1, first 2", Does: "Chooses who takes the first turn."},
		{Usage: "keep, mulligan", Does: "Accepts the opening hand, or swaps it for a new one, which is final."},
		{Usage: "cast CARD [TARGET]", Does: "Pays Fandom and puts the card on the stack. The opponent may respond."},
		{Usage: "pass", Does: "Two in a row resolve the top of the stack, or end the phase if it is empty."},
	},
	Show:        show,
	Tell:        tell,
	Hint:        hint,
	Report:      report,
	Figures:     figures,
	Actor:       actor,
	View:        func(game *cards.Game) any { return newView(game) },
	Experiments: Experiments,
	Runs:        10_000,
})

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

// view is the state without the order of the decks and the random source.
type view struct {
	Status   string         `json:"status"`
	Winner   *cards.Seat    `json:"winner"`
	Turn     int64          `json:"turn"`
	Phase    cards.Phase    `json:"phase"`
	Active   cards.Seat     `json:"active,omitempty"`
	Priority cards.Seat     `json:"priority"`
	Passed   bool           `json:"passed"`
	Stack    []cards.Spell  `json:"stack"`
	Pending  []cards.Damage `json:"pending"`
	Frames   []cards.Frame  `json:"frames"`
	Players  [2]playerView  `json:"players"`
}

type playerView struct {
	Name      string            `json:"name"`
	Fandom    int64             `json:"fandom"`
	Trend     int64             `json:"trend"`
	Composure int64             `json:"composure"`
	DeckSize  int               `json:"deck_size"`
	Hand      []carddata.CardID `json:"hand"`
	Discard   []carddata.CardID `json:"discard"`
	InPlay    []carddata.CardID `json:"in_play"`
	Casts     []carddata.CardID `json:"casts"`
	Used      []cards.Use       `json:"used"`
}

func newView(game *cards.Game) view {
	s := game.State()
	v := view{
		Status: "in-progress", Turn: s.Turn, Phase: s.Phase, Active: s.Active, Priority: s.Priority, Passed: s.Passed,
		Stack: []cards.Spell{}, Pending: s.Pending(), Frames: []cards.Frame{},
	}
	if s.Winner != 0 {
		v.Status, v.Winner = "finished", &s.Winner
	}
	for _, spell := range s.Stack {
		v.Stack = append(v.Stack, cards.Spell{Card: spell.Card, Player: spell.Player, Target: spell.Target})
		v.Frames = append(v.Frames, spell.Frames...)
	}
	for i, p := range s.Players {
		v.Players[i] = playerView{
			Name: game.Name(seats[i]), Fandom: p.Fandom, Trend: p.Trend, Composure: p.Composure, DeckSize: len(p.Deck),
			Hand: p.Hand, Discard: p.Discard, InPlay: p.InPlay, Casts: p.Casts, Used: p.Used,
		}
	}
	return v
}
