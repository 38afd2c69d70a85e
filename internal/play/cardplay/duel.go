package cardplay

import (
	"math"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/rules/cards"
	"github.com/rulesheet/rulesheet/rules/engine"
)

// duel is one simulated game. Its arrays are by seat, from 0.
type duel struct {
	tables   *carddata.Tables
	seed     uint64
	dice     engine.Rand
	decks    [2]carddata.DeckID
	policies [2]policy
	first    cards.Seat
	watch    func(cards.Event) // optional

	// The outcome. A game that is given up has no winner.
	winner           cards.Seat
	reason           cards.Reason
	turns, decisions int64
}

// newDuel gives each seat its own deck, and tosses for who goes first.
func newDuel(tables *carddata.Tables, seed uint64, both policy) *duel {
	d := &duel{
		tables: tables, seed: seed, dice: engine.NewRand(^seed), policies: [2]policy{both, both},
		decks: [2]carddata.DeckID{tables.Seats.MustGet(1).Deck, tables.Seats.MustGet(2).Deck},
	}
	d.first = d.toss()
	return d
}

func (d *duel) toss() cards.Seat { return seats[d.dice.IntN(len(seats))] }

// maxDecisions is when a game is given up, since some sheets make endless ones. It
// is far more than passing until a deck runs out takes.
func (d *duel) maxDecisions() int64 { return 1000 + 50*d.tables.Settings.DeckSize }

func (d *duel) play() error {
	game, err := cards.NewWithDecks(d.tables, d.seed, d.decks[0], d.decks[1])
	if err != nil {
		return err
	}
	legal := append(make([]cards.Action, 0, 16), cards.First(d.first))
	events := make([]cards.Event, 0, 16)
	for ; len(legal) > 0 && d.decisions < d.maxDecisions(); legal = game.AppendLegal(legal[:0]) {
		action := legal[0]
		if len(legal) > 1 {
			action = d.policies[game.Progress().Priority-1](game, legal, &d.dice)
		}
		events, err = game.AppendApply(events[:0], action)
		if err != nil {
			return err
		}
		d.decisions++
		for _, e := range events {
			if e.Type == cards.Won {
				d.winner, d.reason = e.Player, e.Reason
			}
			if d.watch != nil {
				d.watch(e)
			}
		}
	}
	d.turns = game.Progress().Turn
	return nil
}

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
