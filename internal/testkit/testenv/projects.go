package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

// Cases returns the project file of each public case.
func Cases(tb testing.TB) []string {
	tb.Helper()
	files, _ := filepath.Glob(filepath.Join(Shared(tb, "cases"), "*", "*", "rulesheet.yaml"))
	if len(files) == 0 {
		tb.Fatal("there are no public cases")
	}
	return files
}

// RuleSets returns the folder of each game's project.
func RuleSets(tb testing.TB) (dirs []string) {
	tb.Helper()
	files, _ := filepath.Glob(filepath.Join(Root(tb), "rules", "*", "rulesheet.yaml"))
	if len(files) == 0 {
		tb.Fatal("there are no rule sets")
	}
	for _, file := range files {
		dirs = append(dirs, filepath.Dir(file))
	}
	return dirs
}

// Copy returns a temporary copy of a folder.
func Copy(tb testing.TB, dir string) string {
	tb.Helper()
	copied := filepath.Join(tb.TempDir(), filepath.Base(dir))
	Check(tb, os.CopyFS(copied, os.DirFS(dir)))
	return copied
}
