package annotate_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/command/annotate"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/project"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

func run(t *testing.T, dir, out string) (string, error) {
	t.Helper()
	p, err := project.Load(dir, project.Options{AllEditions: true})
	must(t, err)
	return annotate.Write(filepath.Join(dir, out), p)
}

func open(t *testing.T, elem ...string) *excelize.File {
	t.Helper()
	book, err := excelize.OpenFile(filepath.Join(elem...))
	must(t, err)
	t.Cleanup(func() { _ = book.Close() })
	return book
}

func noteAt(book *excelize.File, tab, cell string) (text string) {
	comments, _ := book.GetComments(tab)
	for _, comment := range comments {
		if comment.Cell == cell {
			text += comment.Text
			for _, run := range comment.Paragraph {
				text += run.Text
			}
		}
	}
	return text
}

func styleAt(book *excelize.File, tab, cell string) *excelize.Style {
	id, _ := book.GetCellStyle(tab, cell)
	style, _ := book.GetStyle(id)
	return style
}

// colorAt reads the stored fill, as GetStyle gives no colours for a workbook with no theme.
func colorAt(book *excelize.File, tab, cell string) string {
	id, _ := book.GetCellStyle(tab, cell)
	if color := book.Styles.Fills.Fill[*book.Styles.CellXfs.Xf[id].FillID].PatternFill.FgColor; color != nil {
		return strings.TrimPrefix(color.RGB, "FF")
	}
	return ""
}

// designerBook makes a project whose workbook has two bad prices, and much else that must survive.
func designerBook(t *testing.T) string {
	dir := testenv.Folder(t, `
-- rulesheet.yaml --
version: 1
tables:
  items:
    source: design.xlsx#Hero's Items
    columns: {id: int, price: {type: int, minimum: 0}}
`)
	const tab = "Hero's Items"
	book := excelize.NewFile()
	_, err := book.NewSheet(tab)
	money, styleErr := book.NewStyle(&excelize.Style{CustomNumFmt: new(`0" gold"`), Font: &excelize.Font{Italic: true}})
	must(t, err, styleErr,
		book.SetSheetName("Sheet1", "Problems"), book.SetCellStr("Problems", "A1", "Ours"),
		book.SetSheetRow(tab, "A1", &[]string{"id", "price"}),
		book.SetSheetRow(tab, "A2", &[]int{1, -5}), book.SetSheetRow(tab, "A3", &[]int{2, -6}), book.SetCellInt(tab, "A4", 3),
		book.SetCellFormula(tab, "B4", "A4*2"), book.SetCellStyle(tab, "B2", "B2", money),
		book.AddComment(tab, excelize.Comment{Cell: "B2", Author: "Design", Text: "On sale"}),
		book.AddComment(tab, excelize.Comment{Cell: "A1", Author: "Design", Text: "Never reuse"}),
		book.SetDefinedName(&excelize.DefinedName{Name: "Prices", RefersTo: "'Hero''s Items'!$B$2:$B$4", Scope: tab}),
		book.SaveAs(filepath.Join(dir, "design.xlsx")))
	return dir
}

func wantMarkedCopy(t *testing.T, path string) {
	t.Helper()
	const tab = "Hero's Items"
	book := open(t, path)
	if tabs := book.GetSheetList(); !slices.Equal(tabs, []string{"Problems~2", "Problems", tab}) || book.GetActiveSheetIndex() != 0 {
		t.Errorf("the tabs are %q", tabs)
	}
	if _, link, _ := book.GetCellHyperLink("Problems~2", "A4"); !strings.HasSuffix(link, "'Hero''s Items'!B3") {
		t.Errorf("the second link is %q", link)
	}
	for _, want := range [][2]string{{"B2", "On sale"}, {"B2", "error[constraint]"}, {"B3", "-6"}, {"A1", "Never reuse"}} {
		if note := noteAt(book, tab, want[0]); !strings.Contains(note, want[1]) {
			t.Errorf("the note of %s is %q, without %q", want[0], note, want[1])
		}
	}
	if style := styleAt(book, tab, "B2"); colorAt(book, tab, "B2") != "FFB3B8" || !style.Font.Italic ||
		!strings.Contains(*style.CustomNumFmt, "gold") {
		t.Errorf("the bad cell's style is %+v", style)
	}
	formula, _ := book.GetCellFormula(tab, "B4")
	if names := book.GetDefinedName(); formula != "A4*2" || names[0].Scope != tab || colorAt(book, tab, "B4") != "" {
		t.Errorf("the formula is %q, and the names are %+v", formula, names)
	}
}

func TestAWorkbookIsMarkedAndOtherwiseKept(t *testing.T) {
	dir := designerBook(t)
	original, marked := filepath.Join(dir, "design.xlsx"), filepath.Join(dir, "design.problems.xlsx")
	before := testenv.Read(t, original)
	_, err := run(t, dir, ".")
	must(t, err)
	wantMarkedCopy(t, marked)
	if testenv.Read(t, original) != before {
		t.Error("the original has changed")
	}
	t.Run("with LibreOffice", func(t *testing.T) {
		testenv.Resave(t, original, marked)
		wantMarkedCopy(t, marked)
		_, err := run(t, dir, "again")
		must(t, err)
		wantMarkedCopy(t, filepath.Join(dir, "again", "design.problems.xlsx"))
	})
}

const textProject = `
-- rulesheet.yaml --
version: 1
tables:
  items:
    source: ["sheets/*.csv", "sheets/*.xlsx"]
    key: id
    columns: {id: string, price: int}
    assert: [{that: price != 13}]
-- sheets/items.csv --
id,price
007,=cmd|' /C calc'!A0

007,1
x,13
`

func TestATextFileBecomesAWorkbookOfText(t *testing.T) {
	dir := testenv.Folder(t, textProject)
	summary, err := run(t, dir, "out")
	must(t, err)
	book := open(t, dir, "out", "items.problems.xlsx")
	rows, _ := book.GetRows("items")
	if formula, _ := book.GetCellFormula("items", "B2"); formula != "" ||
		!slices.Equal(rows[1], []string{"007", "=cmd|' /C calc'!A0"}) {
		t.Errorf("the rows are %q", rows)
	}
	for cell, want := range map[string]string{"B2": "FFB3B8", "A4": "FFB3B8", "A2": "DDE8FA", "A5": "FFB3B8", "B5": "FFB3B8"} {
		if got := colorAt(book, "items", cell); got != want {
			t.Errorf("%s is coloured %v", cell, got)
		}
	}
	if !strings.Contains(noteAt(book, "items", "A5"), "error[assert]") ||
		!strings.Contains(summary, "sheets/*.xlsx has no marked copy") {
		t.Errorf("the row's note is %q, and the summary\n%s", noteAt(book, "items", "A5"), summary)
	}
}

func TestOnlyUntouchedCopiesAreReplacedOrRemoved(t *testing.T) {
	dir := testenv.Folder(t, textProject)
	names := func() string {
		_, err := run(t, dir, "out")
		found, globErr := filepath.Glob(filepath.Join(dir, "out", "*"))
		must(t, err, globErr)
		return strings.ReplaceAll(strings.Join(found, " "), filepath.Join(dir, "out")+string(filepath.Separator), "")
	}
	if first, second := names(), names(); first != "items.problems.xlsx" || second != first {
		t.Errorf("two runs left %q, then %q", first, second)
	}
	book := open(t, dir, "out", "items.problems.xlsx")
	must(t, book.SetCellStr("items", "B2", "my work"), book.Save())
	if got := names(); got != "items.problems-2.xlsx items.problems.xlsx" {
		t.Errorf("beside an edited copy there are %q", got)
	}
	testenv.Write(t, filepath.Join(dir, "sheets", "items.csv"), "id,price\na,1\n")
	if got := names(); got != "items.problems.xlsx" {
		t.Errorf("after the fix there are %q", got)
	}
	if value, _ := open(t, dir, "out", "items.problems.xlsx").GetCellValue("items", "B2"); value != "my work" {
		t.Errorf("the edited copy has %q", value)
	}
}

func TestACopyNeverJoinsAGlob(t *testing.T) {
	dir := testenv.Folder(t, textProject)
	_, err := run(t, dir, "sheets")
	entries, _ := os.ReadDir(filepath.Join(dir, "sheets"))
	if err == nil || !strings.Contains(err.Error(), "sheets/*.xlsx") || len(entries) != 1 {
		t.Errorf("got %v, and %d files", err, len(entries))
	}
}

func TestEveryPublicCaseThatCanBeReadIsCopied(t *testing.T) {
	for _, file := range testenv.Cases(t) {
		p, err := project.Load(file, project.Options{AllEditions: true})
		if err != nil {
			continue
		}
		summary, err := annotate.Write(t.TempDir(), p)
		if err != nil || strings.Count(summary, "has no marked copy") != strings.Count(summary, "none of it could be read") {
			t.Errorf("%s: %v\n%s", file, err, summary)
		}
	}
}
