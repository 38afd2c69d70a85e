package ingest_test

import (
	"fmt"
	"html"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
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

func TestPlaceholderResultIsComputed(t *testing.T) {
	book := workbookOf(`<row><c><f>2*3</f><v>0</v></c></row>`)
	if got := listing(book.mustRead(t)); got != "A1 number 0" {
		t.Errorf("a saved result became %s", got)
	}
	if got := listing(book.setting(`<calcPr fullCalcOnLoad="1"/>`).mustRead(t)); got != "A1 number 6" {
		t.Errorf("a placeholder became %s", got)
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
