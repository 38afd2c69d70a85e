package cards

import (
	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/rules/engine"
)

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
