package schema_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

// TestProjects loads each project in testdata. A file there holds several, each
// starting with "=== its name", and each with the files it is checked against:
//
//	want            every diagnostic, as brief lists them (none if it is absent)
//	mentions        texts that the diagnostics must have, one to a line
//	TABLE.json      a table's rows; TABLE@EDITION.json for an edition's
func TestProjects(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txt")
	if len(files) == 0 {
		t.Fatal("no projects")
	}
	for _, file := range files {
		for _, archive := range strings.Split("\n"+testenv.Read(t, file), "\n=== ")[1:] {
			name, _, _ := strings.Cut(archive, "\n")
			t.Run(strings.TrimSuffix(filepath.Base(file), ".txt")+"/"+name, func(t *testing.T) { checkProject(t, archive) })
		}
	}
}

func checkProject(t *testing.T, archive string) {
	dir := testenv.Folder(t, archive)
	file := filepath.Join(dir, "rulesheet.yaml")
	testenv.Write(t, file, declarations+testenv.Read(t, file))
	p := load(t, dir)

	want, _ := os.ReadFile(filepath.Join(dir, "want"))
	var said strings.Builder
	for _, d := range p.Diagnostics {
		said.WriteString(d.Error() + "\n")
	}
	if got := brief(p.Diagnostics); got != strings.TrimSpace(string(want)) {
		t.Errorf("got:\n%s\nwant:\n%s\n%s", got, want, &said)
	}
	for _, expected := range txtar.Parse([]byte(archive)).Files {
		text := strings.TrimSpace(string(expected.Data))
		if name, isRows := strings.CutSuffix(expected.Name, ".json"); isRows {
			table, edition, _ := strings.Cut(name, "@")
			if got := jsonOf(p.Edition(edition).Rows(p.Spec.Table(table))); got != text {
				t.Errorf("%s: got\n%s\nwant\n%s", name, got, text)
			}
		}
		for mention := range strings.Lines(text) {
			if expected.Name == "mentions" && !strings.Contains(said.String(), strings.TrimSpace(mention)) {
				t.Errorf("no mention of %q in:\n%s", mention, &said)
			}
		}
	}
}
