package main

import (
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/atomicfile"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

// writers are the calls that write files, all into the folder out.
var writers = [][]string{
	{"gen"},
	{"export", "--out", "out/"},
	{"export", "--format", "snapshot", "--out", "out/tables.snapshot"},
}

const usersFile = "mine.go"

// outputBench is a project that can be switched between two versions. They have
// other tables, and only one is large enough for an embedded snapshot.
type outputBench struct {
	*testing.T
	args []string
	// want holds the folder's files for each version.
	want [2]map[string]string
}

func newOutputBench(t *testing.T, args []string) *outputBench {
	t.Chdir(t.TempDir())
	b := &outputBench{T: t, args: args}
	testenv.Write(t, filepath.Join("out", usersFile), "package data\n")
	for version := range b.want {
		b.switchTo(version)
		b.run()
		b.want[version] = b.files()
	}
	return b
}

func (b *outputBench) switchTo(version int) {
	var sheet strings.Builder
	sheet.WriteString("id\n")
	for id := range 1 + 16_000*version {
		fmt.Fprintln(&sheet, id)
	}
	testenv.Write(b, "t.csv", sheet.String())
	testenv.Write(b, "rulesheet.yaml", fmt.Sprintf(`version: 1
go: {package: data, out: out}
tables:
  both: {source: t.csv, columns: {id: int}}
  only%d: {source: t.csv, columns: {id: int}}
`, version))
}

func (b *outputBench) run(more ...string) {
	b.Helper()
	var stderr strings.Builder
	if status := run(slices.Concat(b.args, more), io.Discard, &stderr); status != 0 {
		b.Fatalf("status %d: %s", status, stderr.String())
	}
}

func (b *outputBench) files() map[string]string {
	files := map[string]string{}
	entries, err := os.ReadDir("out")
	if err != nil {
		b.Fatal(err)
	}
	for _, entry := range entries {
		files[entry.Name()] = testenv.Read(b, filepath.Join("out", entry.Name()))
	}
	return files
}

func (b *outputBench) mustBe(version int) {
	b.Helper()
	if got := b.files(); !maps.Equal(got, b.want[version]) {
		b.Fatalf("the folder is not version %d: it has %v", version, slices.Sorted(maps.Keys(got)))
	}
}

// kill starts the command, and kills it a moment after it starts to write.
func (b *outputBench) kill(after time.Duration) {
	cmd := exec.Command("rulesheet", b.args...)
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	done := make(chan error, 1)
	go func() { done <- cmd.Wait() }()
	for len(done) == 0 {
		entries, _ := os.ReadDir("out")
		if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return atomicfile.IsTemp(e.Name()) }) {
			time.Sleep(after)
			break
		}
	}
	_ = cmd.Process.Kill()
	<-done
}

func TestAKillLeavesWholeFiles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, args := range writers {
		t.Run(strings.Join(args, " "), func(t *testing.T) {
			b := newOutputBench(t, args)
			interrupted := 0
			for round := range 8 {
				version := round % 2
				b.switchTo(version)
				b.kill(time.Duration(random.IntN(1+round*round*100)) * time.Microsecond)
				files := b.files()
				if !maps.Equal(files, b.want[version]) {
					interrupted++
				}
				for name, text := range files {
					if !atomicfile.IsTemp(name) && (text == "" || text != b.want[0][name] && text != b.want[1][name]) {
						t.Fatalf("%s is neither the old file nor the new", name)
					}
				}
				b.run()
				b.mustBe(version)
			}
			t.Logf("%d runs were killed as they wrote", interrupted)
		})
	}
}

// This makes, without luck, every mixture of old, new and missing Go files.
func TestGenRepairsAnyMixture(t *testing.T) {
	b := newOutputBench(t, writers[0])
	names := []string{"data.gen.go", "data.snapshot", "load.gen.go"}
	for mixture := range 2 * 27 {
		version, choices := mixture%2, mixture/2
		for _, name := range names {
			path := filepath.Join("out", name)
			_ = os.Remove(path)
			if from := choices % 3; from < 2 && b.want[from][name] != "" {
				testenv.Write(t, path, b.want[from][name])
			}
			choices /= 3
		}
		b.switchTo(version)
		b.run()
		b.mustBe(version)
	}
}

func TestAFailedWriteChangesNothing(t *testing.T) {
	shell := testenv.Program(t, "sh")
	for _, args := range writers {
		t.Run(strings.Join(args, " "), func(t *testing.T) {
			b := newOutputBench(t, args)
			b.switchTo(0)
			b.run()
			b.switchTo(1)
			// The limit lets the small files through, and stops the large.
			cmd := exec.Command(shell, append([]string{"-c", `ulimit -f 12; exec rulesheet "$@"`, "sh"}, args...)...)
			if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 2 || !strings.Contains(string(out), "too large") {
				t.Fatalf("status %d: %s", cmd.ProcessState.ExitCode(), out)
			}
			b.mustBe(0)
		})
	}
}

func TestExportLeavesAPackagesSnapshotAlone(t *testing.T) {
	b := newOutputBench(t, []string{"gen"})
	if status := run([]string{"export", "--format", "snapshot", "--out", "out/data.snapshot"}, io.Discard, io.Discard); status != 2 {
		t.Errorf("status %d, want 2", status)
	}
	b.mustBe(1)
}

func TestGenLeavesCurrentFilesAlone(t *testing.T) {
	b := newOutputBench(t, writers[0])
	past := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	for name, text := range b.want[1] {
		path := filepath.Join("out", name)
		if filepath.Ext(name) == ".go" {
			testenv.Write(t, path, strings.ReplaceAll(text, "\n", "\r\n")) // as git checks out on Windows
		}
		if err := os.Chtimes(path, past, past); err != nil {
			t.Fatal(err)
		}
	}
	b.run("--check")
	b.run()
	for name := range b.want[1] {
		if info, err := os.Stat(filepath.Join("out", name)); err != nil || !info.ModTime().Equal(past) {
			t.Errorf("%s was rewritten", name)
		}
	}
}
