package projectfile_test

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/projectfile"
)

// memory is a folder of files, by their base names.
type memory map[string]string

func (m memory) ReadFile(path string) ([]byte, error) {
	text, ok := m[filepath.Base(path)]
	if !ok {
		return nil, fs.ErrNotExist
	}
	return []byte(text), nil
}

func (memory) ReadDir(string) ([]fs.DirEntry, error) { return nil, fs.ErrNotExist }

func (m memory) load() (*schema.Spec, []diag.Diagnostic) {
	return projectfile.Load(filepath.FromSlash("/game/rulesheet.yaml"), m)
}

func load(text string) (*schema.Spec, []diag.Diagnostic) {
	return memory{"rulesheet.yaml": text}.load()
}

func mistakeFiles(tb testing.TB) []txtar.File {
	tb.Helper()
	archive, err := txtar.ParseFile("testdata/mistakes.txtar")
	if err != nil {
		tb.Fatal(err)
	}
	return archive.Files
}

func TestMistakes(t *testing.T) {
	for _, file := range mistakeFiles(t) {
		t.Run(file.Name, func(t *testing.T) {
			lines := strings.Split(string(file.Data), "\n")
			wanted := make([][]string, len(lines))
			for i, line := range lines {
				parts := strings.Split(line, " #! ")
				lines[i], wanted[i] = parts[0], parts[1:]
			}
			spec, found := load(strings.Join(lines, "\n"))
			if spec != nil {
				t.Error("the project loaded")
			}
			for i, texts := range wanted {
				for _, text := range texts {
					at := slices.IndexFunc(found, func(d diag.Diagnostic) bool {
						return d.Line == i+1 && d.File == "rulesheet.yaml" && d.Code == diag.Project && strings.Contains(d.Error(), text)
					})
					if at < 0 {
						t.Errorf("line %d: no mistake says %q", i+1, text)
						continue
					}
					found = slices.Delete(found, at, at+1)
				}
			}
			for _, d := range found {
				t.Errorf("unexpected: %s", d.Error())
			}
		})
	}
}

func TestLimits(t *testing.T) {
	laughs, doubling := "a0: &a0 [x, x]\n", "version: 1\ntables: {t: {source: t.csv, columns: {c: s40}}}\nstructs:\n  s0: {a: int}\n"
	references := "version: 1\ntables:\n  t:\n    source: t.csv\n    columns: {n: int}\n    schema:\n      $ref: '#/$defs/d25'\n      $defs:\n        d0: true\n"
	indented := ""
	for i := 1; i <= 40; i++ {
		laughs += fmt.Sprintf("a%d: &a%[1]d [*a%[2]d, *a%[2]d]\n", i, i-1)
		doubling += fmt.Sprintf("  s%d: {a: s%d, b: s%[2]d}\n", i, i-1)
		references += fmt.Sprintf("        d%d: {allOf: [{$ref: '#/$defs/d%d'}, {$ref: '#/$defs/d%[2]d'}]}\n", i, i-1)
		indented += strings.Repeat(" ", 2*i) + "a:\n" + strings.Repeat(" ", 2*i+1) + "a:\n"
	}
	for name, text := range map[string]string{
		"aliases": laughs, "structs": doubling, "references": references, "indentation": indented,
		"brackets": "a: " + strings.Repeat("[", 10_000),
		"dashes":   strings.Repeat("- ", 10_000) + "a",
		"size":     "# " + strings.Repeat("a", 5<<20),
	} {
		if _, found := load(text); len(found) == 0 || found[0].Code != diag.Limit {
			t.Errorf("%s: got %.300v, want a limit", name, fmt.Sprint(found))
		}
	}
}

func TestMistakeInSchemaFile(t *testing.T) {
	_, found := memory{
		"rulesheet.yaml": "version: 1\ntables:\n  t:\n    source: t.csv\n    schema: row.json\n    columns: {n: int}\n",
		"row.json":       "{\n\t\"properties\": {\"n\": {\"$ref\": \"common.json#/$defs/n\"}}\n}",
		"common.json":    "{\"$defs\": {\"n\": {\n\n\"maximun\": 1}}}",
	}.load()
	if len(found) != 1 || found[0].Line != 5 || !strings.HasPrefix(found[0].Message, `common.json:3: "maximun"`) {
		t.Errorf("got %v", found)
	}
}

func TestUnreadable(t *testing.T) {
	for text, want := range map[string]string{
		"": "is empty", "# nothing\n": "is empty", "version: 1\ndoc: \xc4\xe3": "rulesheet.yaml:2: This line is not UTF-8",
	} {
		if _, found := load(text); len(found) != 1 || !strings.Contains(found[0].Error(), want) {
			t.Errorf("%q: got %v, want %q", text, found, want)
		}
	}
	if _, found := (memory{}).load(); len(found) != 1 || !strings.Contains(found[0].Message, "no such file") {
		t.Errorf("an absent file: got %v", found)
	}
}
