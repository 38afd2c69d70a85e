package cardplay

import (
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
