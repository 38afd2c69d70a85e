package enginetest

import (
	"encoding/json"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/rules/engine"
)

// DamagedSaves requires that a save which is cut short or has a byte changed is
// refused. Then it goes behind the checksum and spoils each value of many
// states in turn: Restore must refuse the state, or return a game that can be
// played on and saved.
func (s Suite[T, G, S, A, E]) DamagedSaves(t *testing.T) {
	t.Helper()
	tried := map[string]int{}
	var last *engine.Match[G, S, A, E]
	s.randomGames(t, func(match *engine.Match[G, S, A, E]) {
		last = match
		s.spoilState(t, match.Game.State(), tried)
	})
	save := last.Save()
	for at := 0; at < len(save)-1; at += 1 + len(save)/200 {
		if _, err := s.rules.Resume(s.rules.Embedded(), save[:at]); err == nil {
			t.Fatalf("a save cut to %d bytes was loaded", at)
		}
		changed := slices.Clone(save)
		changed[at] ^= 1
		if _, err := s.rules.Resume(s.rules.Embedded(), changed); err == nil {
			t.Fatalf("a save with byte %d changed was loaded:\n%s", at, changed)
		}
	}
}

// randomGames visits the states of a few games of random legal play.
func (s Suite[T, G, S, A, E]) randomGames(tb testing.TB, visit func(*engine.Match[G, S, A, E])) {
	tb.Helper()
	for seed := range uint64(min(s.options.Games, 3)) {
		match, dice := s.start(tb, seed), engine.NewRand(^seed)
		visit(match)
		for range s.options.Steps {
			legal := match.Game.Legal()
			if len(legal) == 0 {
				break
			}
			if _, err := match.Apply(legal[dice.IntN(len(legal))]); err != nil {
				tb.Fatal(err)
			}
			visit(match)
		}
	}
}

// spoilState spoils each place in the state's JSON, the first few times that it
// is met with a new value.
func (s Suite[T, G, S, A, E]) spoilState(t *testing.T, state S, tried map[string]int) {
	t.Helper()
	const timesEach = 3
	decoder := json.NewDecoder(strings.NewReader(encode(state)))
	decoder.UseNumber()
	var root any
	testenv.Check(t, decoder.Decode(&root))
	walk("", root, func(path string, value any, set func(any)) {
		if tried[path] >= timesEach || tried[path+encode(value)] > 0 {
			return
		}
		tried[path]++
		tried[path+encode(value)]++
		for _, spoiled := range spoil(value) {
			set(spoiled)
			if err := s.survives([]byte(encode(root))); err != nil {
				t.Fatalf("with %s set to %s, Restore accepts the state, but %v\n%s", path, encode(spoiled), err, encode(root))
			}
		}
		set(value)
	})
}

// walk visits each value in a JSON tree. The members of a list share a path, as
// do those of an object whose keys are ids.
func walk(path string, node any, visit func(path string, value any, set func(any))) {
	switch node := node.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(node)) {
			at := path + "." + strings.Trim(key, "0123456789")
			visit(at, node[key], func(v any) { node[key] = v })
			walk(at, node[key], visit)
		}
	case []any:
		for i := range node {
			visit(path+"[]", node[i], func(v any) { node[i] = v })
			walk(path+"[]", node[i], visit)
		}
	}
}

func spoil(value any) []any {
	switch value := value.(type) {
	case json.Number:
		return []any{-1, 0, 3, 987654, json.Number("9223372036854775807")}
	case string:
		return []any{"", "no such thing"}
	case bool:
		return []any{!value}
	case []any:
		return []any{nil, value[len(value)/2:], slices.Concat(value, value), []any{nil}}
	}
	return []any{nil, map[string]any{}}
}

// survives returns an error if a state is accepted and then misbehaves.
func (s Suite[T, G, S, A, E]) survives(stateJSON []byte) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("it panics: %v\n%s", cause, debug.Stack())
		}
	}()
	game, accepted := s.restore(stateJSON)
	if !accepted {
		return nil
	}
	dice := engine.NewRand(uint64(len(stateJSON)))
	for range 12 {
		legal := game.Legal()
		if len(legal) == 0 {
			break
		}
		action := legal[dice.IntN(len(legal))]
		if _, err := game.Apply(action); err != nil {
			return fmt.Errorf("it lists %q and refuses it: %w", action.String(), err)
		}
	}
	if _, err := s.rules.Restore(s.rules.Embedded(), game.State()); err != nil {
		return fmt.Errorf("play leads to a state that it refuses: %w", err)
	}
	return nil
}

func (s Suite[T, G, S, A, E]) restore(stateJSON []byte) (game G, accepted bool) {
	var state S
	if json.Unmarshal(stateJSON, &state) != nil {
		return game, false
	}
	game, err := s.rules.Restore(s.rules.Embedded(), state)
	return game, err == nil
}

// FuzzSave feeds its input to Resume as a whole save and, since no mutation
// gets past the checksum, to Restore as a bare state.
func (s Suite[T, G, S, A, E]) FuzzSave(f *testing.F) {
	f.Helper()
	s.randomGames(f, func(match *engine.Match[G, S, A, E]) {
		if match.N() == 10 {
			f.Add(match.Save())
		}
		if match.N()%10 == 0 {
			f.Add([]byte(encode(match.Game.State())))
		}
	})
	f.Fuzz(func(t *testing.T, data []byte) {
		if match, err := s.rules.Resume(s.rules.Embedded(), data); err == nil {
			data = []byte(encode(match.Game.State()))
		}
		if err := s.survives(data); err != nil {
			t.Fatalf("Restore accepts the state, but %v", err)
		}
	})
}

// FuzzTrace replays its input, which also fuzzes the parser of actions. What
// replays must save, and must record a trace that replays too.
func (s Suite[T, G, S, A, E]) FuzzTrace(f *testing.F) {
	f.Helper()
	tables := s.rules.Embedded()
	s.randomGames(f, func(match *engine.Match[G, S, A, E]) {
		if match.N() != 30 {
			return
		}
		f.Add(match.Trace().Encode())
		if resumed, err := s.rules.Resume(tables, match.Save()); err == nil {
			f.Add(resumed.Trace().Encode())
		}
	})
	f.Fuzz(func(t *testing.T, data []byte) {
		trace, err := engine.DecodeTrace(data)
		if err != nil {
			return
		}
		// A kept input must go on reaching the engine after the sheets change.
		trace.Tables, trace.Digest = tables.Digest(), ""
		match, err := s.rules.Replay(tables, trace)
		if err != nil {
			return
		}
		if _, err := s.rules.Resume(tables, match.Save()); err != nil {
			t.Fatalf("the save after a replay is refused: %v", err)
		}
		if _, err := s.rules.Replay(tables, match.Trace()); err != nil {
			t.Fatalf("the trace of a replay is refused: %v", err)
		}
	})
}
