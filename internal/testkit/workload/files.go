package workload

import (
	"bytes"
	"encoding/csv"
	"errors"
	"iter"
	"os"
	"slices"
	"strconv"

	"github.com/xuri/excelize/v2"
)

// sheet is some rows of headings, and then the data.
type sheet struct {
	name string
	head [][]string
	rows iter.Seq[[]string]
}

func (s sheet) all(yield func([]string) bool) {
	for _, rows := range []iter.Seq[[]string]{slices.Values(s.head), s.rows} {
		if rows == nil {
			continue
		}
		for row := range rows {
			if !yield(row) {
				return
			}
		}
	}
}

func (w Workload) extension() string {
	if w.XLSX {
		return ".xlsx"
	}
	return ".csv"
}

// write saves one sheet under a path that lacks its extension.
func (w Workload) write(stem string, s sheet) error {
	if w.XLSX {
		return writeWorkbook(stem+".xlsx", s)
	}
	return writeCSV(stem+".csv", s)
}

func writeCSV(path string, s sheet) error {
	var text bytes.Buffer
	writer := csv.NewWriter(&text)
	for row := range s.all {
		if err := writer.Write(row); err != nil {
			return err
		}
	}
	writer.Flush()
	return os.WriteFile(path, text.Bytes(), 0o644)
}

// writeWorkbook stores numbers as numbers and texts as shared strings, as Excel does.
func writeWorkbook(path string, sheets ...sheet) error {
	book := excelize.NewFile()
	err := book.SetSheetName("Sheet1", sheets[0].name)
	for _, s := range sheets {
		_, added := book.NewSheet(s.name)
		err = errors.Join(err, added)
		number := 0
		for row := range s.all {
			number++
			for col, text := range row {
				cell, _ := excelize.CoordinatesToCellName(col+1, number)
				if value, notNumber := strconv.ParseFloat(text, 64); notNumber == nil {
					err = errors.Join(err, book.SetCellFloat(s.name, cell, value, -1, 64))
				} else if text != "" {
					err = errors.Join(err, book.SetCellStr(s.name, cell, text))
				}
			}
		}
	}
	return errors.Join(err, book.SaveAs(path), book.Close())
}
