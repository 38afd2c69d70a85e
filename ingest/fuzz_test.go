package ingest_test

import (
	"errors"
	"fmt"
	"html"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// checkOutcome holds a reader to its promises: a diagnostic, or a grid whose
// rows are in order and whose cells are the same however they are reached.
func checkOutcome(t *testing.T, sheet *ingest.Sheet, err error) {
	if err != nil {
		if found, ok := errors.AsType[*diag.Diagnostic](err); !ok || found.Message == "" || found.Hint == "" {
			t.Fatalf("%#v is no proper diagnostic", err)
		}
		return
	}
	for i := range sheet.Len() {
		row, stored := sheet.Row(i), 0
		for col, cell := range row.Cells() {
			stored++
			if cell != row.Cell(col) || col > row.Width() || cell.Text == "" || !utf8.ValidString(cell.Text) ||
				cell.Plain() == "" || cell.Shown() == "" {
				t.Fatalf("row %d, column %d is %+v", row.Number(), col, cell)
			}
			_, _ = cell.Digits(), cell.Elapsed()
		}
		if stored == 0 || i > 0 && sheet.Row(i-1).Number() >= row.Number() {
			t.Fatalf("row %d is blank or out of order", row.Number())
		}
	}
}

func FuzzText(f *testing.F) {
	for _, seed := range []string{
		"id,name\n1,\"a \"\"b\"\"\r\nc\"\r\n", "sep=;\na;b\n1,5; \"x\" \n", "\xff\xfea\x00\t\x00b\x00",
		"a\n\xb3\xa4\xbd\xa3\n", "a\n<<<<<<< x\n",
	} {
		f.Add(seed, uint8(0))
		f.Add(seed, uint8(5))
	}
	f.Fuzz(func(t *testing.T, data string, choice uint8) {
		opts := ingest.Options{
			Encoding:  []string{"", "gb18030", "utf-16le", "latin1"}[choice%4],
			Delimiter: []rune{0, ',', '，', ' '}[choice/4%4],
		}
		sheet, err := firstSheet("t.csv", data, opts)
		checkOutcome(t, sheet, err)
	})
}

func FuzzFormula(f *testing.F) {
	for line := range strings.Lines(testenv.Read(f, "testdata/formulas.txt")) {
		formula, _, _ := strings.Cut(line, " => ")
		f.Add(formula)
	}
	f.Fuzz(func(t *testing.T, formula string) {
		sheet, err := workbookOf(`<row><c><v>2</v></c><c t="str"><v>x</v></c></row><row><c r="D4"><f t="shared" si="0">` +
			html.EscapeString(formula) + `</f></c><c r="C5"><f t="shared" si="0"/></c></row>`).read()
		checkOutcome(t, sheet, err)
	})
}

func FuzzNumberFormat(f *testing.F) {
	for _, code := range []string{`[>=1000]#,##0.0,"K";(0%);"-"??;"a"@`, "# ??/??", "##0.0E+0", `[$€-407]* General_)`, "?/8"} {
		f.Add(code, 1234.5678)
	}
	f.Fuzz(func(t *testing.T, code string, number float64) {
		row := fmt.Sprintf(`<row><c s="1"><v>%v</v></c><c s="1" t="str"><v>x</v></c></row>`, number)
		sheet, err := workbookOf(row).format(strings.ToValidUTF8(code, "")).read()
		checkOutcome(t, sheet, err)
	})
}

func FuzzWorkbook(f *testing.F) {
	const table = `<si><t>a</t></si><si><r><t>b_x000D_</t></r></si>`
	f.Add(`<row r="1"><c r="A1" s="1"><v>45000.5</v></c><c r="B1" t="s"><v>1</v></c><c r="C1" t="b"><v>0</v></c></row>`,
		table, "yyyy-mm-dd h:mm")
	f.Add(`<row><c r="A1" t="inlineStr"><is><t>&amp;</t></is></c><c s="1" t="d"><v>2026-03-04T05:06</v></c></row>`, table, "[h]:mm")
	f.Add(`<row><c s="1"><f t="shared" si="0">SUM(B1:C2)*2</f></c></row><row><c><f t="shared" si="0"/></c><c><v>1E3</v></c></row>`,
		"", `#,##0.0%;"x"`)
	f.Fuzz(func(t *testing.T, rows, texts, format string) {
		sheet, err := workbookOf(rows).with(stringsPart, "<sst>"+texts+"</sst>").format(format).read()
		checkOutcome(t, sheet, err)

		// A space after a tag's name changes nothing, but turns off the shortcuts for common forms.
		if strings.ContainsAny(rows+texts, "!?") {
			return
		}
		spaced := strings.NewReplacer("<c r=", "<c  r=", "<si>", "<si >")
		slow, slowErr := workbookOf(spaced.Replace(rows)).
			with(stringsPart, "<sst>"+spaced.Replace(texts)+"</sst>").format(format).read()
		if err == nil && slowErr == nil && listing(sheet) != listing(slow) {
			t.Fatalf("the shortcuts read %q, but the long way reads %q", listing(sheet), listing(slow))
		}
	})
}
