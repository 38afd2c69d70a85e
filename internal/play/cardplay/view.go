package cardplay

import (
	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/rules/cards"
)

// viewer is whoever the game is shown to. The zero viewer sees both hands.
type viewer struct{ hidden cards.Seat }

// redact takes the card out of a hidden player's draw, the only event that tells of a hand.
func (w viewer) redact(e cards.Event) cards.Event {
	if e.Type == cards.Drew && e.Player == w.hidden {
		e.Card = ""
	}
	return e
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
	// Hidden counts the cards of a hand that is not shown.
	Hidden  int               `json:"hidden,omitempty"`
	Discard []carddata.CardID `json:"discard"`
	InPlay  []carddata.CardID `json:"in_play"`
	Casts   []carddata.CardID `json:"casts"`
	Used    []cards.Use       `json:"used"`
}

func (w viewer) view(game *cards.Game) view {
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
		if seats[i] == w.hidden {
			v.Players[i].Hand, v.Players[i].Hidden = []carddata.CardID{}, len(p.Hand)
		}
	}
	return v
}
