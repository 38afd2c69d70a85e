package cards

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/rules/engine"
)

// Action is one decision. Actions can be compared with ==.
type Action struct {
	verb         verb
	seat         Seat
	card, target carddata.CardID
}

type verb int

const (
	noVerb verb = iota
	first
	keep
	mulligan
	pass
	cast
)

var verbs = []string{first: "first", keep: "keep", mulligan: "mulligan", pass: "pass", cast: "cast"}

// First chooses who takes the first turn.
func First(seat Seat) Action { return Action{verb: first, seat: seat} }

// Keep accepts the opening hand.
func Keep() Action { return Action{verb: keep} }

// Mulligan shuffles the opening hand back and draws another, which is kept.
func Mulligan() Action { return Action{verb: mulligan} }

// Pass gives up priority.
func Pass() Action { return Action{verb: pass} }

// Cast pays for a card in hand and puts it on the stack.
func Cast(card carddata.CardID) Action { return Action{verb: cast, card: card} }

// CastAt is [Cast] for a card that targets one in its player's discard pile.
func CastAt(card, target carddata.CardID) Action {
	return Action{verb: cast, card: card, target: target}
}

// Card is the card that the action casts, or "".
func (a Action) Card() carddata.CardID { return a.card }

// Target is the card that a cast targets, or "".
func (a Action) Target() carddata.CardID { return a.target }

// String is the text that [Parse] reads.
func (a Action) String() string {
	switch a.verb {
	case first:
		return "first " + strconv.Itoa(int(a.seat))
	case cast:
		return strings.TrimSpace("cast " + string(a.card) + " " + string(a.target))
	}
	return verbs[a.verb]
}

var errBadSeat = engine.ErrBadArgument.Because("first takes a player: 1 or 2")

// Parse reads an action, such as "first 2", in any letter case. An error is an
// *engine.Refusal.
func Parse(text string) (Action, error) {
	words := strings.Fields(strings.ToLower(text))
	if len(words) == 0 {
		return Action{}, engine.ErrUnknownAction.Because("the action is empty")
	}
	action, args := Action{verb: verb(max(0, slices.Index(verbs, words[0])))}, words[1:]
	switch action.verb {
	case noVerb:
		return Action{}, engine.ErrUnknownAction.Because("%.40q is not an action", words[0])
	case first:
		if len(args) != 1 || args[0] != "1" && args[0] != "2" {
			return Action{}, errBadSeat
		}
		return First(Seat(args[0][0] - '0')), nil
	case cast:
		if len(args) != 1 && len(args) != 2 {
			return Action{}, engine.ErrBadArgument.Because("cast takes a card's id, and then its target's if it has one")
		}
		args = append(args, "")
		return CastAt(carddata.CardID(args[0]), carddata.CardID(args[1])), nil
	}
	if len(args) > 0 {
		return Action{}, engine.ErrBadArgument.Because("%s takes no argument", words[0])
	}
	return action, nil
}
