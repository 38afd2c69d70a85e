package ingest_test

import (
	"archive/zip"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/schema/diag"
)

func TestWorkbookCells(t *testing.T) {
	const table = `<sst><si><t>a</t></si><si/><si><r><t>b </t></r><r><rPr/><t>c</t></r><rPh><t>no</t></rPh></si></sst>`
	for _, tt := range [][3]string{
		{"shared", `<row><c r="A1" t="s"><v>0</v></c><c r="B1" t="s"><v>1</v></c><c r="C1" t="s"><v>2</v></c></row>`,
			"A1 text a; C1 text b c"},
		{"no addresses", `<row><c><v>1</v></c><c/><c><v>2</v></c></row><row/><row><c><v>3</v></c></row>`,
			"A1 number 1; A3 number 3; C1 number 2"},
		{"out of order", `<row r="2"><c r="B2"><v>1</v></c><c r="A2"><v>2</v></c></row><row r="1"><c r="A1"><v>3</v></c></row>`,
			"A1 number 3; A2 number 2; B2 number 1"},
		{"odd XML", `<x:row r = '4'><!-- > --><x:c t='b' r='B4' ><x:v> 1 </x:v ></x:c></x:row>`, "B4 bool TRUE"},
		{"escapes", `<row><c r="A1" t="inlineStr"><is><t>&lt;&#x41;&amp;_x005F_x0041__x000D_&#10;_xD83D__xDE00_</t></is></c></row>`,
			"A1 text <A&_x0041_\n😀"},
		{"CDATA", `<row><c t="str"><v><![CDATA[<&amp;>]]></v></c></row>`, "A1 text <&amp;>"},
		{"errors", `<row><c t="e"><v>#N/A</v></c><c><v>NaN</v></c></row>`, "A1 error #N/A; B1 error #NUM!"},
		{"ISO dates", `<row><c t="d"><v>1850-01-02</v></c><c t="d"><v>2026-03-04T05:06:07.5Z</v></c><c t="d"><v>10:30:00</v></c></row>`,
			"A1 date 1850-01-02; B1 date 2026-03-04T05:06:07.5; C1 time 10:30:00"},
		{"saved results", `<row><c><f>RAND()</f><v>0.5</v></c><c t="str"><f>""</f><v></v></c></row>`, "A1 number 0.5"},
	} {
		t.Run(tt[0], func(t *testing.T) {
			if got := listing(workbookOf(tt[1]).with(stringsPart, table).mustRead(t)); got != tt[2] {
				t.Errorf("got %q, want %q", got, tt[2])
			}
		})
	}
}

func TestPartInUTF16(t *testing.T) {
	book := workbookOf(`<row><c t="str"><v>剑</v></c></row>`)
	if got := listing(book.with(sheetPart, encode("utf-16be", "\ufeff"+book[sheetPart])).mustRead(t)); got != "A1 text 剑" {
		t.Error(got)
	}
}

func TestMerges(t *testing.T) {
	sheet := workbookOf("").with(sheetPart,
		`<worksheet><sheetData/><mergeCells><mergeCell ref="B2:C9"/><mergeCell ref="A6"/></mergeCells></worksheet>`).mustRead(t)
	if want := []ingest.Merge{{Top: 2, Left: 2, Bottom: 9, Right: 3}}; !slices.Equal(sheet.Merges, want) {
		t.Errorf("got %v, want %v", sheet.Merges, want)
	}
}

func TestFarCellCostsOnlyItsContent(t *testing.T) {
	book := workbookOf(`<row r="1048576"><c r="B1048576"><v>1</v></c><c r="XFD1048576"><v>2</v></c></row>`)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	row := book.mustRead(t).Row(0)
	runtime.ReadMemStats(&after)
	if row.Number() != 1_048_576 || row.Width() != 16_384 || row.Cell(16_384).Text != "2" || row.Cell(3).Kind != ingest.Blank {
		t.Errorf("row %d, of width %d, ends in %q", row.Number(), row.Width(), row.Cell(16_384).Text)
	}
	if spent := after.TotalAlloc - before.TotalAlloc; spent > 256<<10 {
		t.Errorf("allocated %d bytes", spent)
	}
}

func TestLargePartIsReadAcrossChunks(t *testing.T) {
	var rows strings.Builder
	const count = 9000
	for i := 1; i <= count; i++ {
		fmt.Fprintf(&rows, `<row r="%d"><c r="A%[1]d"><v>%[1]d</v></c><c r="B%[1]d" t="inlineStr"><is><t>%s</t></is></c></row>`,
			i, strings.Repeat("é", 1+i%90))
	}
	sheet, err := firstSheet("t.xlsx", workbookOf(rows.String()).zip(zip.Deflate), ingest.Options{})
	if err != nil || sheet.Len() != count {
		t.Fatal(err)
	}
	for i := 1; i <= count; i++ {
		if got, want := fieldsOf(sheet.Row(i-1)), []string{fmt.Sprint(i), strings.Repeat("é", 1+i%90)}; !slices.Equal(got, want) {
			t.Fatalf("row %d is %q", i, got)
		}
	}
}

func TestWorkbookErrors(t *testing.T) {
	sound := workbookOf(`<row><c><v>12345</v></c></row>`).zip(zip.Store)
	rows := func(xml string) string { return workbookOf(xml).zip(zip.Store) }
	for _, tt := range []struct {
		name, data string
		code       diag.Code
		mention    string
	}{
		{"empty", "", diag.Read, "0 bytes"},
		{"cut short", sound[:len(sound)/2], diag.Read, "cut short"},
		{"changed byte", strings.Replace(sound, "12345", "12346", 1), diag.Read, "cannot be unpacked"},
		{"CSV renamed", "id,name\n1,a\n", diag.Read, "rename"},
		{"web page", "<!DOCTYPE html><html>Sign in", diag.Read, "web page"},
		{"LFS", "version https://git-lfs.github.com/spec/v1\noid sha256:0\n", diag.Read, "git lfs pull"},
		{"Numbers", parts{"Index/Document.iwa": "x"}.zip(zip.Store), diag.Read, "Numbers"},
		{"other zip", parts{"a.txt": "x"}.zip(zip.Store), diag.Read, "no workbook"},
		{"unfinished XML", workbookOf("").with(sheetPart, "<worksheet><sheetData><row>").zip(zip.Store), diag.Read, "cut short"},
		{"crossed tags", rows("<row><c></row></c>"), diag.Read, "malformed"},
		{"entities", workbookOf("").with(sheetPart, `<!DOCTYPE w [<!ENTITY a "b">]><worksheet/>`).zip(zip.Store),
			diag.Read, "malformed"},
		{"lost text", rows(`<row><c t="s"><v>3</v></c></row>`), diag.Read, "text is missing"},
		{"cell twice", rows(`<row><c r="A1"><v>1</v></c><c r="A1"><v>2</v></c></row>`), diag.Read, "two values"},
		{"past XFD", rows(`<row><c r="XFE1"><v>1</v></c></row>`), diag.Read, "address"},
		{"not UTF-8", rows("<row><c t=\"str\"><v>\xff</v></c></row>"), diag.Read, "UTF-8"},
		{"deep", rows(strings.Repeat("<a>", 200)), diag.Limit, "nested"},
		{"long cell", rows(`<row><c t="str"><v>` + strings.Repeat("x", 1<<20+1) + `</v></c></row>`), diag.Limit, "1 MiB"},
		{"one text in many cells", workbookOf("<row>"+strings.Repeat(`<c t="s"><v>0</v></c>`, 1100)+"</row>").
			with(stringsPart, "<sst><si><t>"+strings.Repeat("x", 1<<20)+"</t></si></sst>").zip(zip.Store), diag.Limit, "1 GiB"},
		{"zip bomb", declaring(100 << 20), diag.Limit, "unpacks"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			_, err := firstSheet("t.xlsx", tt.data, ingest.Options{})
			_ = wantError(t, err, tt.code, tt.mention)
		})
	}
}

// declaring returns an archive whose one part says that it inflates to size.
func declaring(size uint64) string {
	var file strings.Builder
	archive := zip.NewWriter(&file)
	_, _ = archive.CreateRaw(&zip.FileHeader{Name: workbookPart, Method: zip.Deflate, UncompressedSize64: size})
	_ = archive.Close()
	return file.String()
}

func TestTabs(t *testing.T) {
	book, err := ingest.Parse("t.xlsm", []byte(workbookOf("").zip(zip.Store)), ingest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if sheet, err := book.Sheet("other tab"); err != nil || sheet.Name != "Other Tab" {
		t.Errorf("got %v, %v", sheet, err)
	}
	_, err = book.Sheet("Items")
	_ = wantError(t, err, diag.Read, `"Items"`, "Data, Other Tab")
}

func TestOpenErrors(t *testing.T) {
	folder := t.TempDir()
	_, err := ingest.Open(filepath.Join(folder, "gone.csv"), ingest.Options{})
	if found := wantError(t, err, diag.Read, "does not exist"); strings.Contains(found.Error(), folder) {
		t.Errorf("%v has the machine's path", found)
	}
	_, err = ingest.Open(folder, ingest.Options{})
	_ = wantError(t, err, diag.Read, "folder")

	huge := filepath.Join(folder, "huge.csv")
	if os.WriteFile(huge, nil, 0o600) != nil || os.Truncate(huge, 512<<20+1) != nil {
		t.Fatal("cannot make a sparse file")
	}
	_, err = ingest.Open(huge, ingest.Options{})
	_ = wantError(t, err, diag.Limit, "512 MiB")
}

func TestFileNames(t *testing.T) {
	for name, want := range map[string]bool{
		"a.csv": true, "d/A.XLSX": true, "a.xls": true, "a.txt": false, "d/~$a.xlsx": false, ".~lock.a.csv#": false, "._a.csv": false,
	} {
		if ingest.IsSheetFile(name) != want {
			t.Errorf("IsSheetFile(%q) is not %v", name, want)
		}
	}
}
