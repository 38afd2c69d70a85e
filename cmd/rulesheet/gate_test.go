package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

// expect runs rulesheet in this process, and demands a status and a piece of its output.
func expect(t *testing.T, status int, want string, args ...string) {
	t.Helper()
	var out strings.Builder
	if got := run(args, &out, &out); got != status || !strings.Contains(out.String(), want) {
		t.Fatalf("rulesheet %v: status %d, want %d and %q in\n%s", args, got, status, want, out.String())
	}
}

func TestABaselineOnRealTables(t *testing.T) {
	dir, data := t.TempDir(), testenv.Shared(t, "data", "pokeapi")
	text := testenv.Read(t, testenv.Shared(t, "cases", "pipeline", "pokeapi-strict", "rulesheet.yaml"))
	text = strings.ReplaceAll(text, "../../../data/pokeapi/", "")
	if err := os.CopyFS(dir, os.DirFS(data)); err != nil {
		t.Fatal(err)
	}
	testenv.Write(t, filepath.Join(dir, "rulesheet.yaml"), text+"baseline: known.json\n")
	insert := func(name, rows string) {
		testenv.Write(t, name, strings.Replace(testenv.Read(t, name), "\n", "\n"+rows, 1))
	}
	t.Chdir(dir)

	expect(t, 0, "Wrote 87 faults", "check", "--write-baseline", "known.json")
	expect(t, 0, "excuses 87 known faults", "check")
	insert("items.csv", "900001,new-ball,34,0,,\n900002,newer-ball,34,0,,\n")
	insert("encounter_slots.csv", "900001,1,19,1,60\n900002,1,19,2,40\n")
	expect(t, 0, "excuses 87 known faults", "check")
	insert("encounter_slots.csv", "900003,1,19,3,1\n")
	expect(t, 1, "\n1 error. ", "check")
}

func TestDiffWithoutGit(t *testing.T) {
	t.Chdir(testenv.Folder(t, "-- .git/HEAD --\n-- rulesheet.yaml --\n"))
	t.Setenv("PATH", t.TempDir())
	expect(t, 2, "git is not on PATH", "diff", "HEAD")
}
