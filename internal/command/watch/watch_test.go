package watch_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rulesheet/rulesheet/internal/command/watch"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema"
)

// results watches some work, and sends what each run of it returns.
func results(t *testing.T, work func(schema.Files) string) (next func() string) {
	ctx, stop := context.WithCancel(context.Background())
	sent, stopped := make(chan string, 100), make(chan struct{})
	go func() {
		defer close(stopped)
		watch.Run(ctx, func(files schema.Files) { sent <- work(files) })
	}()
	t.Cleanup(func() { stop(); <-stopped })
	return func() string {
		select {
		case result := <-sent:
			return result
		case <-time.After(time.Minute):
			t.Fatal("the work was not done again")
			return ""
		}
	}
}

func reader(path string) func(schema.Files) string {
	return func(files schema.Files) string {
		data, err := files.ReadFile(path)
		if err != nil {
			return "missing"
		}
		return string(data)
	}
}

// await skips repeats of the old result, which a late event may cause, and allows no other.
func await(t *testing.T, next func() string, old, want string) {
	t.Helper()
	for got := next(); got != want; got = next() {
		if got != old {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestExcelsWayOfSavingNeverShowsTheGap(t *testing.T) {
	dir := testenv.Folder(t, "-- book.xlsx --\nv0")
	path := filepath.Join(dir, "book.xlsx")
	next := results(t, reader(path))
	old := next()
	for _, text := range []string{"v1\n", "v2\n"} {
		testenv.Write(t, filepath.Join(dir, "~$book.xlsx"), "lock")
		testenv.Write(t, filepath.Join(dir, "8C3F1A20"), text)
		must(t, os.Rename(path, filepath.Join(dir, "old.tmp")))
		time.Sleep(60 * time.Millisecond)
		must(t, os.Rename(filepath.Join(dir, "8C3F1A20"), path))
		await(t, next, old, text)
		old = text
	}
	must(t, os.Remove(path))
	await(t, next, old, "missing")
}

func TestAFileInAFolderThatIsNotThereYet(t *testing.T) {
	path := filepath.Join(t.TempDir(), "sheets", "new", "items.csv")
	next := results(t, reader(path))
	await(t, next, "", "missing")
	testenv.Write(t, path+".part", "here")
	must(t, os.Rename(path+".part", path))
	await(t, next, "missing", "here")
}

func TestASaveDuringTheWorkIsNotLost(t *testing.T) {
	path := filepath.Join(testenv.Folder(t, "-- a.csv --\n1"), "a.csv")
	next := results(t, func(files schema.Files) string {
		text := reader(path)(files)
		if text == "1\n" {
			_ = os.WriteFile(path, []byte("2\n"), 0o644)
		}
		return text
	})
	await(t, next, "1\n", "2\n")
}

func TestAListedFolderMindsNewSheetsButNotLockFiles(t *testing.T) {
	dir := testenv.Folder(t, "-- a.csv --\n")
	next := results(t, func(files schema.Files) string {
		entries, _ := files.ReadDir(dir)
		var names []string
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		return strings.Join(names, " ")
	})
	next()
	testenv.Write(t, filepath.Join(dir, "~$a.csv"), "lock")
	time.Sleep(200 * time.Millisecond)
	testenv.Write(t, filepath.Join(dir, "b.csv"), "")
	if got := next(); got != "a.csv b.csv ~$a.csv" {
		t.Errorf("the second run saw %s", got)
	}
}
