package annotate_test

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

// markedForeign returns the path of a workbook's marked copy. The table is on the tab t.
func markedForeign(t *testing.T, workbook, columns string) string {
	t.Helper()
	dir := testenv.Folder(t, "-- rulesheet.yaml --\nversion: 1\ntables:\n  t: {source: t.xlsx#t, columns: "+columns+"}\n")
	testenv.Write(t, filepath.Join(dir, "t.xlsx"), workbook)
	summary, err := run(t, dir, "out")
	if err != nil || !strings.HasPrefix(summary, "Marked") {
		t.Fatal(err, summary)
	}
	return filepath.Join(dir, "out", "t.problems.xlsx")
}

func partsOf(t *testing.T, workbook string) map[string]string {
	t.Helper()
	archive, err := zip.NewReader(strings.NewReader(workbook), int64(len(workbook)))
	must(t, err)
	parts := map[string]string{}
	for _, part := range archive.File {
		data, err := fs.ReadFile(archive, part.Name)
		must(t, err)
		parts[part.Name] = string(data)
	}
	return parts
}

func shownIn(t *testing.T, workbook string) (shown string) {
	t.Helper()
	book, err := ingest.Parse("t.xlsx", []byte(workbook), ingest.Options{})
	must(t, err)
	sheet, err := book.Sheet("t")
	must(t, err)
	for i := range sheet.Len() {
		for col, cell := range sheet.Row(i).Cells() {
			shown += fmt.Sprintln(sheet.Row(i).Number(), col, cell.Plain())
		}
	}
	return shown
}

func TestOtherProgramsWorkbooksKeepTheirCellsAndStyles(t *testing.T) {
	dir := t.TempDir()
	var copies []string
	for name, kept := range map[string]string{
		"strict-ooxml":         `<xf numFmtId="14"`,
		"alternate-date-style": `<xf numFmtId="14"`,
		"checkbox-and-picture": `<xfpb:xfComplement i="0"/>`,
	} {
		t.Run(name, func(t *testing.T) {
			original := testenv.Read(t, testenv.Shared(t, "samples", "workbooks", name+".xlsx"))
			// A missing column colours the whole header, and the assert each whole row.
			marked := markedForeign(t, original, "{id: int, absent: int}, assert: [{that: id < 0}]")
			if got, want := shownIn(t, testenv.Read(t, marked)), shownIn(t, original); got != want {
				t.Errorf("got\n%swant\n%s", got, want)
			}
			parts := partsOf(t, testenv.Read(t, marked))
			if n := strings.Count(parts["xl/styles.xml"], kept); n != 2 {
				t.Errorf("%s is in %d styles, not in the old one and its coloured twin", kept, n)
			}
			for part, text := range parts {
				if strings.Contains(text, "purl.oclc.org") || strings.Contains(text, "conformance") {
					t.Errorf("%s is still Strict", part)
				}
				if !strings.HasSuffix(part, ".png") {
					must(t, xml.Unmarshal([]byte(text), new(struct{})))
				}
			}
			copies = append(copies, filepath.Join(dir, name+".xlsx"))
			testenv.Write(t, copies[len(copies)-1], testenv.Read(t, marked))
		})
	}
	if len(copies) == 0 {
		t.Skip("there are no copies for LibreOffice to open")
	}
	testenv.Resave(t, copies...)
	for _, marked := range copies {
		book := open(t, marked)
		if colorAt(book, "t", "C2") != "FFB3B8" || !strings.Contains(noteAt(book, "t", "A1"), "missing-column") ||
			!strings.Contains(shownIn(t, testenv.Read(t, marked)), "2 3 2026-03-04") {
			t.Errorf("in %s, LibreOffice does not see the colour, the note or the date", marked)
		}
	}
}

func TestABareWorkbookWithPrefixesAndNoAddressesIsMarked(t *testing.T) {
	const main = ` xmlns:x="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
	const kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	const links = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` +
		`<Relationship Id="rId1" Type="` + kinds
	text := func(words string) string { return `<x:c t="inlineStr"><x:is><x:t>` + words + `</x:t></x:is></x:c>` }
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, content := range map[string]string{
		"[Content_Types].xml":        `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"></Types>`,
		"_rels/.rels":                links + `/officeDocument" Target="/xl/workbook.xml"/></Relationships>`,
		"xl/_rels/workbook.xml.rels": links + `/worksheet" Target="/xl/SHEET.xml"/></Relationships>`,
		"xl/workbook.xml": `<x:workbook` + main + `><x:sheets><x:sheet xmlns:r="` + kinds +
			`" name="t" sheetId="1" r:id="rId1"/></x:sheets></x:workbook>`,
		"xl/sheet.xml": `<x:worksheet` + main + `><x:sheetData><x:row>` + text("a") + text("b") + text("c") + `</x:row><x:row>` +
			text("bad") + `<x:c r="C2"><x:v>3</x:v></x:c></x:row></x:sheetData></x:worksheet>`,
	} {
		part, err := archive.Create(name)
		must(t, err)
		_, err = io.WriteString(part, content)
		must(t, err)
	}
	must(t, archive.Close())
	marked := testenv.Read(t, markedForeign(t, file.String(), "{a: int, b: int, c: int}"))
	want := regexp.MustCompile(`<x:c t="inlineStr" s="1">.*bad.*<x:c r="B2" s="1"/><x:c r="C2">.*</x:sheetData><x:legacyDrawing `)
	if sheet := partsOf(t, marked)["xl/sheet.xml"]; !want.MatchString(sheet) || shownIn(t, marked) != shownIn(t, file.String()) {
		t.Error(sheet)
	}
}
