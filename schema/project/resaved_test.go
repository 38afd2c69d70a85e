package project_test

import (
	"bytes"
	"encoding/csv"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/project"
)

const resavedProject = `version: 1
enums: {rarity: [common, rare]}
tables:
  items:
    source: items.*
    key: id
    columns:
      id: int
      display_name: string
      rarity: rarity
      price: int
      speed: float
      crit: chance
      sold: bool
      day: date
      wait: duration
      gems: list<int>
`

const resavedCSV = `id,display_name,rarity,price,speed,crit,sold,day,wait,gems
1,"Café, ""剑""",common,1200,1.5,12.5%,true,2026-03-04,01:30:00,1|2
2,"Two
lines",rare,30,0.25,50%,false,2026-12-25,00:00:45,3
`

const resavedJSON = `{"id":1,"display_name":"Café, \"剑\"","rarity":"common","price":1200,` +
	`"speed":1.5,"crit":"1/8","sold":true,"day":"2026-03-04","wait":5400,"gems":[1,2]}
{"id":2,"display_name":"Two\nlines","rarity":"rare","price":30,` +
	`"speed":0.25,"crit":"1/2","sold":false,"day":"2026-12-25","wait":45,"gems":[3]}
`

// valuesOf returns every row of every edition as JSON, or else the diagnostics.
func valuesOf(t *testing.T, dir string) string {
	t.Helper()
	p, err := project.Load(dir, project.Options{AllEditions: true})
	if err != nil {
		t.Fatal(err)
	}
	var out []byte
	for _, d := range p.Diagnostics {
		out = append(out, d.Error()+"\n"...)
	}
	editions := []string{""}
	for _, edition := range p.Spec.Editions {
		editions = append(editions, edition.Name)
	}
	for _, edition := range editions {
		for _, rows := range p.Edition(edition).Tables {
			for row := 0; row < rows.Len() && p.Errors() == 0; row++ {
				out = append(rows.AppendJSON(out, row), '\n')
			}
		}
	}
	return string(out)
}

func valuesOfFile(t *testing.T, settings, name, content string) string {
	t.Helper()
	dir := t.TempDir()
	testenv.Write(t, filepath.Join(dir, "rulesheet.yaml"), resavedProject+settings)
	testenv.Write(t, filepath.Join(dir, name), content)
	return valuesOf(t, dir)
}

// respelled returns the CSV with another delimiter, and each of some texts replaced by the next.
func respelled(delimiter rune, pairs ...string) string {
	records, _ := csv.NewReader(strings.NewReader(resavedCSV)).ReadAll()
	for _, record := range records {
		for i := range record {
			record[i] = strings.NewReplacer(pairs...).Replace(record[i])
		}
	}
	var out strings.Builder
	writer := csv.NewWriter(&out)
	writer.Comma = delimiter
	_ = writer.WriteAll(records)
	return out.String()
}

func encoded(label, text string) string {
	encoding, _ := htmlindex.Get(label)
	text, _ = encoding.NewEncoder().String(text)
	return text
}

func TestResavedCSVGivesTheSameValues(t *testing.T) {
	german := []string{
		"1200", "1.200", "1.5", "1,5", "0.25", "0,25", "12.5%", "12,5 %",
		"2026-03-04", "04.03.2026", "2026-12-25", "25.12.2026",
	}
	for name, content := range map[string]string{
		"as it is":     resavedCSV,
		"Excel UTF-8":  "\ufeff" + strings.ReplaceAll(resavedCSV, "\n", "\r\n"),
		"old Mac":      strings.ReplaceAll(resavedCSV, "\n", "\r"),
		"Unicode text": encoded("utf-16le", "\ufeff"+strings.ReplaceAll(respelled('\t'), "\n", "\r\n")),
		"big-endian":   encoded("utf-16be", resavedCSV),
		"sep line":     "sep=|\n" + respelled('|'),
		"German":       respelled(';', german...),
		"German tabs":  respelled('\t', german...),
		"American":     respelled(',', "1200", "1,200", "2026-03-04", "3/4/2026", "2026-12-25", "12/25/2026", "01:30:00", "1:30:00"),
		"letter case":  respelled(',', "display_name", "Display Name", "id", "ID", "common", "Common", "true", "TRUE", "false", "No"),
		"spellings": respelled(',', "1200", "1.2e3", "1.5", " 1.50 ", "12.5%", "1/8",
			"2026-03-04", "4 Mar 2026", "01:30:00", "1h30m", "1|2", "1 | 2"),
		"full width": respelled(',', "1200", "１２００", "1|2", "１｜２", "50%", "５０％", "2026-03-04", "2026年3月4日"),
		"title":      "Items, final\n\n" + respelled(';') + "\n;;;\n",
		"padded": "Items,,,,,,,,,,,\n,,,,,,,,,,,\n" +
			strings.NewReplacer("gems\n", "gems,,\n", "1|2\n", "1|2,,\n,,,,\n").Replace(resavedCSV),
	} {
		if got := valuesOfFile(t, "", "items.csv", content); got != resavedJSON {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
	legacy := encoded("gb18030", resavedCSV)
	if got := valuesOfFile(t, "encoding: gb18030\n", "items.csv", legacy); got != resavedJSON {
		t.Errorf("GB18030: got\n%s", got)
	}
	if got := valuesOfFile(t, "", "items.csv", legacy); !strings.Contains(got, "encoding: gb18030") {
		t.Errorf("undeclared GB18030: got\n%s", got)
	}
}

// resavedWorkbook writes the same table from a given cell on, as typed cells in the given formats by column.
func resavedWorkbook(t *testing.T, top, left int, is1904 bool, formats map[int]string) string {
	t.Helper()
	book := excelize.NewFile()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	check(book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &is1904}))
	if top > 1 {
		check(book.SetCellStr("Sheet1", "A1", "Items, final"))
	}
	day := func(month time.Month, day int) time.Time { return time.Date(2026, month, day, 0, 0, 0, 0, time.UTC) }
	for r, row := range [][]any{
		{"ID", "Display Name", "Rarity", "Price", "Speed", "Crit", "Sold", "Day", "Wait", "Gems"},
		{1, `Café, "剑"`, "common", 1200.0000000000002, 1.5, 0.125, true, day(3, 4), 0.0625, "1|2"},
		{2, "Two\r\nlines", "RARE", "30", 0.25, 0.5, 0, day(12, 25), 45.0 / 86400, 3},
	} {
		for c, value := range row {
			cell, _ := excelize.CoordinatesToCellName(left+c, top+2*r)
			check(book.SetCellValue("Sheet1", cell, value))
			if code := formats[c]; code != "" && r > 0 {
				style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &code})
				check(err)
				check(book.SetCellStyle("Sheet1", cell, cell, style))
			}
		}
	}
	var out bytes.Buffer
	check(book.Write(&out))
	return out.String()
}

func TestResavedWorkbookGivesTheSameValues(t *testing.T) {
	plain := map[int]string{5: "0.0%", 7: "yyyy-mm-dd", 8: "[h]:mm:ss"}
	fancy := map[int]string{0: "000", 3: `#,##0.00 "€"`, 4: "0", 5: "0%", 7: `[$-407]d\. mmmm yyyy`, 8: "h:mm AM/PM"}
	for name, content := range map[string]string{
		"plain":         resavedWorkbook(t, 1, 1, false, plain),
		"title":         resavedWorkbook(t, 4, 3, false, plain),
		"1904":          resavedWorkbook(t, 1, 1, true, plain),
		"other formats": resavedWorkbook(t, 1, 1, false, fancy),
	} {
		if got := valuesOfFile(t, "", "items.xlsx", content); got != resavedJSON {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
}
