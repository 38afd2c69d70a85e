// Package play is the ruleplay command for any rule set: play in a terminal or
// over JSON lines, replay, and simulation. Each game has a package under this
// one that gives its words and its policies.
package play

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/play/simulate"
	"github.com/rulesheet/rulesheet/rules/engine"
)

// Front is how a game G, on tables T, appears to people. Whatever its functions
// return is made safe for the terminal before it is printed.
type Front[T, G, A, E any] struct {
	Summary string // one line, for the list of games
	Help    []Verb
	// Show is the state at a glance, in a few lines.
	Show func(G) string
	// Tell puts an event into words, or returns "" for one not worth telling.
	// The game is as the whole action left it.
	Tell func(G, E) string
	// Hint explains a legal action, such as by the name behind an id.
	Hint func(G, A) string
	// View is the "state" of a JSON line.
	View func(G) any
	// Experiments are what simulate compares, Runs times each by default.
	Experiments func(T) ([]simulate.Experiment, error)
	Runs        int

	// The rest is optional.

	// Actor names who decides next, for the prompt and the story of a replay.
	Actor func(G) string
	// Figures are compared across each action of a replay, which tells the
	// ones that changed. A game always gives the same ones, in the same order.
	Figures func(G) []Figure
	// Report closes a replay, given all of its events.
	Report func(G, []E) string
	// Resolve rewrites a typed action's names as the ids that the engine reads. An
	// error is an *engine.Refusal.
	Resolve func(game G, text string) (string, error)
	// Automate returns the front for play with --opponent or --skip-passes.
	Automate func(G, Options) Front[T, G, A, E]
	// Auto returns an action to play without asking, after so many in a row.
	Auto func(game G, played int) (A, bool)
	// Redact takes out of an event what the player must not know.
	Redact func(E) E
}

// withDefaults fills in what is optional.
func (f Front[T, G, A, E]) withDefaults() Front[T, G, A, E] {
	if f.Actor == nil {
		f.Actor = func(G) string { return "" }
	}
	if f.Figures == nil {
		f.Figures = func(G) []Figure { return nil }
	}
	if f.Resolve == nil {
		f.Resolve = func(_ G, text string) (string, error) { return text, nil }
	}
	if f.Auto == nil {
		f.Auto = func(G, int) (none A, ok bool) { return none, false }
	}
	if f.Redact == nil {
		f.Redact = func(event E) E { return event }
	}
	return f
}

// Verb is a line of a game's help.
type Verb struct{ Usage, Does string }

// Figure is a named part of the state, such as a player's life.
type Figure struct{ Name, Value string }

// Program is a game with its types hidden, ready for the command line.
type Program interface {
	Name() string
	Summary() string
	Play(Console, Options) error
	Simulate(Console, Options) error
	replay(Console, Options, engine.Trace) error
}

// New joins a rule set to its front.
func New[T engine.Tables, G engine.Game[S, A, E], S any, A engine.Action, E any](
	rules engine.Rules[T, G, S, A, E], front Front[T, G, A, E],
) Program {
	return &program[T, G, S, A, E]{rules: rules, front: front.withDefaults()}
}

// Console is where a command reads and writes.
type Console struct {
	In       io.Reader
	Out, Err io.Writer
	// Typed says that a person types In and sees it echoed; Watched, that Err is
	// a terminal.
	Typed, Watched bool
}

// Options are the command line's flags.
type Options struct {
	JSON               bool
	Tables             string // a snapshot, in place of the embedded tables
	Seed               uint64
	Record, Save, Load string
	Until              *int
	Runs               int // 0 for the game's default
	Opponent           int // the seat that a policy plays, or 0
	SkipPasses         bool
}

// CallError is a wrong call, or output that cannot be written, as opposed to a
// save, trace or snapshot that is refused.
type CallError struct{ error }

func (e CallError) Unwrap() error { return e.error }

func callErrorf(format string, args ...any) error { return CallError{fmt.Errorf(format, args...)} }

type program[T engine.Tables, G engine.Game[S, A, E], S any, A engine.Action, E any] struct {
	rules engine.Rules[T, G, S, A, E]
	front Front[T, G, A, E]
}

func (p *program[T, G, S, A, E]) Name() string    { return p.rules.Name }
func (p *program[T, G, S, A, E]) Summary() string { return p.front.Summary }

func (p *program[T, G, S, A, E]) tables(snapshot string) (tables T, err error) {
	if snapshot == "" {
		return p.rules.Embedded(), nil
	}
	data, err := os.ReadFile(snapshot)
	if err != nil {
		return tables, err
	}
	tables, err = p.rules.Load(bytes.NewReader(data))
	if err != nil {
		return tables, fmt.Errorf("%s does not hold tables for %s: %w", snapshot, p.Name(), err)
	}
	return tables, nil
}

func (c Console) print(text string) error {
	if _, err := io.WriteString(c.Out, termtext.SafeLines(text)); err != nil {
		return CallError{err}
	}
	return nil
}

func (c Console) warn(format string, args ...any) {
	_, _ = fmt.Fprintln(c.Err, "warning:", termtext.Safe(fmt.Sprintf(format, args...)))
}
