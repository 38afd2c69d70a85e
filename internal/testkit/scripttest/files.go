package scripttest

import (
	"encoding/csv"
	"os"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/schema/diag"
)

// Replace is the command "replace FILE OLD NEW", for the first OLD, which must be there.
func Replace(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 3 {
		ts.Fatalf("usage: replace FILE OLD NEW")
	}
	before, after, found := strings.Cut(ts.ReadFile(args[0]), args[1])
	if !found {
		ts.Fatalf("%s has no %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(before+args[2]+after), 0o666))
}

// SaveAs is the command "saveas FILE.csv FILE.xlsx SHEET", which makes a [Workbook].
func SaveAs(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 3 {
		ts.Fatalf("usage: saveas FILE.csv FILE.xlsx SHEET")
	}
	book, err := Workbook(args[2], ts.ReadFile(args[0]))
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(book), 0o666))
}

// Workbook returns the bytes of a workbook whose one sheet has a CSV's cells.
// Numbers are stored as numbers, and what starts with "=" as a formula with no result.
func Workbook(sheet, text string) (string, error) {
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		return "", err
	}
	book := excelize.NewFile()
	if err := book.SetSheetName("Sheet1", sheet); err != nil {
		return "", err
	}
	for r, row := range rows {
		for c, value := range row {
			if err := setCell(book, sheet, diag.Place{Row: r + 1, Col: c + 1}.Cell(), value); err != nil {
				return "", err
			}
		}
	}
	var out strings.Builder
	err = book.Write(&out)
	return out.String(), err
}

func setCell(book *excelize.File, sheet, cell, value string) error {
	if formula, ok := strings.CutPrefix(value, "="); ok {
		return book.SetCellFormula(sheet, cell, formula)
	}
	if number, err := strconv.ParseFloat(value, 64); err == nil {
		return book.SetCellFloat(sheet, cell, number, -1, 64)
	}
	return book.SetCellStr(sheet, cell, value)
}
