package ingest_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"html"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/ingest"
)

const (
	sheetPart    = "xl/worksheets/sheet1.xml"
	stringsPart  = "xl/sharedStrings.xml"
	stylesPart   = "xl/styles.xml"
	workbookPart = "xl/workbook.xml"
)

// parts is a workbook written by hand, by part name.
type parts map[string]string

// workbookOf returns a workbook whose tab Data has the given rows, and whose tab "Other Tab" has 7 in A1.
func workbookOf(rows string) parts {
	const kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	const links = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">`
	return parts{
		"_rels/.rels": links + `<Relationship Id="w" Type="` + kinds + `/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
		"xl/_rels/workbook.xml.rels": links + `
			<Relationship Id="a" Type="` + kinds + `/worksheet" Target="worksheets/sheet1.xml"/>
			<Relationship Id="b" Type="` + kinds + `/worksheet" Target="/xl/worksheets/sheet2.xml"/></Relationships>`,
		workbookPart: `<workbook xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="` + kinds + `">` +
			`<sheets><sheet name="Data" sheetId="1" r:id="a"/><sheet name="Other Tab" sheetId="2" r:id="b"/></sheets></workbook>`,
		sheetPart:                  "<worksheet><sheetData>" + rows + "</sheetData></worksheet>",
		"xl/worksheets/sheet2.xml": `<worksheet><sheetData><row><c><v>7</v></c></row></sheetData></worksheet>`,
	}
}

func (p parts) with(name, content string) parts {
	p[name] = content
	return p
}

// setting adds an element to the workbook's own part.
func (p parts) setting(element string) parts {
	return p.with(workbookPart, strings.Replace(p[workbookPart], "</workbook>", element+"</workbook>", 1))
}

// format gives style 1 a number format: a code, or "id:14" for a built-in one.
func (p parts) format(code string) parts {
	id, builtin := strings.CutPrefix(code, "id:")
	if !builtin {
		id = "164"
	}
	return p.with(stylesPart, fmt.Sprintf(`<styleSheet><numFmts><numFmt numFmtId="164" formatCode="%s"/></numFmts>
		<cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf numFmtId="0"/><xf numFmtId="%s"/></cellXfs></styleSheet>`,
		html.EscapeString(code), id))
}

func (p parts) zip(method uint16) string {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for _, name := range slices.Sorted(maps.Keys(p)) {
		// Nothing fails in writing to memory.
		part, _ := archive.CreateHeader(&zip.FileHeader{Name: name, Method: method})
		_, _ = part.Write([]byte(p[name]))
	}
	_ = archive.Close()
	return file.String()
}

func (p parts) read() (*ingest.Sheet, error) {
	return firstSheet("t.xlsx", p.zip(zip.Store), ingest.Options{})
}

func (p parts) mustRead(t *testing.T) *ingest.Sheet {
	t.Helper()
	sheet, err := p.read()
	if err != nil {
		t.Fatal(err)
	}
	return sheet
}

var kindNames = []string{"blank", "text", "number", "bool", "date", "time", "error", "formula"}

// listing gives each cell as "A1 kind value".
func listing(sheet *ingest.Sheet) string {
	var lines []string
	for address, cell := range cellsOf(sheet) {
		lines = append(lines, address+" "+kindNames[cell.Kind]+" "+cell.Plain())
	}
	slices.Sort(lines)
	return strings.Join(lines, "; ")
}
