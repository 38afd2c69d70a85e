package engine

import (
	"encoding/json"
	"fmt"
	"math"
)

// Match is a game together with what its saves and traces need.
type Match[G Game[S, A, E], S any, A Action, E any] struct {
	// Game is for reading. An action applied to it directly is not recorded.
	Game G
	// OtherTables is set when the match was resumed from a save that was made
	// with other tables. Play goes on under the present ones.
	OtherTables bool

	name, tables string
	parse        func(string) (A, error)
	seed         uint64
	start        json.RawMessage // the state that was resumed, if any
	earlier      int             // actions applied before that
	actions      []A
}

// Start begins a match.
func (r Rules[T, G, S, A, E]) Start(tables T, seed uint64) (*Match[G, S, A, E], error) {
	game, err := r.New(tables, seed)
	if err != nil {
		return nil, err
	}
	return &Match[G, S, A, E]{Game: game, name: r.Name, tables: tables.Digest(), parse: r.Parse, seed: seed}, nil
}

// restore begins a match from the JSON of a state.
func (r Rules[T, G, S, A, E]) restore(tables T, stateJSON []byte) (*Match[G, S, A, E], error) {
	start, err := canonical(stateJSON)
	if err != nil {
		return nil, err
	}
	var state S
	if err := decodeStrictly(start, &state); err != nil {
		return nil, err
	}
	game, err := r.Restore(tables, state)
	if err != nil {
		return nil, err
	}
	return &Match[G, S, A, E]{Game: game, name: r.Name, tables: tables.Digest(), parse: r.Parse, start: start}, nil
}

// Apply plays and records an action. An error is a *Refusal.
func (m *Match[G, S, A, E]) Apply(action A) ([]E, error) {
	events, err := m.Game.Apply(action)
	if err != nil {
		return nil, err
	}
	m.actions = append(m.actions, action)
	return events, nil
}

// Play is Apply for an action's text.
func (m *Match[G, S, A, E]) Play(text string) ([]E, error) {
	action, err := m.parse(text)
	if err != nil {
		return nil, err
	}
	return m.Apply(action)
}

// N counts the actions applied, those before a save included.
func (m *Match[G, S, A, E]) N() int {
	return m.earlier + min(len(m.actions), math.MaxInt-m.earlier)
}

// Digest is the SHA-256 of the whole state, in hex. It is computed on each call.
func (m *Match[G, S, A, E]) Digest() string { return digestOf(m.Game.State()) }

// must is for encoding a game's own state, which only a fault in the game's
// types, and no input, can make fail.
func must[V any](value V, err error) V {
	if err != nil {
		panic(fmt.Errorf("engine: the state cannot be written as JSON: %w", err))
	}
	return value
}
