package ingest_test

import (
	"fmt"
	"html"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/diag"
)

func TestUnsavedFormula(t *testing.T) {
	// A1 is 2, B1 is "x", C1 is a saved random number, D1 an error, E1 a formula that leads to A2, and F1 is blank.
	const first = `<row><c><v>2</v></c><c t="str"><v>x</v></c><c><f>RAND()</f><v>0.25</v></c>` +
		`<c t="e"><v>#REF!</v></c><c><f>A2+1</f></c></row>`
	for formula, want := range map[string]string{
		"A1*3":                      "number 6",
		"0.1+0.2":                   "number 0.3",
		"1/3":                       "number 0.333333333333333",
		"1/100000":                  "number 0.00001",
		"$C$1*4":                    "number 1",
		"SUM(A1:C1)+'Other Tab'!A1": "number 9.25",
		"SUM('Other Tab'!A:A)":      "number 7",
		"Rate*2":                    "number 14",
		"F1+1":                      "number 1",
		`"00"&A1`:                   "text 002",
		"A1>1":                      "bool TRUE",
		`IF(A1>5,1,"")`:             "blank ",
		"1/(A1-2)":                  "error #DIV/0!",
		"-2^2":                      "number 4",
		"ROUND(2.5,0)":              "number 3",
		"A2+1":                      "formula",
		"E1*2":                      "formula",
		"D1+1":                      "error #REF!",
		"B1+1":                      "formula",
		"F1":                        "number 0",
		"RAND()":                    "formula",
		"TODAY()":                   "formula",
		`INDIRECT("A1")`:            "formula",
		"NOSUCH(1)":                 "formula",
		"[1]Prices!A1":              "formula",
		"Gone!A1+1":                 "formula",
		"SUM(G1:XFD1048576)":        "number 0",
		`REPT("x",2000000000)`:      "formula",
		"A1:B1":                     "formula",
		"1+":                        "formula",
	} {
		book := workbookOf(first + `<row><c><f>` + html.EscapeString(formula) + `</f><v/></c></row>`).
			setting(`<definedNames><definedName name="Rate">'Other Tab'!$A$1</definedName></definedNames>`)
		if want == "formula" {
			want += " =" + formula
		}
		if cell := cellsOf(book.mustRead(t))["A2"]; kindNames[cell.Kind]+" "+cell.Plain() != want {
			t.Errorf("=%s gives %s %.40s, want %s", formula, kindNames[cell.Kind], cell.Plain(), want)
		}
	}
}

func TestFunctions(t *testing.T) {
	const data = `<row><c><v>2</v></c><c><v>3</v></c><c t="str"><v>apple</v></c><c t="str"><v>12</v></c><c t="b"><v>1</v></c></row>
		<row><c><v>5</v></c><c><v>7</v></c><c t="str"><v>pear</v></c></row>
		<row><c><v>9</v></c><c><v>11</v></c><c t="str"><v>pearl</v></c><c t="str"><f>""</f><v/></c></row>`
	// Each line is a formula and its result; a ? means that it is not computed.
	for line := range strings.Lines(testenv.Read(t, "testdata/formulas.txt")) {
		formula, want, _ := strings.Cut(strings.TrimSpace(line), " => ")
		if want == "?" {
			want = "=" + formula
		}
		sheet := workbookOf(data + `<row><c r="H9"><f>` + html.EscapeString(formula) + `</f></c></row>`).mustRead(t)
		if got := cellsOf(sheet)["H9"].Plain(); got != want {
			t.Errorf("=%s gives %s, want %s", formula, got, want)
		}
	}
}

func TestFilledFormula(t *testing.T) {
	sheet := workbookOf(`<row><c><v>2</v></c>` +
		`<c t="str"><f t="shared" si="0" ref="B1:C2">$A1&amp;"A1"&amp;SUM(A$1:A1)&amp;LOG10(10)</f></c></row>
		<row><c><v>3</v></c><c><f t="shared" si="0"/></c></row>`).mustRead(t)
	if got, want := listing(sheet), "A1 number 2; A2 number 3; B1 text 2A121; B2 text 3A151"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// staleListing is listing, and then the cells whose results may be out of date.
func staleListing(sheet *ingest.Sheet) string {
	text := listing(sheet)
	for row := 1; row < 10; row++ {
		for col := 1; col < 10; col++ {
			if _, ok := sheet.Stale(row, col); ok {
				text += "; stale " + diag.Place{Row: row, Col: col}.Cell()
			}
		}
	}
	return text
}

func TestSavedResultsUnderEachFlag(t *testing.T) {
	const row = `<row><c><f>2*3</f><v>0</v></c><c><f>2*4</f><v>5</v></c><c><f>NEW()</f><v>0</v></c><c><f>NEW()</f><v>9</v></c></row>`
	const (
		trusted      = "A1 number 0; B1 number 5; C1 number 0; D1 number 9"
		recomputed   = "A1 number 6; B1 number 8; C1 number 0; D1 number 9"
		uncalculated = "A1 number 6; B1 number 8; C1 formula =NEW(); D1 number 9; stale D1"
	)
	for flags, want := range map[string]string{
		`calcId="191029"`: trusted, `calcMode="manual"`: trusted, `fullCalcOnLoad="0" calcCompleted="1"`: trusted,
		`calcId="191029" forceFullCalc="1"`: recomputed, `calcId="191029" calcOnSave="0"`: recomputed,
		`forceFullCalc="1"`: uncalculated, `calcId="0"`: uncalculated, `calcOnSave="0"`: uncalculated,
		`fullCalcOnLoad="true"`: uncalculated, `calcCompleted="0"`: uncalculated, `calcMode="manual" calcOnSave="0"`: uncalculated,
	} {
		sheet := workbookOf(row).setting("<calcPr " + flags + "/>").mustRead(t)
		if got := staleListing(sheet); got != want || sheet.AsksToRecalculate() != (want == uncalculated) {
			t.Errorf("%s gives %s", flags, got)
		}
	}
	onceExcels := workbookOf(row).setting(`<calcPr calcId="0"/>`).with("xl/calcChain.xml", "<calcChain/>")
	if got := staleListing(onceExcels.mustRead(t)); got != recomputed+"; stale C1; stale D1" {
		t.Errorf("a workbook with a chain gives %s", got)
	}
	flagged := "<worksheet><sheetData>" + row + `</sheetData><sheetCalcPr fullCalcOnLoad="1"/></worksheet>`
	if got := staleListing(workbookOf("").with(sheetPart, flagged).mustRead(t)); got != uncalculated {
		t.Errorf("the sheet's own flag gives %s", got)
	}
}

func TestZerosOfAStreamingJavaWriter(t *testing.T) {
	const row = `<row><c><f>2*3</f><v>0.0</v></c><c t="n"><f>NEW()</f><v>0.0</v></c><c><v>0.0</v></c></row>`
	for setting, want := range map[string]string{
		"":                             "A1 number 6; B1 number 0; C1 number 0; stale B1",
		`<calcPr fullCalcOnLoad="1"/>`: "A1 number 6; B1 formula =NEW(); C1 number 0",
	} {
		if got := staleListing(workbookOf(row).setting(setting).mustRead(t)); got != want {
			t.Errorf("%q gives %s", setting, got)
		}
	}
}

func TestRecalculation(t *testing.T) {
	const array = `<f t="array" ref="A1:A3">B1:B3*2</f>`
	for rows, want := range map[string]string{
		`<row><c t="str"><f>"a"&amp;1</f><v>0</v></c><c t="str"><f>NEW()</f><v>0</v></c></row>`: "A1 text a1; B1 formula =NEW()",
		`<row><c t="str"><f>1+1</f><v/></c><c t="str"><f>NEW()</f><v/></c></row>`:               "A1 number 2; stale B1",
		`<row><c t="s"><f>NEW()</f><v>0</v></c><c><f>A1&amp;"s"</f></c></row>`: "" +
			"A1 text gem; B1 text gems; stale A1; stale B1",
		`<row><c><f>1/3</f><v>0.33333333333334</v></c></row>`:            "A1 number 0.33333333333334",
		`<row><c><f>B1+1</f><v>3</v></c><c><f>2*2</f><v>2</v></c></row>`: "A1 number 5; B1 number 4",

		`<row><c>` + array + `<v>0</v></c></row><row r="2"><c r="A2"><v>0</v></c><c r="B2"><v>0</v></c></row>`: "" +
			"A1 formula =B1:B3*2; A2 formula =B1:B3*2; A3 formula =B1:B3*2; B2 number 0",
		`<row><c>` + array + `<v>4</v></c></row><row><c><v>6</v></c></row><row><c><v>0</v></c></row>`: "" +
			"A1 number 4; A2 number 6; A3 formula =B1:B3*2; stale A1; stale A2",
	} {
		book := workbookOf(rows).setting(`<calcPr fullCalcOnLoad="1"/>`).with(stringsPart, "<sst><si><t>gem</t></si></sst>")
		if got := staleListing(book.mustRead(t)); got != want {
			t.Errorf("%s gives %s", rows, got)
		}
	}
}

func TestPrecisionAsDisplayedIsNotImitated(t *testing.T) {
	book := workbookOf(`<row><c s="1"><f>1/3</f></c><c><f>1/4</f></c></row>`).format("0.0").setting(`<calcPr fullPrecision="0"/>`)
	if got := listing(book.mustRead(t)); got != "A1 formula =1/3; B1 number 0.25" {
		t.Error(got)
	}
}

func TestFormulaOnSeveralLines(t *testing.T) {
	sheet := workbookOf("<row><c><f>\nIF(\r\n\t1>0,_x000D_\n\t\"it's\nso\"\n&amp;'Other Tab'!A1,\n2\n)\n</f></c></row>").mustRead(t)
	if got := listing(sheet); got != "A1 text it's\nso7" {
		t.Error(got)
	}
}

func TestPictures(t *testing.T) {
	for cell, want := range map[string]bool{
		`<c t="e" vm="1"><v>#VALUE!</v></c>`:                               true,
		`<c t="e" vm="1"><f>_xlfn.IMAGE(B1)</f><v>#VALUE!</v></c>`:         true,
		`<c t="str"><f>_xlfn.DISPIMG("a",1)</f><v>=DISPIMG("a",1)</v></c>`: true,
		`<c t="e" vm="1"><f>_xlfn.SEQUENCE(3)</f><v>#VALUE!</v></c>`:       false,
		`<c t="e"><v>#VALUE!</v></c>`:                                      false,
	} {
		got := workbookOf("<row>" + cell + "</row>").mustRead(t).Row(0).Cell(1)
		if got.Kind != ingest.Error || got.IsPicture() != want {
			t.Errorf("%s gives %+v", cell, got)
		}
	}
}

func TestComputedNumberKeepsItsFormat(t *testing.T) {
	dated := workbookOf(`<row><c s="1"><f>DATE(2026,3,4)</f></c></row>`).format("id:14")
	if got := listing(dated.mustRead(t)); got != "A1 date 2026-03-04" {
		t.Error(got)
	}
}

func TestEndlessChainIsCutOff(t *testing.T) {
	var rows strings.Builder
	for row := 1; row <= 40; row++ {
		fmt.Fprintf(&rows, "<row><c><f>A%d%s</f></c></row>", row+1, strings.Repeat("+1", 2000))
	}
	if got := workbookOf(rows.String()).mustRead(t).Row(0).Cell(1); got.Kind != ingest.Formula {
		t.Errorf("got %.40s", got.Text)
	}
}

func TestChainOfFormulas(t *testing.T) {
	const count = 500
	var rows strings.Builder
	for row := 1; row <= count; row++ {
		fmt.Fprintf(&rows, "<row><c><f>A%d+1</f></c></row>", row+1)
	}
	if got := workbookOf(rows.String()).mustRead(t).Row(0).Cell(1); got.Kind != ingest.Number || got.Text != fmt.Sprint(count) {
		t.Errorf("got %+v", got)
	}
}
