package enginetest

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/rules/engine"
)

// Fixture opens what an earlier release stored in a folder: trace.json, one or
// more save*.json from points of that same play, and tables.snapshot, its
// tables. The trace must replay to its final digest, and each save must hold the
// state that the trace has at its point.
//
// Editing the game's sheets does not touch any of them. Changing their
// columns does outdate the snapshot: export it again, from the old values with
// the new columns. The saves and the trace are never rewritten, which is why the
// trace's digest of its tables is not held against the snapshot.
func (s Suite[T, G, S, A, E]) Fixture(t *testing.T, dir string) {
	t.Helper()
	read := func(name string) []byte { return []byte(testenv.Read(t, filepath.Join(dir, name))) }
	tables, err := s.rules.Load(bytes.NewReader(read("tables.snapshot")))
	if err != nil {
		t.Fatalf("the frozen tables no longer load; if the columns changed, export the old values with the new columns: %v", err)
	}
	trace, err := engine.DecodeTrace(read("trace.json"))
	if err != nil || trace.Digest == "" {
		t.Fatalf("the stored trace does not open with its final digest: %v", err)
	}
	trace.Tables = tables.Digest()
	if _, err := s.rules.Replay(tables, trace); err != nil {
		t.Fatalf("the stored trace no longer replays: %v", err)
	}
	saves, _ := fs.Glob(os.DirFS(dir), "save*.json")
	if len(saves) == 0 {
		t.Fatalf("%s holds no save", dir)
	}
	for _, name := range saves {
		resumed, err := s.rules.Resume(tables, read(name))
		if err != nil {
			t.Fatalf("%s no longer loads: %v", name, err)
		}
		replayed, err := s.rules.Replay(tables, trace.Prefix(resumed.N()))
		testenv.Check(t, err)
		if resumed.Digest() != replayed.Digest() || resumed.N() != replayed.N() {
			t.Errorf("%s holds\n%s\nbut the trace leads to\n%s", name, encode(resumed.Game.State()), encode(replayed.Game.State()))
		}
	}
}
