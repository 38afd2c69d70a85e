package cardplay

import (
	"slices"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/internal/play/cardplay/tutorial"
	"github.com/rulesheet/rulesheet/rules/cards"
)

// answer is all that the page is told. page/types.js has it as the scripts see it.
type answer struct {
	ID     string     `json:"id"`
	Tables string     `json:"tables"`
	Seat   cards.Seat `json:"seat"`
	// Steps end with the present state.
	Steps []step   `json:"steps"`
	Legal []choice `json:"legal"`
	// Report closes a tutorial.
	Report string `json:"report,omitempty"`

	// The rest is the same throughout a game.

	Faces             []face              `json:"faces"`
	Tutorials         []tutorial.Tutorial `json:"tutorials"`
	WinningTrend      int64               `json:"winning_trend"`
	StartingComposure int64               `json:"starting_composure"`
}

type choice struct {
	Action string          `json:"action"`
	Label  string          `json:"label"`
	Hint   string          `json:"hint"`
	Card   carddata.CardID `json:"card,omitempty"`
	Target carddata.CardID `json:"target,omitempty"`
}

// face is what is printed on a card.
type face struct {
	ID   carddata.CardID `json:"id"`
	Name string          `json:"name"`
	Type string          `json:"type"`
	// Suit is the type's place in its sheet, which gives the card a colour.
	Suit int    `json:"suit"`
	Cost int64  `json:"cost"`
	Text string `json:"text"`
}

// answer hands over the steps since the last one.
func (s *session) answer(id string) answer {
	d := describer{s.game.Tables()}
	a := answer{
		ID: id, Tables: d.Digest(), Seat: s.viewer.hidden.Other(), Steps: s.steps, Legal: []choice{}, Tutorials: tutorial.All,
		WinningTrend: d.Settings.WinningTrend, StartingComposure: d.Settings.StartingComposure,
	}
	s.steps = nil
	if len(a.Steps) == 0 {
		a.Steps = []step{s.emptyStep()}
	}
	for _, action := range s.game.Legal() {
		a.Legal = append(a.Legal, choice{action.String(), label(s.game, action), hint(s.game, action), action.Card(), action.Target()})
	}
	types := slices.Collect(d.CardTypes.All())
	for card := range d.Cards.All() {
		suit := slices.Index(types, card.TypeRow(d.Tables))
		a.Faces = append(a.Faces, face{card.ID, card.Name, d.typeName(card.ID), suit, card.Cost, d.text(card.ID)})
	}
	return a
}

// label is an action with names for its ids.
func label(game *cards.Game, action cards.Action) string {
	d := describer{game.Tables()}
	switch {
	case action == cards.First(1), action == cards.First(2):
		return hint(game, action) + " goes first"
	case action.Target() != "":
		return "Cast " + d.name(action.Card()) + " on " + d.name(action.Target())
	case action.Card() != "":
		return "Cast " + d.name(action.Card())
	}
	return capital(action.String())
}
