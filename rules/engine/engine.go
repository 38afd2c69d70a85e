// Package engine is what every rule set under rules/ shares: refusals, a random
// source that can be saved, and saves and traces.
//
// A game can be used on its own. Starting it through its [Rules] wraps it in a
// [Match], which adds actions as text, digests, saves and traces.
package engine

import (
	"fmt"
	"io"
)

// Tables is the root type of a generated package.
type Tables interface {
	// Digest is the SHA-256 of the tables' values, in hex.
	Digest() string
}

// Action is one decision. Its String is the text that Rules.Parse reads back.
type Action = fmt.Stringer

// Game is a deterministic state machine with state S, actions A and events E.
// It reads no clock and no random source but the [Rand] in its state. It is not
// safe for concurrent use; its tables are.
type Game[S any, A Action, E any] interface {
	// Legal lists actions that Apply accepts now, in a fixed order. For an
	// action that takes an amount it gives an example. It is empty when the
	// game is over.
	Legal() []A
	// Apply plays one action and returns what followed. An error is a
	// *Refusal, and means that nothing changed, the random state included.
	Apply(A) ([]E, error)
	// State returns a copy of all that a save must hold. Its JSON is a stored
	// format, so a field that is added later must be omitted when it is zero.
	State() S
}

// Rules describes one rule set: game G, played on tables T.
type Rules[T Tables, G Game[S, A, E], S any, A Action, E any] struct {
	// Name identifies the rule set in saves and traces.
	Name string
	// Embedded and Load are those of the generated package.
	Embedded func() T
	Load     func(io.Reader) (T, error)
	// New starts a game. It fails on tables that cannot be played.
	New func(tables T, seed uint64) (G, error)
	// Restore continues from a state, which it must not trust. It refuses one
	// that contradicts itself or names a row that the tables lack, and accepts
	// one whose rows only have other values now.
	Restore func(tables T, state S) (G, error)
	// Parse reads an action's text. An error is a *Refusal.
	Parse func(text string) (A, error)
}
