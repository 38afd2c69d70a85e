package cardplay

import (
	"math"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/rules/cards"
	"github.com/rulesheet/rulesheet/rules/engine"
)

// policy chooses among two or more legal actions. The first is pass, or keep.
type policy func(game *cards.Game, legal []cards.Action, dice *engine.Rand) cards.Action

func random(_ *cards.Game, legal []cards.Action, dice *engine.Rand) cards.Action {
	return legal[dice.IntN(len(legal))]
}

// traits are what a policy needs to know of a card. They come from its rows, so
// a new card is played with no new code.
type traits struct {
	cost     int64
	fandom   int64 // what it gives its player, less its cost
	stays    bool
	counters bool
}

type traitsByCard map[carddata.CardID]traits

func readTraits(tables *carddata.Tables) traitsByCard {
	all := traitsByCard{}
	for card := range tables.Cards.All() {
		t := traits{cost: card.Cost, fandom: -card.Cost, stays: card.TypeRow(tables).Stays}
		for effect := range tables.Effects.ByCard(card.ID) {
			t.counters = t.counters || effect.Act == carddata.ActCounterTop
			gain, ok := effect.Value.(carddata.Quantity)
			if ok && gain.Resource == carddata.ResourceFandom && gain.Side == carddata.SideYou && !effect.Trigger.IsSet() {
				t.fandom += gain.Amount
			}
		}
		all[card.ID] = t
	}
	return all
}

// greedy keeps its hand, counters whatever the opponent casts, and otherwise
// casts while it can. It never casts the card that is withheld, if there is one.
func (all traitsByCard) greedy(withheld carddata.CardID) policy {
	return func(game *cards.Game, legal []cards.Action, _ *engine.Rand) cards.Action {
		best, bestRank := legal[0], int64(-1)
		for _, action := range legal[1:] {
			if action.Card() == "" || action.Card() == withheld {
				continue
			}
			if rank := all.rank(game, action, withheld); rank > bestRank {
				best, bestRank = action, rank
			}
		}
		return best
	}
}

// rank puts Fandom first, then what stays in play, then the dearest card with
// the dearest target. It is negative for a cast that is no use now.
func (all traitsByCard) rank(game *cards.Game, action cards.Action, withheld carddata.CardID) int64 {
	seat := game.Progress().Priority
	switch card := all[action.Card()]; {
	case card.counters:
		if _, caster, _ := game.Top(); caster == seat {
			return -1
		}
		return math.MaxInt64
	case card.fandom > 0:
		if !all.shortOfFandom(game.Player(seat), withheld) {
			return -1
		}
		return math.MaxInt64 - 1
	case card.stays:
		return math.MaxInt64 - 2
	default:
		return card.cost<<32 + all[action.Target()].cost
	}
}

// shortOfFandom reports whether a player cannot pay for all that they would like to cast.
func (all traitsByCard) shortOfFandom(p cards.Player, withheld carddata.CardID) bool {
	var wanted int64
	for _, id := range p.Hand {
		if card := all[id]; card.fandom <= 0 && !card.counters && id != withheld {
			wanted += card.cost
		}
	}
	return wanted > p.Fandom
}
