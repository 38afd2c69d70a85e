package heroes_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
)

// draft is a copy of the project, whose workbooks a test edits as a designer would.
type draft struct {
	tb  testing.TB
	dir string
}

func newDraft(tb testing.TB) draft {
	tb.Helper()
	d := draft{tb, tb.TempDir()}
	d.must(os.CopyFS(filepath.Join(d.dir, "sheets"), os.DirFS("sheets")))
	testenv.Write(tb, filepath.Join(d.dir, "rulesheet.yaml"), testenv.Read(tb, "rulesheet.yaml"))
	return d
}

func (d draft) must(err error) {
	d.tb.Helper()
	if err != nil {
		d.tb.Fatal(err)
	}
}

// edit opens a tab, named as in "heroes.xlsx#Items", and saves it after a change.
func (d draft) edit(source string, change func(book *excelize.File, tab string, rows [][]string)) {
	d.tb.Helper()
	file, tab, _ := strings.Cut(source, "#")
	book, err := excelize.OpenFile(filepath.Join(d.dir, "sheets", file))
	d.must(err)
	rows, err := book.GetRows(tab)
	d.must(err)
	change(book, tab, rows)
	d.must(errors.Join(book.Save(), book.Close()))
}

// set types a text under a header, in the row that starts with a key. It
// returns the cell's place.
func (d draft) set(source, key, header, text string) (place diag.Place) {
	d.tb.Helper()
	d.edit(source, func(book *excelize.File, tab string, rows [][]string) {
		place = diag.Place{
			File: "sheets/" + filepath.Base(book.Path), Sheet: tab,
			Row: 1 + slices.IndexFunc(rows, func(row []string) bool { return len(row) > 0 && row[0] == key }),
			Col: 1 + slices.Index(rows[0], header),
		}
		d.must(book.SetCellDefault(tab, place.Cell(), text))
	})
	return place
}

// clear deletes a tab's rows, below its header and its comment.
func (d draft) clear(source string) {
	d.tb.Helper()
	d.edit(source, func(book *excelize.File, tab string, rows [][]string) {
		for row := len(rows); row > 2; row-- {
			d.must(book.RemoveRow(tab, row))
		}
	})
}

// unpublish withdraws the published odds, for an edit that makes them false.
func (d draft) unpublish() {
	testenv.Write(d.tb, filepath.Join(d.dir, "sheets", "published.csv"), "table,outcome,chance\n")
}

func (d draft) check() []diag.Diagnostic {
	d.tb.Helper()
	loaded, err := project.Load(d.dir, project.Options{})
	d.must(err)
	return loaded.Diagnostics
}

func (d draft) tables() *herodata.Tables {
	d.tb.Helper()
	return suite.Edited(d.tb, d.dir)
}

// withConfig is the tables with one constant changed in the workbook.
func withConfig(tb testing.TB, name, value string) *herodata.Tables {
	tb.Helper()
	d := newDraft(tb)
	d.set("heroes.xlsx#Config", name, "value", value)
	return d.tables()
}
