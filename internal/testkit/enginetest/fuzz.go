package enginetest

import (
	"testing"

	"github.com/rulesheet/rulesheet/rules/engine"
)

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
