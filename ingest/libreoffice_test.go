package ingest_test

import (
	"archive/zip"
	"encoding/csv"
	"fmt"
	"html"
	"net/url"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

// trial is a cell whose look is compared with LibreOffice's.
type trial struct{ name, code, cell string }

func formatTrials(t *testing.T) (trials []trial) {
	numbers := strings.Fields(`0 1 7 -7 42 100 1001 -1001 0.5 -0.5 0.25 0.125 1.005 2.675 2.5 0.0004 -0.0004 0.999 9.995 99.5
		1234.5678 -1234.5678 1234567 999999.5 12345678901 0.333333333333333 1.75 0.00001234`)
	for line := range strings.Lines(testenv.Read(t, "testdata/formats.txt")) {
		code := strings.TrimSuffix(line, "\n")
		for _, number := range numbers {
			trials = append(trials, trial{number + " as " + code, code, "><v>" + number + "</v>"})
		}
		trials = append(trials, trial{"a text as " + code, code, ` t="inlineStr"><is><t>sword</t></is>`})
	}
	return trials
}

// formulaTrials are formulas on or near an edge of rounding.
func formulaTrials() (trials []trial) {
	for _, x := range strings.Fields(`50*1.15 1.005 1.005*100 1.1*100 4.35*100 100.1-100 100.7-100 2.15-2.1 0.1+0.2 6.05 7.05
		1.3 1 0.3 2.5 10.1 1.15*3 17 1234.5 0.285*100 2.5-2E-15`) {
		for _, form := range strings.Fields(`ROUND(x,0) ROUND(x,1) ROUND(x,2) ROUND(-(x),0) ROUND((x)*10,-1) ROUNDUP(x,0) ROUNDUP(x,1)
			ROUNDDOWN(x,0) ROUNDDOWN(x,1) TRUNC(x) INT(x) FLOOR(x,0.1) CEILING(x,0.1) MROUND(x,0.1) MROUND(x,0.2) MROUND(x,5)
			MOD(x,0.1) MOD(x,0.25) MOD(x,1) MOD(x,10) MOD(-(x),3) IF(x=0.3,1,0) IF(x>=57.5,1,0)`) {
			formula := strings.ReplaceAll(form, "x", x)
			trials = append(trials, trial{formula, "0.000000000000", "><f>" + html.EscapeString(formula) + "</f>"})
		}
	}
	return trials
}

func bookOfTrials(trials []trial) parts {
	const main = ` xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
	var rows, codes, styles strings.Builder
	styleOf := map[string]int{}
	for i, trial := range trials {
		if styleOf[trial.code] == 0 {
			style := len(styleOf) + 1
			styleOf[trial.code] = style
			fmt.Fprintf(&codes, `<numFmt numFmtId="%d" formatCode="%s"/>`, 200+style, html.EscapeString(trial.code))
			fmt.Fprintf(&styles, `<xf numFmtId="%d" applyNumberFormat="1"/>`, 200+style)
		}
		fmt.Fprintf(&rows, `<row r="%d"><c r="A%[1]d" s="%d"%s</c><c r="B%[1]d"><v>1</v></c></row>`,
			i+1, styleOf[trial.code], trial.cell)
	}
	const links = "xl/_rels/workbook.xml.rels"
	book := workbookOf("")
	lists := "<numFmts>" + codes.String() + "</numFmts><cellXfs><xf/>" + styles.String() + "</cellXfs>"
	return book.with(sheetPart, "<worksheet"+main+"><sheetData>"+rows.String()+"</sheetData></worksheet>").
		with(stylesPart, "<styleSheet"+main+">"+lists+"</styleSheet>").
		with(links, strings.Replace(book[links], "</Relationships>", `<Relationship Id="s" Target="styles.xml"
			Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/styles"/></Relationships>`, 1)).
		with("[Content_Types].xml", `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
			<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
			<Override PartName="/xl/workbook.xml"
			ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"/></Types>`)
}

func shownByLibreOffice(t *testing.T, program string, book parts) [][]string {
	dir := t.TempDir()
	testenv.Write(t, filepath.Join(dir, "t.xlsx"), book.zip(zip.Store))
	profile := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(t.TempDir()), "/")}
	const asShownInUTF8 = "csv:Text - txt - csv (StarCalc):44,34,76,1,,1033,false,true,true"
	said, err := exec.CommandContext(t.Context(), program, "-env:UserInstallation="+profile.String(), "--headless",
		"--convert-to", asShownInUTF8, "--outdir", dir, filepath.Join(dir, "t.xlsx")).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	rows, err := csv.NewReader(strings.NewReader(testenv.Read(t, filepath.Join(dir, "t.csv")))).ReadAll()
	testenv.Check(t, err)
	return rows
}

func TestWhatIsSureIsWhatLibreOfficeShows(t *testing.T) {
	program := testenv.LibreOffice(t)
	trials := append(formatTrials(t), formulaTrials()...)
	book := bookOfTrials(trials)
	sheet, theirs := book.mustRead(t), shownByLibreOffice(t, program, book)
	if len(theirs) != len(trials) {
		t.Fatalf("LibreOffice gave %d rows of %d", len(theirs), len(trials))
	}
	// A space as wide as some character is several to LibreOffice.
	tidy := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	sure := 0
	for i, trial := range trials {
		cell, want := sheet.Row(i).Cell(1), tidy(theirs[i][0])
		if cell.Kind == ingest.Formula || !cell.ShownIsSure() || want == "" {
			continue
		}
		sure++
		if got := tidy(cell.Shown()); got != want {
			t.Errorf("%s: got %q, want %q", trial.name, got, want)
		}
		if isPercent := strings.Contains(want, "%") && !strings.ContainsAny(trial.code, `"\`); isPercent && !cell.Percent() {
			t.Errorf("%s shows %s, but is not taken for a percentage", trial.name, want)
		}
	}
	t.Logf("sure of %d cells in %d", sure, len(trials))
	if sure < len(trials)*3/4 {
		t.Error("that is too few")
	}
}
