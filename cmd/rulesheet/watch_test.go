package main

import (
	"bufio"
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

func TestGenWatchOutlivesErrors(t *testing.T) {
	testWatch(t, func(string) []string { return []string{"gen"} })
}

func TestExportWatchOutlivesErrors(t *testing.T) {
	testWatch(t, func(dir string) []string {
		return []string{"export", "--out", filepath.Join(dir, "data", "tables.json")}
	})
}

// testWatch runs a command that writes into a project's folder "data".
func testWatch(t *testing.T, command func(dir string) []string) {
	dir := testenv.Folder(t, `
-- rulesheet.yaml --
version: 1
go: {package: data, out: data}
tables:
  items: {source: "*.csv", columns: {id: int}}
-- items.csv --
id
1001
`)
	ctx, stop := context.WithTimeout(t.Context(), 2*time.Minute)
	defer stop()
	said, out := io.Pipe()
	root := rootCommand()
	root.SetArgs(append(command(dir), "--watch", "-p", dir))
	root.SetOut(out)
	root.SetErr(out)
	go func() { _ = out.CloseWithError(root.ExecuteContext(ctx)) }()

	lines := bufio.NewScanner(said)
	// afterRuns reads on to the end of each run, until one leaves things as wanted.
	afterRuns := func(isWanted func(output string) bool) {
		t.Helper()
		for output := ""; lines.Scan(); {
			output += lines.Text()
			if strings.Contains(lines.Text(), "Waiting for a save") && isWanted(output) {
				return
			}
		}
		t.Fatalf("it stopped: %v", lines.Err())
	}
	generated := func(id string) func(string) bool {
		return func(string) bool {
			files, _ := filepath.Glob(filepath.Join(dir, "data", "*"))
			return slices.ContainsFunc(files, func(file string) bool { return strings.Contains(testenv.Read(t, file), id) })
		}
	}
	afterRuns(generated("1001"))
	testenv.Write(t, filepath.Join(dir, "items.csv"), "id\nmany\n")
	afterRuns(func(output string) bool { return strings.Contains(output, "error[type]") && generated("1001")("") })
	testenv.Write(t, filepath.Join(dir, "items.csv"), "id\n2002\n")
	afterRuns(generated("2002"))
	stop()
	if _, err := io.Copy(io.Discard, said); err != nil {
		t.Errorf("it ended with %v", err)
	}
}
