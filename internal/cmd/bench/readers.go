package main

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/testkit/workload"
)

// reader goes through a file's rows as texts, keeping none, and counts them.
type reader func(path string) (rows int, err error)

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
	if err == nil && rows != want+1 {
		err = fmt.Errorf("read %d rows of %d", rows-1, want)
	}
	return cost{Time: time.Since(start)}, err
}

func readCSV(path string) (rows int, err error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	for records := csv.NewReader(file); ; rows++ {
		if _, err := records.Read(); errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return rows, err
		}
	}
}

func readWorkbook(path string) (rows int, err error) {
	book, err := excelize.OpenFile(path)
	if err != nil {
		return 0, err
	}
	defer book.Close()
	stream, err := book.Rows(book.GetSheetName(0))
	for ; err == nil && stream.Next(); rows++ {
		_, err = stream.Columns()
	}
	return rows, err
}
