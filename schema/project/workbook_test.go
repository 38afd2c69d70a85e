package project_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/project"
)

// saidOfWorkbook checks a table of the given columns in a workbook, and returns a line for each diagnostic.
func saidOfWorkbook(t *testing.T, workbook, columns string) string {
	t.Helper()
	dir := testenv.Folder(t, "-- rulesheet.yaml --\nversion: 1\ntables:\n"+
		"  t: {source: t.xlsx, extraColumns: ignore, columns: "+columns+"}\n")
	testenv.Write(t, filepath.Join(dir, "t.xlsx"), workbook)
	p, err := project.Load(dir, project.Options{})
	testenv.Check(t, err)
	said := ""
	for _, d := range p.Diagnostics {
		said += strings.Join([]string{string(d.Severity), string(d.Code), d.Cell(), d.Message, d.Hint}, " ") + "\n"
	}
	return said
}

func fileOf(t *testing.T, book *excelize.File, errs ...error) string {
	t.Helper()
	file, err := book.WriteToBuffer()
	testenv.Check(t, errors.Join(append(errs, err)...))
	return file.String()
}

func TestOldResultsThatAreReadGiveOneWarningAColumn(t *testing.T) {
	book := excelize.NewFile()
	file := fileOf(t, book, book.SetSheetRow("Sheet1", "A1", &[]string{"price", "unread"}),
		book.SetSheetRow("Sheet1", "A2", &[]int{5, 6}), book.SetSheetRow("Sheet1", "A3", &[]int{7, 8}),
		book.SetCellFormula("Sheet1", "A2", "NEW(2)"), book.SetCellFormula("Sheet1", "A3", "NEW(3)"),
		book.SetCellFormula("Sheet1", "B2", "NEW(4)"), book.SetCalcProps(&excelize.CalcPropsOptions{FullCalcOnLoad: new(true)}))
	said := saidOfWorkbook(t, file, "{price: int}")
	if !strings.HasPrefix(said, `warning formula A2 "=NEW(2)" in column price and 1 more formula may be`) ||
		!strings.Contains(said, "Ctrl+Shift+F9") || strings.Count(said, "\n") != 1 {
		t.Error(said)
	}
}

func TestAStringIsWhatItsCellShowsOrIsRefused(t *testing.T) {
	book := excelize.NewFile()
	prefixed, err := book.NewStyle(&excelize.Style{CustomNumFmt: new(`"item_"000;;;"item_"@`)})
	chinese, err2 := book.NewStyle(&excelize.Style{CustomNumFmt: new("[DBNum1][$-804]General")})
	file := fileOf(t, book, err, err2, book.SetSheetCol("Sheet1", "A1", &[]any{"id", 7, "axe", 12}),
		book.SetCellStyle("Sheet1", "A2", "A3", prefixed), book.SetCellStyle("Sheet1", "A4", "A4", chinese))
	said := saidOfWorkbook(t, file, "{id: {type: string, pattern: '^item_(007|axe)$'}}")
	if !strings.HasPrefix(said, `error type A4 "12" in column id has a number format`) || strings.Count(said, "\n") != 1 {
		t.Error(said)
	}
}

func TestTextsInAListAreRefusedUnderAFormatThatAddsToThem(t *testing.T) {
	book := excelize.NewFile()
	prefixed, err := book.NewStyle(&excelize.Style{CustomNumFmt: new(`"item_"@`)})
	file := fileOf(t, book, err, book.SetSheetCol("Sheet1", "A1", &[]string{"v", "1|2"}),
		book.SetCellStyle("Sheet1", "A2", "A2", prefixed))
	said := saidOfWorkbook(t, file, "{v: list<string>}")
	if !strings.HasPrefix(said, `error type A2 "1|2" in column v is shown as "item_1|2"`) {
		t.Error(said)
	}
	if said := saidOfWorkbook(t, file, "{v: list<int>}"); said != "" {
		t.Error(said)
	}
}

func TestWorkbooksOfOtherPrograms(t *testing.T) {
	for _, tt := range []struct {
		file, columns, want string
		count               int
	}{
		{"array-formula-zeros", "{price: int}", "error formula C4", 3},
		{"checkbox-and-picture", "{pic: string}", "picture", 1},
		{"chinese-time-formats", "{t: duration}", "", 0},
	} {
		file := testenv.Read(t, testenv.Shared(t, "samples", "workbooks", tt.file+".xlsx"))
		if said := saidOfWorkbook(t, file, tt.columns); !strings.Contains(said, tt.want) || strings.Count(said, "\n") != tt.count {
			t.Errorf("%s:\n%s", tt.file, said)
		}
	}
}
