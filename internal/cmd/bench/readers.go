package main

import (
	"encoding/csv"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/workload"
)

// reader returns all of a file's rows as texts.
type reader func(path string) ([][]string, error)

func plainReader(w workload.Workload) (name string, read reader) {
	if w.XLSX {
		return "excelize, only reading", readWorkbook
	}
	return "encoding/csv, only reading", readCSV
}

// timeReading runs in this process, so unlike ours its time has no start-up in it.
func timeReading(read reader, path string, want int) (cost, error) {
	runtime.GC()
	start := time.Now()
	rows, err := read(path)
	if err == nil && len(rows) != want+1 {
		err = fmt.Errorf("read %d rows of %d", len(rows)-1, want)
	}
	return cost{Time: time.Since(start)}, err
}

func readCSV(path string) ([][]string, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return csv.NewReader(file).ReadAll()
}

func readWorkbook(path string) ([][]string, error) {
	book, err := excelize.OpenFile(path)
	if err != nil {
		return nil, err
	}
	defer book.Close()
	return book.GetRows(book.GetSheetName(0))
}
