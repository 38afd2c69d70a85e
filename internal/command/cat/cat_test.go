package cat_test

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/command/cat"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/diag"
)

type printedSheet struct {
	Name  string
	Cells map[string]string
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func printJSON(t *testing.T, path string) []printedSheet {
	t.Helper()
	file, err := cat.Read(path, ingest.Options{})
	must(t, err)
	var out bytes.Buffer
	must(t, file.WriteJSON(&out))
	var printed struct{ Sheets []printedSheet }
	must(t, json.Unmarshal(out.Bytes(), &printed))
	return printed.Sheets
}

func TestText(t *testing.T) {
	book := excelize.NewFile()
	_, err := book.NewSheet("Old")
	must(t, err)
	must(t, book.SetSheetVisible("Old", false))
	must(t, book.SetSheetRow("Sheet1", "A1", &[]any{"box", nil, "note"}))
	must(t, book.SetSheetRow("Sheet1", "A5", &[]any{"gold", 0.30000000000000004, "a\tb\nc\\n\u202e", true}))
	must(t, book.SetCellValue("Sheet1", "XFD6", "far"))
	must(t, book.MergeCell("Sheet1", "A5", "A7"))
	path := filepath.Join(t.TempDir(), "t.xlsx")
	must(t, book.SaveAs(path))

	file, err := cat.Read(path, ingest.Options{})
	must(t, err)
	var out strings.Builder
	must(t, file.WriteText(&out))
	want := "sheet Sheet1\n  box\t\tnote\n  gold {merged 3x1}\t0.3\t" + `a\tb\nc\\n\u202e` +
		"\tTRUE\n  \t{XFD} far\nsheet Old (hidden)\n"
	if out.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &out, want)
	}
}

func TestEncodingHintsNameTheFlag(t *testing.T) {
	for _, tt := range []struct{ data, encoding, want string }{
		{"a\n\xb3\xa4\xbd\xa3\n", "", "`--encoding gb18030`"},
		{"a\nCaf\xe9\n", "shift_jis", "`--encoding gb18030`"},
		{"a\nCafé\n", "gb18030", "leave out --encoding"},
		{"a\nCafé\nCaf\xe9\n", "", "Type that line's text again"},
	} {
		path := filepath.Join(t.TempDir(), "t.csv")
		testenv.Write(t, path, tt.data)
		_, err := cat.Read(path, ingest.Options{Encoding: tt.encoding})
		if err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%q: got %v, want a mention of %q", tt.data, err, tt.want)
		}
	}
}

func TestEdgeWorkbooks(t *testing.T) {
	folder := testenv.Shared(t, "data", "xlsx-edge")
	var expected map[string]struct {
		Sheet   string
		Cells   map[string]string
		Sheets  []string
		Unsaved []string `json:"uncached_formulas"`
	}
	must(t, json.Unmarshal([]byte(testenv.Read(t, filepath.Join(folder, "expected.json"))), &expected))
	for name, want := range expected {
		t.Run(name, func(t *testing.T) {
			var names []string
			var cells map[string]string
			for _, sheet := range printJSON(t, filepath.Join(folder, name)) {
				names = append(names, sheet.Name)
				if sheet.Name == want.Sheet {
					cells = sheet.Cells
				}
			}
			if want.Sheets != nil && !slices.Equal(names, want.Sheets) {
				t.Errorf("sheets are %q, want %q", names, want.Sheets)
			}
			for address, text := range want.Cells {
				if cells[address] != text {
					t.Errorf("%s is %q, want %q", address, cells[address], text)
				}
			}
			for _, address := range want.Unsaved {
				if cells[address] == "" {
					t.Errorf("the formula in %s is blank", address)
				}
			}
		})
	}
}

func TestRefusedWorkbooks(t *testing.T) {
	for name, cause := range map[string]string{
		"date.xls": "97-2003", "date.xlsb": "Binary", "issues.ods": "OpenDocument", "pass_protected.xlsx": "password",
	} {
		// The cause comes from the content, so the name must not matter.
		content := testenv.Read(t, testenv.Shared(t, "data", "xlsx-edge", "refuse", name))
		for _, alias := range []string{name, "t.xlsx", "t.csv"} {
			path := filepath.Join(t.TempDir(), alias)
			testenv.Write(t, path, content)
			if _, err := cat.Read(path, ingest.Options{}); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%s as %s: got %v, want a mention of %q", name, alias, err, cause)
			}
		}
	}
}

func TestCSVSpectrum(t *testing.T) {
	folder := testenv.Shared(t, "data", "csv-spectrum")
	paths, _ := filepath.Glob(filepath.Join(folder, "csvs", "*.csv"))
	if len(paths) == 0 {
		t.Fatal("no files")
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".csv")
		var records []map[string]string
		must(t, json.Unmarshal([]byte(testenv.Read(t, filepath.Join(folder, "json", name+".json"))), &records))
		cells := printJSON(t, path)[0].Cells
		for i, record := range records {
			for col := 1; col <= len(record); col++ {
				want, named := record[cells[diag.Place{Row: 1, Col: col}.Cell()]]
				address := diag.Place{Row: i + 2, Col: col}.Cell()
				if !named || cells[address] != strings.ReplaceAll(want, "\r\n", "\n") {
					t.Errorf("%s %s is %q, want %q", name, address, cells[address], want)
				}
				delete(cells, address)
			}
		}
		if len(cells) != len(records[0]) {
			t.Errorf("%s has cells besides its header and records: %q", name, cells)
		}
	}
}
