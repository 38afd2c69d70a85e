// Package enginetest tests the promises that every engine makes. Its play is
// seeded, so a failure repeats, and it prints the actions that led there.
package enginetest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/rules/engine"
)

// Options fits the suite to a game G with actions A and events E.
type Options[G, A, E any] struct {
	// Games and Steps say how much is played: by default, 20 games of 150 tries.
	Games, Steps int
	// Actions are tried at random moments, legal or not, and with their
	// arguments spoiled. List each verb, and those that Legal leaves out.
	Actions []string
	// Watch, if set, is called at the start of each game. The function that it
	// returns sees every applied action, and checks the game's own invariants.
	// The game that it is given may have been restored since the last call.
	Watch func(G) func(game G, action A, events []E) error
}

// Suite holds the shared tests for one rule set, on its embedded tables.
type Suite[T engine.Tables, G engine.Game[S, A, E], S any, A engine.Action, E any] struct {
	rules   engine.Rules[T, G, S, A, E]
	options Options[G, A, E]
}

// New returns the suite for a rule set.
func New[T engine.Tables, G engine.Game[S, A, E], S any, A engine.Action, E any](
	rules engine.Rules[T, G, S, A, E], options Options[G, A, E],
) Suite[T, G, S, A, E] {
	options.Games, options.Steps = cmp.Or(options.Games, 20), cmp.Or(options.Steps, 150)
	return Suite[T, G, S, A, E]{rules, options}
}

// RandomPlay plays legal and illegal actions, saving and restoring at random
// points, beside a twin that is never restored and never refused. It requires
// that the two agree in events and state, that every listed action is accepted
// as written, that a refusal has a code and changes nothing, and that the
// traces of both replay.
func (s Suite[T, G, S, A, E]) RandomPlay(t *testing.T) {
	t.Helper()
	refusals := 0
	for seed := range uint64(s.options.Games) {
		run := &run[T, G, S, A, E]{Suite: s, dice: engine.NewRand(^seed), match: s.start(t, seed), twin: s.start(t, seed)}
		if err := run.play(); err != nil {
			t.Fatalf("seed %d: %v\nafter: %s", seed, err, strings.Join(run.log, "; "))
		}
		refusals += run.refusals
	}
	if refusals == 0 {
		t.Error("no action was ever refused, so refusals went untested")
	}
}

func (s Suite[T, G, S, A, E]) start(tb testing.TB, seed uint64) *engine.Match[G, S, A, E] {
	tb.Helper()
	match, err := s.rules.Start(s.rules.Embedded(), seed)
	testenv.Check(tb, err)
	return match
}

type run[T engine.Tables, G engine.Game[S, A, E], S any, A engine.Action, E any] struct {
	Suite[T, G, S, A, E]
	dice        engine.Rand
	match, twin *engine.Match[G, S, A, E]
	watch       func(G, A, []E) error
	log         []string
	refusals    int
}

func (r *run[T, G, S, A, E]) play() (err error) {
	if r.options.Watch != nil {
		r.watch = r.options.Watch(r.match.Game)
	}
	for range r.options.Steps {
		if r.dice.IntN(8) == 0 {
			r.log = append(r.log, "(restored)")
			r.match, err = r.rules.Resume(r.rules.Embedded(), r.match.Save())
			if err != nil {
				return fmt.Errorf("its own save is refused: %w", err)
			}
		}
		if err := r.try(r.choose()); err != nil {
			return err
		}
		if got, want := encode(r.match.Game.State()), encode(r.twin.Game.State()); got != want || r.match.N() != r.twin.N() {
			return fmt.Errorf("a refusal or a restore changed the state\n got %s\nwant %s", got, want)
		}
	}
	for _, match := range []*engine.Match[G, S, A, E]{r.match, r.twin} {
		trace, err := engine.DecodeTrace(match.Trace().Encode())
		if err == nil {
			_, err = r.rules.Replay(r.rules.Embedded(), trace)
		}
		if err != nil {
			return fmt.Errorf("its own trace is refused: %w", err)
		}
	}
	return nil
}

var spoilers = []string{"", "0", "-1", "1.5", "x", "1 1", "2147483648", "9223372036854775807", "99999999999999999999", "\x1b"}

// choose returns a listed action two times in three, and else a doubtful one.
func (r *run[T, G, S, A, E]) choose() (text string, listed bool) {
	legal := r.match.Game.Legal()
	if len(legal) > 0 {
		text = legal[r.dice.IntN(len(legal))].String()
		if r.dice.IntN(3) > 0 {
			return text, true
		}
	}
	switch kind := r.dice.IntN(4); {
	case kind == 0 && len(r.log) > 0: // a doubled click
		return r.log[len(r.log)-1], false
	case kind > 1 && len(r.options.Actions) > 0:
		text = r.options.Actions[r.dice.IntN(len(r.options.Actions))]
		if r.dice.IntN(3) > 0 {
			return text, false
		}
	}
	words := append(strings.Fields(text), "")
	words[r.dice.IntN(len(words))] = spoilers[r.dice.IntN(len(spoilers))]
	return strings.Join(words, " "), false
}

func (r *run[T, G, S, A, E]) try(text string, listed bool) error {
	r.log = append(r.log, text)
	events, err := r.match.Play(text)
	if err != nil {
		r.refusals++
		if listed {
			return fmt.Errorf("%q is listed as legal, but: %w", text, err)
		}
		if refusal, ok := errors.AsType[*engine.Refusal](err); !ok || refusal.Code == "" || refusal.Message == "" {
			return fmt.Errorf("the error is not a refusal with a code and a message: %w", err)
		}
		return nil
	}
	action, err := r.rules.Parse(text)
	if err != nil {
		return err
	}
	twinEvents, err := r.twin.Play(action.String())
	if err != nil {
		return fmt.Errorf("the twin refuses %q: %w", action.String(), err)
	}
	if got, want := encode(events), encode(twinEvents); got != want {
		return fmt.Errorf("a refusal or a restore changed the events\n got %s\nwant %s", got, want)
	}
	if r.watch != nil {
		return r.watch(r.match.Game, action, events)
	}
	return nil
}

func encode[V any](value V) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}
