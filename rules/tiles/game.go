// Package tiles plays the six good tiles of a dice board game: Chest, Forge,
// Dice Battle, Lucky Scratch, Claw Machine and Dicereel. The board is the
// host's business; it tells the game where the player lands. Every number and
// name comes from the sheets beside this package.
package tiles

//go:generate go run ../../cmd/rulesheet gen

import (
	"slices"
	"strings"
	"time"

	"github.com/rulesheet/rulesheet/generated/tiledata"
	"github.com/rulesheet/rulesheet/rules/engine"
)

// Rules starts, resumes and replays matches of this game.
var Rules = engine.Rules[*tiledata.Tables, *Game, State, Action, Event]{
	Name:     "tiles",
	Embedded: tiledata.Embedded,
	Load:     tiledata.Load,
	New:      New,
	Restore:  Restore,
	Parse:    Parse,
}

// Match is a [Game] that can be saved and traced. [Rules] makes one.
type Match = engine.Match[*Game, State, Action, Event]

// Game is one player's run. It is not safe for concurrent use.
type Game struct {
	tables *tiledata.Tables
	state  State
	events []Event // of the action being applied
	// storage holds the open event, so that a landing allocates nothing and a
	// simulation's cores do not wait for the garbage collector.
	storage struct {
		encounter Encounter
		chest     Chest
		forge     Forge
		strike    Strike
		battle    Battle
		card      Card
		claw      Claw
		reels     Reels
	}
}

// verbSet is one verb or two. It is an array, so that returning one allocates nothing.
type verbSet [2]verb

func (s verbSet) String() string {
	return strings.TrimSuffix(verbs[s[0]].words+" or "+verbs[s[1]].words, " or ")
}

// activity is a tile's event in progress.
type activity interface {
	// verbs are those that may be applied now.
	verbs(*Game) verbSet
	// apply plays an action with one of those verbs. It may refuse the
	// argument, but only before it has changed anything.
	apply(*Game, Action) error
	// check finds what a restored state has wrong.
	check(*Game) error
}

// New starts a run at stage 0, loop 0, with nothing owned.
func New(tables *tiledata.Tables, seed uint64) (*Game, error) {
	if err := playable(tables); err != nil {
		return nil, err
	}
	return &Game{tables: tables, state: State{Rand: engine.NewRand(seed)}}, nil
}

// Reset starts another run in the same memory, at a stage and loop of at least
// 0, with nothing owned. It suits a caller that plays very many.
func (g *Game) Reset(seed uint64, stage, loop int64) {
	g.state = State{
		Stage: max(stage, 0), Loop: max(loop, 0),
		Gear: g.state.Gear[:0], Drops: g.state.Drops[:0],
		Rand: engine.NewRand(seed),
	}
}

// Tables returns the tables that the game is played on.
func (g *Game) Tables() *tiledata.Tables { return g.tables }

// State returns a copy of the whole state. It includes what a player must not
// see: the random source, and the prize under a scratch card.
func (g *Game) State() State { return g.state.clone() }

// Legal lists the actions that Apply accepts now. For Scratch and Wait it gives
// examples.
func (g *Game) Legal() []Action {
	if g.state.Encounter == nil {
		return g.boardActions()
	}
	var legal []Action
	for _, v := range g.state.Encounter.activity().verbs(g) {
		switch v {
		case noVerb: // the unused place in a set of one
		case scratch:
			legal = append(legal, Scratch(wholeCard/4), Scratch(wholeCard))
		case wait:
			legal = append(legal, Wait(5*time.Second))
		case catch:
			for i, capsule := range g.state.Encounter.Claw.Capsules {
				if !capsule.Taken {
					legal = append(legal, Catch(i+1))
				}
			}
		default:
			legal = append(legal, Action{verb: v})
		}
	}
	return legal
}

// Apply plays an action and returns the events that followed. An error is an
// *engine.Refusal, and means that nothing changed.
func (g *Game) Apply(action Action) ([]Event, error) { return g.AppendApply(nil, action) }

// AppendApply is Apply for a caller that reuses a slice for the events.
func (g *Game) AppendApply(events []Event, action Action) ([]Event, error) {
	g.events = events
	err := g.apply(action)
	events, g.events = g.events, nil
	return events, err
}

func (g *Game) apply(action Action) error {
	onBoard := slices.Contains([]verb{land, nextLoop, nextStage, equip, leave}, action.verb)
	switch {
	case action.verb == noVerb:
		return engine.ErrUnknownAction.Because("the action is empty")
	case g.state.Encounter == nil && onBoard:
		return g.applyOnBoard(action)
	case g.state.Encounter == nil:
		return ErrNoEvent.Because("%s belongs to a tile's event, and none is open", action.Verb())
	}
	current := g.state.Encounter.activity()
	allowed := current.verbs(g)
	switch {
	case slices.Contains(allowed[:], action.verb):
		return current.apply(g, action)
	case allowed[0] == done:
		return ErrAwaitingDone.Because("a result is stored, and only done applies it")
	case onBoard:
		return ErrEventOpen.Because("the board is suspended until the event ends; it allows %s", allowed)
	}
	return ErrNotNow.Because("the event does not allow %s now, only %s", action.Verb(), allowed)
}

func (g *Game) emit(event Event) { g.events = append(g.events, event) }
