// Package heroes is how the players of a strategy game get heroes: tavern boxes
// and reward packages drop fragments, and fragments summon a chosen hero.
// Banners with pity are an extension, all of it in banner.go. Every number and
// name comes from the workbooks beside this package.
package heroes

//go:generate go run ../../cmd/rulesheet gen

import (
	"cmp"
	"errors"
	"slices"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/rules/engine"
)

// Rules starts, resumes and replays matches of this game.
var Rules = engine.Rules[*herodata.Tables, *Game, State, Action, Event]{
	Name:     "heroes",
	Embedded: herodata.Embedded,
	Load:     herodata.Load,
	New:      New,
	Restore:  Restore,
	Parse:    Parse,
}

// Match is a [Game] that can be saved and traced. [Rules] makes one.
type Match = engine.Match[*Game, State, Action, Event]

// Game is one player's account. It is not safe for concurrent use, even to read.
type Game struct {
	tables *herodata.Tables
	state  State

	// Of the action being applied:
	events   []Event
	overflow error // a gain that did not fit, which refuses the whole action
	loot     loot
}

// Action is one request: a [Create], [Summon], [Exchange], [OpenBox], [Reward],
// [Guide], [Pull], [Wait], [SetTavern], or one of the types that start with GM.
// Actions can be compared with ==.
type Action interface {
	// String is the text that [Parse] reads.
	String() string
	// apply may refuse at any point, since what it has done by then is undone.
	apply(*Game) error
}

// New starts an account on the kingdom's first day. Its first action is [Create].
func New(tables *herodata.Tables, seed uint64) (*Game, error) {
	first, ok := tables.Tavern.Get(1)
	if !ok {
		return nil, errors.New("the tavern has no level 1")
	}
	return Restore(tables, State{Tavern: Tavern{Level: first.Level}, Rand: engine.NewRand(seed)})
}

// Tables returns the tables that the game is played on.
func (g *Game) Tables() *herodata.Tables { return g.tables }

// State returns a copy of the whole state. It includes the random source, which
// a player must not see.
func (g *Game) State() State { return g.state.clone() }

// Apply plays an action and returns the events that followed. An error is an
// *engine.Refusal, and means that nothing changed.
func (g *Game) Apply(action Action) ([]Event, error) { return g.AppendApply(nil, action) }

// AppendApply is Apply for a caller that reuses a slice for the events.
func (g *Game) AppendApply(events []Event, action Action) ([]Event, error) {
	before := g.state
	all, err := g.attempt(events, action)
	if err != nil {
		g.undo(before, all[len(events):])
		return events, err
	}
	return all, nil
}

// Check returns the refusal that Apply would give, or nil, and changes nothing.
func (g *Game) Check(action Action) error {
	before := g.state
	events, err := g.attempt(nil, action)
	g.undo(before, events)
	return err
}

func (g *Game) attempt(events []Event, action Action) ([]Event, error) {
	if action == nil {
		return events, engine.ErrUnknownAction.Because("the action is empty")
	}
	if _, creates := action.(Create); !creates && !g.Created() {
		return events, ErrNoRole
	}
	g.events = events
	err := action.apply(g)
	events, err = g.events, cmp.Or(err, g.overflow)
	g.events, g.overflow = nil, nil
	return events, err
}

// undo returns to a shallow copy of the state. Items and soldiers change in
// place, so their events are read backward; its other maps and slices are
// replaced when they change, never edited.
func (g *Game) undo(before State, events []Event) {
	for _, e := range slices.Backward(events) {
		switch e.Type {
		case ItemChanged:
			setCount(g.state.Items, e.Item, e.Total-e.Number)
		case SoldiersChanged:
			setCount(g.state.Soldiers, e.Soldier, e.Total-e.Number)
		}
	}
	g.state = before
}

func (g *Game) emit(event Event) { g.events = append(g.events, event) }
