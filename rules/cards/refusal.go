package cards

import (
	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/rules/engine"
)

// The refusals of this game, for errors.Is. It also uses
// [engine.ErrUnknownAction] and [engine.ErrBadArgument].
var (
	ErrGameOver      = &engine.Refusal{Code: "GAME_OVER", Message: "the game is over"}
	ErrWrongPhase    = &engine.Refusal{Code: "WRONG_PHASE", Message: "the action belongs to another phase"}
	ErrUnknownCard   = &engine.Refusal{Code: "UNKNOWN_CARD", Message: "there is no such card"}
	ErrNotInHand     = &engine.Refusal{Code: "NOT_IN_HAND", Message: "the card is not in the player's hand"}
	ErrNotYourTurn   = &engine.Refusal{Code: "NOT_YOUR_TURN", Message: "only a response can be cast in the opponent's turn"}
	ErrStackNotEmpty = &engine.Refusal{Code: "STACK_NOT_EMPTY", Message: "only a response can be cast onto another card"}
	ErrCannotPay     = &engine.Refusal{Code: "CANNOT_PAY", Message: "the player has too little Fandom"}
	ErrBadTarget     = &engine.Refusal{Code: "BAD_TARGET", Message: "the target is missing, extra or not there"}
)

// refusal says why an action cannot be applied. It is the only place that does,
// and it changes nothing.
func (g *Game) refusal(action Action) error {
	s := &g.state
	inSetup := action.verb == first || action.verb == keep || action.verb == mulligan
	switch {
	case action.verb == noVerb:
		return engine.ErrUnknownAction.Because("the action is empty")
	case action.verb == first && !action.seat.valid():
		return errBadSeat
	case g.over():
		return ErrGameOver.Because("the game is over, and %s has won", g.Name(s.Winner))
	case s.Phase != Setup && inSetup:
		return ErrWrongPhase.Because("setup is over, so the actions are cast and pass")
	case s.Phase == Setup && s.Active == 0 && action.verb != first:
		return ErrWrongPhase.Because("setup starts with who goes first: first 1 or first 2")
	case s.Phase == Setup && s.Active != 0 && action.verb != keep && action.verb != mulligan:
		return ErrWrongPhase.Because("setup waits for %s to keep or mulligan", g.Name(s.Priority))
	case action.verb == cast:
		return g.castRefusal(action)
	}
	return nil
}

func (g *Game) castRefusal(action Action) error {
	card, known := g.tables.Cards.Get(action.card)
	if !known {
		return g.unknownCard(action.card)
	}
	caster, name := g.player(g.state.Priority), g.Name(g.state.Priority)
	if !caster.hand.has(card.ID) {
		return ErrNotInHand.Because("%s has priority, and holds no %s", name, card.Name)
	}
	switch g.obstacle(card) {
	case ErrNotYourTurn:
		return ErrNotYourTurn.Because("it is %s's turn, and %s is not a response", g.Name(g.state.Active), card.Name)
	case ErrWrongPhase:
		return ErrWrongPhase.Because("the main phase is over, and %s is not a response", card.Name)
	case ErrStackNotEmpty:
		return ErrStackNotEmpty.Because("%s is on the stack, and %s is not a response",
			g.tables.Cards.MustGet(g.top().Card).Name, card.Name)
	case ErrCannotPay:
		return ErrCannotPay.Because("%s costs %d Fandom, and %s has %d", card.Name, card.Cost, name, caster.Fandom)
	case ErrBadTarget:
		return ErrBadTarget.Because("the stack is empty, so %s has nothing to act on", card.Name)
	}
	switch targeted := g.does(card.ID, carddata.ActReturnTarget); {
	case !targeted && action.target != "":
		return ErrBadTarget.Because("%s takes no target; write %s", card.Name, Cast(card.ID))
	case targeted && len(caster.Discard) == 0:
		return ErrBadTarget.Because("%s needs a target in %s's discard pile, which is empty", card.Name, name)
	case targeted && !caster.discard.has(action.target):
		targets := lists.Map(caster.discard.kinds, func(kind copies) string { return string(kind.card) })
		return ErrBadTarget.Because("%s needs a target in %s's discard pile: %s", card.Name, name, message.New("{ids:or}", targets))
	}
	return nil
}

func (g *Game) unknownCard(id carddata.CardID) error {
	var ids []string
	for card := range g.tables.Cards.All() {
		ids = append(ids, string(card.ID))
	}
	if nearest, ok := words.Nearest(string(id), ids); ok {
		ids = []string{nearest}
	}
	return ErrUnknownCard.Because("no card has the id %.40q; try %s", id, message.New("{ids:or}", ids))
}

// Legal lists every action that Apply accepts now. After setup, that is [Pass]
// and then the casts, by card and target id.
func (g *Game) Legal() []Action { return g.AppendLegal(nil) }

// AppendLegal is Legal for a caller that reuses a slice.
func (g *Game) AppendLegal(legal []Action) []Action {
	switch {
	case g.over():
		return legal
	case g.state.Active == 0:
		return append(legal, First(1), First(2))
	case g.state.Phase == Setup:
		return append(legal, Keep(), Mulligan())
	}
	legal = append(legal, Pass())
	caster := g.player(g.state.Priority)
	for _, held := range caster.hand.kinds {
		switch {
		case g.obstacle(g.tables.Cards.MustGet(held.card)) != nil:
		case g.does(held.card, carddata.ActReturnTarget):
			for _, target := range caster.discard.kinds {
				legal = append(legal, CastAt(held.card, target.card))
			}
		default:
			legal = append(legal, Cast(held.card))
		}
	}
	return legal
}

// obstacle is what keeps the player with priority from casting a card in hand,
// whatever its target.
func (g *Game) obstacle(card *carddata.Card) *engine.Refusal {
	s := &g.state
	if !card.TypeRow(g.tables).Responds {
		switch {
		case s.Priority != s.Active:
			return ErrNotYourTurn
		case s.Phase != Main:
			return ErrWrongPhase
		case len(s.Stack) > 0:
			return ErrStackNotEmpty
		}
	}
	switch {
	case card.Cost > g.player(s.Priority).Fandom:
		return ErrCannotPay
	case len(s.Stack) == 0 && g.does(card.ID, carddata.ActCounterTop):
		return ErrBadTarget
	}
	return nil
}

// does reports whether a card has an effect of some kind.
func (g *Game) does(card carddata.CardID, act carddata.Act) bool {
	for effect := range g.tables.Effects.ByCard(card) {
		if effect.Act == act {
			return true
		}
	}
	return false
}
