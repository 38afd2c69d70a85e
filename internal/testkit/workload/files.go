package workload

import (
	"bytes"
	"encoding/csv"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// sheet is some rows of headings, and then the data.
type sheet struct {
	name       string
	head, rows [][]string
}

func (w Workload) extension() string {
	if w.XLSX {
		return ".xlsx"
	}
	return ".csv"
}

// write saves one sheet in a folder, in a file of its name.
func (w Workload) write(dir string, s sheet) error {
	path := filepath.Join(dir, s.name+w.extension())
	if w.XLSX {
		return writeWorkbook(path, s)
	}
	return writeCSV(path, s)
}

func writeCSV(path string, s sheet) error {
	var text bytes.Buffer
	err := csv.NewWriter(&text).WriteAll(slices.Concat(s.head, s.rows))
	return errors.Join(err, os.WriteFile(path, text.Bytes(), 0o644))
}

func writeWorkbook(path string, sheets ...sheet) error {
	book := excelize.NewFile()
	err := book.SetSheetName("Sheet1", sheets[0].name)
	for _, s := range sheets {
		_, added := book.NewSheet(s.name)
		err = errors.Join(err, added, Fill(book, s.name, slices.Concat(s.head, s.rows)))
	}
	return errors.Join(err, book.SaveAs(path), book.Close())
}

// Fill enters texts as Excel does: numbers as numbers, what starts with "=" as a
// formula, though with no result, and the rest as shared strings.
func Fill(book *excelize.File, sheet string, rows [][]string) (err error) {
	for r, row := range rows {
		for c, text := range row {
			cell, _ := excelize.CoordinatesToCellName(c+1, r+1)
			if formula, ok := strings.CutPrefix(text, "="); ok {
				err = errors.Join(err, book.SetCellFormula(sheet, cell, formula))
			} else if number, notNumber := strconv.ParseFloat(text, 64); notNumber == nil {
				err = errors.Join(err, book.SetCellFloat(sheet, cell, number, -1, 64))
			} else if text != "" {
				err = errors.Join(err, book.SetCellStr(sheet, cell, text))
			}
		}
	}
	return err
}
