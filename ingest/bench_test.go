package ingest_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/schema/diag"
)

const benchRows, benchColumns = 100_000, 12

func benchRow(i int) []string {
	return strings.Split(fmt.Sprintf("%d;Item %[1]d;%d;%d;%d.25;rare;true;%d|%d|3;%d;A thing, of sorts;%d;icon_%d",
		i, i%100, i*37%9000, i%70, i%9, i%31, i%500, i*7919%100_000, i%300), ";")
}

var benchCSV = sync.OnceValue(func() []byte {
	var file bytes.Buffer
	writer := csv.NewWriter(&file)
	for i := range benchRows {
		_ = writer.Write(benchRow(i))
	}
	writer.Flush()
	return file.Bytes()
})

// benchXLSX is laid out as Excel saves: numbers in place, and texts shared.
var benchXLSX = sync.OnceValue(func() []byte {
	var rows, texts strings.Builder
	indexOf := map[string]int{}
	for i := 1; i <= benchRows; i++ {
		fmt.Fprintf(&rows, `<row r="%d" spans="1:12" x14ac:dyDescent="0.25">`, i)
		for col, text := range benchRow(i) {
			address := diag.Place{Row: i, Col: col + 1}.Cell()
			if _, err := strconv.ParseFloat(text, 64); err == nil {
				fmt.Fprintf(&rows, `<c r="%s"><v>%s</v></c>`, address, text)
				continue
			}
			if _, known := indexOf[text]; !known {
				indexOf[text] = len(indexOf)
				texts.WriteString("<si><t>" + text + "</t></si>")
			}
			fmt.Fprintf(&rows, `<c r="%s" t="s"><v>%d</v></c>`, address, indexOf[text])
		}
		rows.WriteString("</row>")
	}
	const namespace = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
	return []byte(workbookOf(rows.String()).
		with("[Content_Types].xml", `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>`).
		with(stylesPart, "<styleSheet "+namespace+"/>").
		with(stringsPart, "<sst "+namespace+">"+texts.String()+"</sst>").zip(zip.Deflate))
})

// benchmark times a reader that returns how many cells it read.
func benchmark(b *testing.B, name string, data []byte, read func(data []byte) (int, error)) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			if cells, err := read(data); err != nil || cells != benchRows*benchColumns {
				b.Fatalf("read %d cells: %v", cells, err)
			}
		}
	})
}

func readEveryCell(data []byte) (cells int, err error) {
	book, err := ingest.Parse("bench", data, ingest.Options{})
	if err != nil {
		return 0, err
	}
	sheet, err := book.Sheet(book.Names()[0])
	if err != nil {
		return 0, err
	}
	for i := range sheet.Len() {
		row := sheet.Row(i)
		for col := 1; col <= benchColumns; col++ {
			if row.Cell(col).Plain() != "" {
				cells++
			}
		}
	}
	return cells, nil
}

func BenchmarkCSV(b *testing.B) {
	benchmark(b, "ingest", benchCSV(), readEveryCell)
	benchmark(b, "encoding-csv", benchCSV(), func(data []byte) (cells int, err error) {
		reader := csv.NewReader(bytes.NewReader(data))
		reader.ReuseRecord = true
		for err == nil {
			var record []string
			record, err = reader.Read()
			cells += len(record)
		}
		if errors.Is(err, io.EOF) {
			err = nil
		}
		return cells, err
	})
}

func BenchmarkXLSX(b *testing.B) {
	benchmark(b, "ingest", benchXLSX(), readEveryCell)
	benchmark(b, "excelize", benchXLSX(), func(data []byte) (cells int, err error) {
		file, err := excelize.OpenReader(bytes.NewReader(data))
		if err != nil {
			return 0, err
		}
		rows, err := file.GetRows("Data", excelize.Options{RawCellValue: true})
		for _, row := range rows {
			cells += len(row)
		}
		return cells, errors.Join(err, file.Close())
	})
}
