package codegen_test

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rulesheet/rulesheet/codegen"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/project"
)

var update = flag.Bool("update", false, "rewrite the packages under internal/golden")

// load returns the build of a project that must have no errors.
func load(tb testing.TB, dir, edition string) *schema.Build {
	tb.Helper()
	p, err := project.Load(dir, project.Options{Edition: edition})
	if err != nil {
		tb.Fatal(err)
	}
	for _, d := range p.Blockers() {
		tb.Fatal(&d)
	}
	return p.Build
}

// inFormat returns the build as it would be with that `snapshot` setting.
func inFormat(format int, b *schema.Build) *schema.Build {
	changed := *b
	changed.Spec = new(*b.Spec)
	changed.Spec.Snapshot = format
	return &changed
}

func generate(tb testing.TB, b *schema.Build, opts codegen.GoOptions) []codegen.File {
	tb.Helper()
	files, err := codegen.Go(b, opts)
	if err != nil {
		tb.Fatal(err)
	}
	return files
}

func snapshot(tb testing.TB, b *schema.Build) []byte {
	tb.Helper()
	data, err := codegen.Snapshot(b)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func exportJSON(tb testing.TB, b *schema.Build) []byte {
	tb.Helper()
	var text bytes.Buffer
	if err := codegen.WriteJSON(&text, b); err != nil {
		tb.Fatal(err)
	}
	return text.Bytes()
}

func writeFiles(tb testing.TB, dir string, files []codegen.File) {
	tb.Helper()
	for _, file := range files {
		testenv.Write(tb, filepath.Join(dir, file.Name), string(file.Data))
	}
}

// goCommand runs go in a module that is not ours, and returns what it prints.
func goCommand(tb testing.TB, dir string, args ...string) string {
	tb.Helper()
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOWORK=off")
	out, err := cmd.CombinedOutput()
	if err != nil {
		tb.Fatalf("go %v: %v\n%s", args, err, out)
	}
	return string(out)
}

// The packages under internal/golden are golden output, which the other tests compile and call.
func TestGoldenPackages(t *testing.T) {
	for name, b := range map[string]*schema.Build{
		"sample": load(t, "testdata/sample", ""),
		"wide":   load(t, "testdata/wide", ""), "wide2": inFormat(2, load(t, "testdata/wide", "")),
	} {
		files := generate(t, b, codegen.GoOptions{Package: name})
		if *update {
			writeFiles(t, "internal/golden/"+name, files)
		}
		for _, file := range files {
			if path := filepath.Join("internal/golden", name, file.Name); testenv.Read(t, path) != string(file.Data) {
				t.Errorf("%s is stale: run go test ./codegen -update, and review the change", path)
			}
		}
	}
}

func TestEditionsDifferOnlyInTheirData(t *testing.T) {
	opts := codegen.GoOptions{Package: "sample"}
	plain, event := generate(t, load(t, "testdata/sample", ""), opts), generate(t, load(t, "testdata/sample", "event"), opts)
	for i, file := range plain {
		if same := bytes.Equal(file.Data, event[i].Data); same == (file.Name == "data.gen.go") {
			t.Errorf("%s: the same in both editions is %v", file.Name, same)
		}
	}
}
