package enginetest

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/codegen"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/project"
)

// Edit replaces the first Old in a project's text file with New. With no Old,
// it adds New at the end.
type Edit struct{ File, Old, New string }

// Project loads and checks a copy of the project in a folder, after some edits.
func Project(tb testing.TB, dir string, edits ...Edit) *project.Project {
	tb.Helper()
	copied := testenv.Copy(tb, dir)
	for _, edit := range edits {
		path := filepath.Join(copied, edit.File)
		text := testenv.Read(tb, path)
		switch {
		case edit.Old == "":
			text += edit.New
		case strings.Contains(text, edit.Old):
			text = strings.Replace(text, edit.Old, edit.New, 1)
		default:
			tb.Fatalf("%s has no %q", edit.File, edit.Old)
		}
		testenv.Write(tb, path, text)
	}
	loaded, err := project.Load(copied, project.Options{})
	testenv.Check(tb, err)
	return loaded
}

// Snapshot compiles a [Project], which must pass every check.
func Snapshot(tb testing.TB, dir string, edits ...Edit) []byte {
	tb.Helper()
	loaded := Project(tb, dir, edits...)
	if blockers := loaded.Blockers(); len(blockers) > 0 {
		tb.Fatalf("the edited project fails its checks: %+v", blockers)
	}
	snapshot, err := codegen.Snapshot(loaded.Build.ForTarget(nil))
	testenv.Check(tb, err)
	return snapshot
}

// Edited loads the tables of a [Snapshot].
func (s Suite[T, G, S, A, E]) Edited(tb testing.TB, dir string, edits ...Edit) T {
	tb.Helper()
	tables, err := s.rules.Load(bytes.NewReader(Snapshot(tb, dir, edits...)))
	testenv.Check(tb, err)
	return tables
}
