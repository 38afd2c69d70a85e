package heroes_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/internal/testkit/enginetest"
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

func (d draft) edit(source string, change func(book *excelize.File, tab string, rows [][]string)) {
	d.tb.Helper()
	enginetest.EditTab(d.tb, d.dir, source, change)
}

func (d draft) set(source, key, header, text string) diag.Place {
	d.tb.Helper()
	return enginetest.SetCell(d.tb, d.dir, source, key, header, text)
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
