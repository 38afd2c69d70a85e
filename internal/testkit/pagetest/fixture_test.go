package pagetest_test

import (
	"context"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/rulesheet/rulesheet/internal/command/report"
	"github.com/rulesheet/rulesheet/internal/command/serve"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/project"
)

// dungeon returns a copy of a small game that has every meaning.
func dungeon(tb testing.TB) string {
	dir := filepath.Join(tb.TempDir(), "dungeon")
	testenv.Check(tb, os.Rename(testenv.Folder(tb, testenv.Read(tb, "testdata/dungeon.txtar")), dir))
	return dir
}

func openReport(tb testing.TB, dir, edition string) (*tab, *project.Project) {
	tb.Helper()
	p, err := project.Load(dir, project.Options{Edition: edition, AllEditions: true})
	testenv.Check(tb, err)
	path := filepath.Join(tb.TempDir(), "report.html")
	testenv.Check(tb, report.New(p, "").Write(path))
	return open(tb, (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()), p
}

func openLive(tb testing.TB, dir string) *tab {
	tb.Helper()
	// The server outlasts the tab, which would otherwise log its going.
	address, _ := startServer(tb, dir, "127.0.0.1:0")
	return open(tb, "http://"+address+"/")
}

// startServer serves a project until stop is called, or the test ends.
func startServer(tb testing.TB, dir, address string) (taken string, stop func()) {
	tb.Helper()
	server, err := serve.Listen(serve.Options{File: filepath.Join(dir, project.FileName), Address: address, Log: io.Discard})
	testenv.Check(tb, err)
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan error)
	go func() { stopped <- server.Run(ctx) }()
	stop = sync.OnceFunc(func() {
		cancel()
		testenv.Check(tb, <-stopped)
	})
	tb.Cleanup(stop)
	return strings.Trim(strings.TrimPrefix(server.URL(), "http://"), "/"), stop
}

// saveAsExcel replaces a file the way Excel does, with its lock file and two renames.
func saveAsExcel(tb testing.TB, path, text string) {
	tb.Helper()
	dir, name := filepath.Split(path)
	testenv.Write(tb, dir+"~$"+name, "lock")
	testenv.Write(tb, dir+"8C3F1A20", text)
	testenv.Check(tb, os.Rename(path, dir+"5D0E77B1.tmp"))
	testenv.Check(tb, os.Rename(dir+"8C3F1A20", path))
	testenv.Check(tb, os.Remove(dir+"5D0E77B1.tmp"))
}

// edited returns a file's text with one change.
func edited(tb testing.TB, path, old, replacement string) string {
	tb.Helper()
	text := testenv.Read(tb, path)
	if !strings.Contains(text, old) {
		tb.Fatalf("%s lacks %q", path, old)
	}
	return strings.Replace(text, old, replacement, 1)
}
