package template_test

import (
	"cmp"
	"errors"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/command/template"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
	"github.com/rulesheet/rulesheet/schema/projectfile"
)

func load(t *testing.T, dir string, opts project.Options) *project.Project {
	t.Helper()
	p, err := project.Load(dir, opts)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func awkward(t *testing.T) string {
	return testenv.Folder(t, testenv.Read(t, "testdata/awkward.txtar"))
}

func layouts(t *testing.T) string {
	return testenv.Folder(t, testenv.Read(t, "testdata/layouts.txtar"))
}

// written is a project's workbook, with its rows.
type written struct {
	project *project.Project
	path    string
	sources map[string]string
}

func write(t *testing.T, p *project.Project, name string) written {
	t.Helper()
	if blockers := p.Blockers(); len(blockers) > 0 {
		t.Fatal(blockers[0].Error())
	}
	path := filepath.Join(t.TempDir(), name+".xlsx")
	summary, err := template.Write(p, template.Options{Out: path, WithData: true})
	if err != nil {
		t.Fatal(err)
	}
	sources := map[string]string{}
	for _, match := range suggestedSource.FindAllStringSubmatch(summary, -1) {
		unquoted, _ := strconv.Unquote(match[2])
		sources[match[1]] = cmp.Or(unquoted, match[2])
	}
	return written{p, path, sources}
}

var suggestedSource = regexp.MustCompile(`(?m)^  (\S+) +source: (.+)$`)

func exported(build *schema.Build) map[string]string {
	tables := map[string]string{}
	for _, rows := range build.Tables {
		var text []byte
		for row := range rows.Len() {
			text = append(rows.AppendJSON(text, row), '\n')
		}
		tables[rows.Table.Name] = string(text)
	}
	return tables
}

// readBack returns an edition's tables with the sources that the command suggests.
func (w written) readBack(t *testing.T, edition string) *schema.Build {
	t.Helper()
	spec, _ := projectfile.Load(w.project.Spec.Abs(w.project.Spec.File), schema.Disk{})
	for _, table := range spec.Tables {
		at := strings.LastIndex(w.sources[table.Name], "#")
		table.Sources = []schema.Source{{Path: w.sources[table.Name][:at], Sheet: w.sources[table.Name][at+1:]}}
	}
	build, faults := schema.Read(spec, schema.Disk{}, func(*schema.Table) {}).Build(spec.Edition(edition))
	for _, fault := range faults {
		if fault.Severity == diag.Error {
			t.Error(fault.Error())
		}
	}
	return build
}

func (w written) wantSameRows(t *testing.T) {
	t.Helper()
	editions := []string{""}
	for _, edition := range w.project.Spec.Editions {
		editions = append(editions, edition.Name)
	}
	for _, edition := range editions {
		got := exported(w.readBack(t, edition))
		for table, want := range exported(w.project.Edition(edition)) {
			if got[table] != want {
				t.Errorf("%s, table %s, edition %q:\n%swant\n%s", filepath.Base(w.path), table, edition, got[table], want)
			}
		}
	}
}

func TestRowsReadBackTheSame(t *testing.T) {
	var books []written
	var paths []string
	for _, dir := range append(testenv.RuleSets(t), awkward(t), layouts(t)) {
		book := write(t, load(t, dir, project.Options{AllEditions: true}), filepath.Base(dir))
		book.wantSameRows(t)
		books, paths = append(books, book), append(paths, book.path)
	}
	t.Run("after LibreOffice", func(t *testing.T) {
		testenv.Resave(t, paths...)
		for _, book := range books {
			book.wantSameRows(t)
		}
	})
}

// Write reads its workbook back, so it fails on any sheet that it cannot carry over.
func TestEveryReadablePublicCaseCarriesOver(t *testing.T) {
	carried, out := 0, filepath.Join(t.TempDir(), "case.xlsx")
	isLarge := func(rows *schema.Rows) bool { return rows.Len() > 5000 }
	for _, file := range testenv.Cases(t) {
		p, err := project.Load(file, project.Options{AllEditions: true})
		if err != nil || slices.ContainsFunc(p.Build.Tables, isLarge) {
			continue
		}
		_, err = template.Write(p, template.Options{Out: out, WithData: true, Force: true})
		if err == nil {
			carried++
		} else if !errors.Is(err, template.ErrUnreadable) || p.Errors() == 0 {
			t.Errorf("%s: %v", file, err)
		}
	}
	if carried == 0 {
		t.Error("no case was carried over")
	}
}

func TestAnEditionBecomesThePlainRows(t *testing.T) {
	p := load(t, awkward(t), project.Options{Edition: "dev"})
	got := exported(write(t, p, "dev").readBack(t, ""))
	if !maps.Equal(got, exported(p.Build)) || !strings.Contains(got["items"], "Test Sword") ||
		!strings.Contains(got["items"], `"count":7`) {
		t.Errorf("the items are\n%s", got["items"])
	}
}

func TestRefusesWhatWouldNotReadBack(t *testing.T) {
	p := load(t, testenv.Folder(t, `
-- rulesheet.yaml --
version: 1
tables:
  lore: {source: lore.csv, columns: {text: string}}
-- lore.csv --
text
`+strings.Repeat("long", 9000)+"\n"), project.Options{})
	_, err := template.Write(p, template.Options{Out: filepath.Join(t.TempDir(), "lore.xlsx"), WithData: true})
	if err == nil || !strings.Contains(err.Error(), "lore.csv, A2") {
		t.Errorf("a text longer than a cell gave %v", err)
	}
}

func TestRefusesToPadAShortList(t *testing.T) {
	p := load(t, testenv.Folder(t, `
-- rulesheet.yaml --
version: 1
tables:
  heroes: {source: [a.csv, b.csv], columns: {slots: {type: list<int>, spread: true, blankEntry: 0}}}
-- a.csv --
slots,slots
1,2
-- b.csv --
slots
3
`), project.Options{})
	_, err := template.Write(p, template.Options{Out: filepath.Join(t.TempDir(), "heroes.xlsx"), WithData: true})
	if err == nil || !strings.Contains(err.Error(), "b.csv, A2 has fewer entries of slots") {
		t.Errorf("got %v", err)
	}
}

func TestSameBytesEachTime(t *testing.T) {
	p := load(t, awkward(t), project.Options{})
	first := testenv.Read(t, write(t, p, "a").path)
	if testenv.Read(t, write(t, p, "b").path) != first {
		t.Error("two workbooks of one project differ")
	}
}
