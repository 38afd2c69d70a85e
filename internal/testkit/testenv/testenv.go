// Package testenv finds what some tests need from the machine, and skips them
// when it is absent. With RULESHEET_TEST_ALL set, as in CI, they fail instead.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Root returns the folder that holds this module's go.mod.
func Root(tb testing.TB) string {
	tb.Helper()
	for dir := start; ; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			tb.Fatalf("no go.mod in or above %s", start)
		}
	}
}

// start is read before any test can change the working folder.
var start, _ = os.Getwd()

// Shared returns a path in the folder of public test data: RULESHEET_SHARED,
// else "shared" beside the checkout.
func Shared(tb testing.TB, elem ...string) string {
	tb.Helper()
	dir := os.Getenv("RULESHEET_SHARED")
	if dir == "" {
		dir = filepath.Join(Root(tb), "..", "shared")
	}
	path := filepath.Join(dir, filepath.Join(elem...))
	// The folder may be a link, which a walk would not enter.
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		lacks(tb, "the public test data at "+path)
	}
	return resolved
}

// LibreOffice returns the path of LibreOffice's command.
func LibreOffice(tb testing.TB) string {
	tb.Helper()
	return Program(tb, "soffice", "libreoffice")
}

// Browser returns the path of a Chromium.
func Browser(tb testing.TB) string {
	tb.Helper()
	return Program(tb, "chromium", "chromium-browser", "google-chrome")
}

// Program returns the path of the first of the names that is on PATH.
func Program(tb testing.TB, names ...string) string {
	tb.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	lacks(tb, names[0]+" on PATH")
	return ""
}

// Check ends a test whose own setting up has failed.
func Check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func lacks(tb testing.TB, what string) {
	tb.Helper()
	if os.Getenv("RULESHEET_TEST_ALL") != "" {
		tb.Fatal("this test needs " + what)
	}
	tb.Skip("this test needs " + what)
}
