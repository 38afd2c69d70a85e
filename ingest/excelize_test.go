package ingest_test

import (
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// excelizeMisreads lists the public workbooks on which excelize is no
// reference. internal/command/cat's tests hold them to their known values instead.
var excelizeMisreads = map[string]string{"empty_s_attribute.xlsx": `it drops a cell that has s=""`}

func TestPublicWorkbooksAgreeWithExcelize(t *testing.T) {
	compared := 0
	err := filepath.WalkDir(testenv.Shared(t), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".xlsx" || ingest.IsLockFile(path) ||
			strings.Contains(path, "refuse") || excelizeMisreads[filepath.Base(path)] != "" {
			return err
		}
		compared++
		t.Run(filepath.Base(path), func(t *testing.T) {
			book, err := ingest.Open(path, ingest.Options{})
			if err != nil {
				t.Fatal(err)
			}
			reference, err := excelize.OpenFile(path)
			if err != nil {
				t.Fatal(err)
			}
			defer func() { _ = reference.Close() }()
			compareBooks(t, book, reference)
		})
		return nil
	})
	if err != nil || compared == 0 {
		t.Fatalf("compared %d workbooks: %v", compared, err)
	}
}

func TestGeneratedWorkbooksAgreeWithExcelize(t *testing.T) {
	value := rapid.OneOf(
		rapid.StringOfN(rapid.RuneFrom([]rune("ab1 <&>\"'\n\t_xé剑😀")), 0, 200, -1).AsAny(),
		rapid.Int32().AsAny(), rapid.Float64Range(-1e9, 1e9).AsAny(), rapid.Bool().AsAny(),
	)
	rapid.Check(t, func(t *rapid.T) {
		file := excelize.NewFile()
		for range rapid.IntRange(0, 30).Draw(t, "cells") {
			place := diag.Place{Row: rapid.IntRange(1, 12).Draw(t, "row"), Col: rapid.IntRange(1, 30).Draw(t, "col")}
			if err := file.SetCellValue("Sheet1", place.Cell(), value.Draw(t, "value")); err != nil {
				t.Fatal(err)
			}
		}
		saved, err := file.WriteToBuffer()
		if err != nil {
			t.Fatal(err)
		}
		book, err := ingest.Parse("t.xlsx", saved.Bytes(), ingest.Options{})
		if err != nil {
			t.Fatal(err)
		}
		reference, err := excelize.OpenReader(saved)
		if err != nil {
			t.Fatal(err)
		}
		compareBooks(t, book, reference)
	})
}

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func compareBooks(t failer, book *ingest.Book, reference *excelize.File) {
	t.Helper()
	for _, name := range book.Names() {
		sheet, err := book.Sheet(name)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		rows, err := reference.GetRows(name, excelize.Options{RawCellValue: true})
		if err != nil {
			t.Fatalf("%s: excelize: %v", name, err)
		}
		ours := cellsOf(sheet)
		for r, row := range rows {
			for c, want := range row {
				address := diag.Place{Row: r + 1, Col: c + 1}.Cell()
				if want == "" {
					continue
				}
				got := ours[address]
				// excelize takes a placeholder or an old result for the value.
				formula, _ := reference.GetCellFormula(name, address)
				isRecalculated := (formula != "" || got.Kind == ingest.Formula) && asksForCalculation(reference)
				if !isRecalculated && !sameValue(got, want) {
					t.Fatalf("%s!%s is %q, but excelize reads %q", name, address, got.Text, want)
				}
				delete(ours, address)
			}
		}
		for address, extra := range ours {
			if formula, _ := reference.GetCellFormula(name, address); formula == "" {
				t.Fatalf("%s!%s is %q, but excelize reads a blank", name, address, extra.Text)
			}
		}
	}
}

func asksForCalculation(book *excelize.File) bool {
	settings, err := book.GetCalcProps()
	return err == nil && (settings.FullCalcOnLoad != nil && *settings.FullCalcOnLoad ||
		settings.CalcMode != nil && *settings.CalcMode == "manual")
}

func sameValue(got ingest.Cell, want string) bool {
	switch got.Kind {
	case ingest.Bool:
		return want == got.Text || want == map[string]string{"TRUE": "1", "FALSE": "0"}[got.Text]
	case ingest.Number, ingest.Date, ingest.Time:
		a, _ := strconv.ParseFloat(got.Text, 64)
		b, err := strconv.ParseFloat(want, 64)
		return err == nil && a == b || strings.TrimSuffix(want, "Z") == got.Plain()
	default:
		return got.Text == strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(want)
	}
}

func cellsOf(sheet *ingest.Sheet) map[string]ingest.Cell {
	cells := map[string]ingest.Cell{}
	for i := range sheet.Len() {
		for col, cell := range sheet.Row(i).Cells() {
			cells[diag.Place{Row: sheet.Row(i).Number(), Col: col}.Cell()] = cell
		}
	}
	return cells
}
