package enginetest

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/rulesheet/rulesheet/rules/engine"
)

// Fixture opens what an earlier release stored in a folder: trace.json and
// save.json, written by one run of "ruleplay play --record --save", and
// tables.snapshot, the tables of that run. The trace must replay to its final
// digest, and the save must hold that very state.
//
// Editing the game's sheets does not touch any of the three. Changing their
// columns does outdate the snapshot: export it again, from the old values with
// the new columns. The save and the trace are never rewritten, which is why the
// trace's digest of its tables is not held against the snapshot.
func (s Suite[T, G, S, A, E]) Fixture(t *testing.T, dir string) {
	t.Helper()
	read := func(name string) []byte {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	tables, err := s.rules.Load(bytes.NewReader(read("tables.snapshot")))
	if err != nil {
		t.Fatalf("the frozen tables no longer load; if the columns changed, export the old values with the new columns: %v", err)
	}
	trace, err := engine.DecodeTrace(read("trace.json"))
	if err != nil || trace.Digest == "" {
		t.Fatalf("the stored trace does not open with its final digest: %v", err)
	}
	trace.Tables = tables.Digest()
	replayed, err := s.rules.Replay(tables, trace)
	if err != nil {
		t.Fatalf("the stored trace no longer replays: %v", err)
	}
	resumed, err := s.rules.Resume(tables, read("save.json"))
	if err != nil {
		t.Fatalf("the stored save no longer loads: %v", err)
	}
	if resumed.Digest() != replayed.Digest() || resumed.N() != replayed.N() {
		t.Errorf("the stored save holds\n%s\nbut the trace ends in\n%s", encode(resumed.Game.State()), encode(replayed.Game.State()))
	}
}
