// Package cards plays a two-player card game with a stack, responses and
// triggers. Cards, their effects, conditions and triggers, and the decks all
// come from the sheets beside this package.
package cards

//go:generate go run ../../cmd/rulesheet gen

import (
	"fmt"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/rules/engine"
)

// Rules starts, resumes and replays matches of this game.
var Rules = engine.Rules[*carddata.Tables, *Game, State, Action, Event]{
	Name:     "cards",
	Embedded: carddata.Embedded,
	Load:     carddata.Load,
	New:      New,
	Restore:  Restore,
	Parse:    Parse,
}

// Match is a [Game] that can be saved and traced. [Rules] makes one.
type Match = engine.Match[*Game, State, Action, Event]

// Game is one duel. An action is always that of the player who has priority.
// It is not safe for concurrent use.
type Game struct {
	tables  *carddata.Tables
	state   State
	players [2]player
	events  []Event // of the action being applied
}

// New deals a game with the decks that the sheets give each seat.
func New(tables *carddata.Tables, seed uint64) (*Game, error) {
	if err := playable(tables); err != nil {
		return nil, err
	}
	return deal(tables, seed, tables.Seats.MustGet(1).Deck, tables.Seats.MustGet(2).Deck), nil
}

// NewWithDecks deals a game with these decks for players 1 and 2. To save and
// trace such games, call it from the New of a copy of [Rules].
func NewWithDecks(tables *carddata.Tables, seed uint64, deck1, deck2 carddata.DeckID) (*Game, error) {
	if err := playable(tables); err != nil {
		return nil, err
	}
	for _, deck := range []carddata.DeckID{deck1, deck2} {
		if _, ok := tables.Decks.Get(deck); !ok {
			return nil, fmt.Errorf("there is no deck %q", deck)
		}
	}
	return deal(tables, seed, deck1, deck2), nil
}

func newGame(tables *carddata.Tables, state State) *Game {
	g := &Game{tables: tables, state: state}
	for i := range g.players {
		p := &g.state.Players[i]
		g.players[i] = player{Player: p, hand: newPile(&p.Hand), discard: newPile(&p.Discard)}
	}
	return g
}

// Tables returns the tables that the game is played on.
func (g *Game) Tables() *carddata.Tables { return g.tables }

// State returns a copy of the whole state. It includes what a player must not
// see: the other's hand, the order of the decks and the random source.
func (g *Game) State() State { return g.state.clone() }

// Progress says where the game stands, without the cost of copying its state.
func (g *Game) Progress() Progress { return g.state.Progress }

// Top returns the card on top of the stack and who cast it.
func (g *Game) Top() (card carddata.CardID, caster Seat, ok bool) {
	if top := g.top(); top != nil {
		return top.Card, top.Player, true
	}
	return "", 0, false
}

// Name is what the sheets call a player.
func (g *Game) Name(seat Seat) string { return g.tables.Seats.MustGet(carddata.SeatID(seat)).Name }

// Player returns a copy of one side of the table.
func (g *Game) Player(seat Seat) Player { return g.player(seat).clone() }

// Apply plays an action and returns the events that followed. An error is an
// *engine.Refusal, and means that nothing changed.
func (g *Game) Apply(action Action) ([]Event, error) { return g.AppendApply(nil, action) }

// AppendApply is Apply for a caller that reuses a slice for the events.
func (g *Game) AppendApply(events []Event, action Action) ([]Event, error) {
	if err := g.refusal(action); err != nil {
		return events, err
	}
	g.events = events
	switch action.verb {
	case first:
		g.chooseFirst(action.seat)
	case keep, mulligan:
		g.settleHand(action.verb == mulligan)
	case pass:
		g.pass()
	case cast:
		g.cast(action.card, action.target)
	}
	events, g.events = g.events, nil
	return events, nil
}

func (g *Game) emit(event Event) { g.events = append(g.events, event) }

func (g *Game) player(seat Seat) *player { return &g.players[seat-1] }

func (g *Game) typeOf(card carddata.CardID) *carddata.CardType {
	return g.tables.Cards.MustGet(card).TypeRow(g.tables)
}

func (g *Game) over() bool { return g.state.Winner != 0 }

func (g *Game) top() *Spell {
	if len(g.state.Stack) == 0 {
		return nil
	}
	return &g.state.Stack[len(g.state.Stack)-1]
}
