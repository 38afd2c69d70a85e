package adopt_test

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/command/adopt"
	"github.com/rulesheet/rulesheet/internal/command/adopt/preamble"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/project"
)

var update = flag.Bool("update", false, "rewrite the expected project files")

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// draft runs Init in a folder, and returns the project file.
func draft(t *testing.T, dir string) (*adopt.Result, string) {
	t.Helper()
	result, err := adopt.Init(nil, adopt.Options{Project: dir})
	must(t, err)
	return result, testenv.Read(t, filepath.Join(dir, "rulesheet.yaml"))
}

var suggestion = regexp.MustCompile(`(?m)^    # (pool|ladder):`)

// checkSuggestions holds that what is suggested passes, once it is uncommented.
func checkSuggestions(t *testing.T, dir, text string, errors int) {
	t.Helper()
	testenv.Write(t, filepath.Join(dir, "rulesheet.yaml"), suggestion.ReplaceAllString(text, "    $1:"))
	p, err := project.Load(dir, project.Options{})
	must(t, err)
	if p.Errors() != errors {
		t.Errorf("with the suggestions there are %d errors, want %d: %v", p.Errors(), errors, p.Diagnostics)
	}
}

// Each archive in testdata has sheets, then "want": the project file, and what check finds with it.
// A file named "book.xlsx#Tab" is a tab of a workbook, written as CSV with no quotes.
func TestDrafts(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	must(t, err)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			must(t, err)
			dir, want := t.TempDir(), &archive.Files[len(archive.Files)-1]
			for _, file := range archive.Files[:len(archive.Files)-1] {
				if book, tab, found := strings.Cut(file.Name, ".xlsx#"); found {
					addTab(t, filepath.Join(dir, book+".xlsx"), tab, string(file.Data))
				} else {
					testenv.Write(t, filepath.Join(dir, file.Name), string(file.Data))
				}
			}
			result, text := draft(t, dir)
			p, err := project.Load(dir, project.Options{})
			must(t, err)
			_, got, _ := strings.Cut(text, "\n\n")
			for _, d := range p.Diagnostics {
				got += "check: " + string(d.Code) + " at " + d.String() + "\n"
			}
			if *update {
				want.Data = []byte(got)
				must(t, os.WriteFile(path, txtar.Format(archive), 0o600))
			} else if !bytes.Equal(want.Data, []byte(got)) {
				t.Errorf("got\n%s\nwant\n%s", got, want.Data)
			}
			checkSuggestions(t, dir, text, result.Errors)
		})
	}
}

func addTab(t *testing.T, path, tab, rows string) {
	book, err := excelize.OpenFile(path)
	if err != nil {
		book = excelize.NewFile()
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(t, book.SetSheetName("Sheet1", tab))
	}
	_, err = book.NewSheet(tab)
	must(t, err)
	for r, line := range strings.Split(rows, "\n") {
		for c, text := range strings.Split(line, ",") {
			cell, _ := excelize.CoordinatesToCellName(c+1, r+1)
			if text == "^" { // merged into the cell above
				above, _ := excelize.CoordinatesToCellName(c+1, r)
				must(t, book.MergeCell(tab, above, cell))
			} else {
				must(t, book.SetCellDefault(tab, cell, text))
			}
		}
	}
	must(t, book.SaveAs(path))
}

func TestLegacyEncodingIsNamedAsAGuess(t *testing.T) {
	dir := t.TempDir()
	testenv.Write(t, filepath.Join(dir, "items.csv"),
		"id,name\n1,\xb3\xa4\xbd\xa3\n2,\xcc\xfa\xb6\xdc\n3,\xc9\xfa\xc3\xfc\xd2\xa9\xcb\xae\n4,\xbd\xf0\xb1\xd2\n")
	result, text := draft(t, dir)
	if !strings.Contains(text, "encoding: gb18030") || !strings.Contains(result.String(), "长剑") || result.Errors > 0 {
		t.Errorf("%s\n%s", result, text)
	}
}

func TestExampleChecks(t *testing.T) {
	if result, _ := draft(t, filepath.Join(t.TempDir(), "new")); !result.Example || result.Errors > 0 {
		t.Error(result)
	}
}

func TestDataAboveAStatedFirstRowIsListed(t *testing.T) {
	dir := t.TempDir()
	testenv.Write(t, filepath.Join(dir, "tips.csv"), "id,title,text\n1,Tides,Mind the tide\n2,Reefs,Keep well off\n")
	result, err := adopt.Init(nil, adopt.Options{Project: dir, Style: preamble.Style{First: 3}})
	must(t, err)
	if len(result.LeftOut) != 1 || result.LeftOut[0].Range() != "A2:C2" {
		t.Error(result)
	}
}
