package template_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/internal/workbook"
	"github.com/rulesheet/rulesheet/internal/command/template"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/project"
)

func open(t *testing.T, dir string, opts template.Options) *excelize.File {
	t.Helper()
	opts.Out = filepath.Join(t.TempDir(), "book.xlsx")
	if _, err := template.Write(load(t, dir, project.Options{}), opts); err != nil {
		t.Fatal(err)
	}
	book, err := excelize.OpenFile(opts.Out)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = book.Close() })
	return book
}

// ruleAt describes the validation that starts at a cell.
func ruleAt(book *excelize.File, tab, cell string) string {
	rules, _ := book.GetDataValidations(tab)
	for _, rule := range rules {
		if first, _, _ := strings.Cut(rule.Sqref, ":"); first == cell {
			return strings.TrimSpace(rule.Type + " " + rule.Formula1 + " " + rule.Formula2)
		}
	}
	return ""
}

const constantsTab = "a_table_with_a_name_far_past_th"

func TestDropdownsAndRanges(t *testing.T) {
	book := open(t, awkward(t), template.Options{})
	for _, c := range []struct{ tab, cell, want string }{
		{"items", "B2", "textLength 0 40"},
		{"items", "C2", `list "weapon,armor,gold,武器"`},
		{"items", "D2", "whole 0 9999"},
		{"items", "E2", "list 'items'!$A$2:$A$1048576"},
		{"items", "F2", `list "TRUE,FALSE"`},
		{"items", "J2", `list "test"`},
		{"numbers", "G2", "decimal 0 10000"},
		{"texts", "C2", "list 'Lists'!$A$1:$A$3"},
		{"compounds", "K4", `list IF($J4&""="weapon",'items'!$A$2:$A$1048576,IF($J4&""="armor",'items'!$A$2:$A$1048576))`},
		{constantsTab, "B2", "whole 1 999999999999999"},
	} {
		if got := ruleAt(book, c.tab, c.cell); got != c.want {
			t.Errorf("%s!%s has %q, want %q", c.tab, c.cell, got, c.want)
		}
	}
}

func TestARefToAnotherWorkbookListsItsValues(t *testing.T) {
	book := open(t, awkward(t), template.Options{Tables: []string{"history"}})
	values, _ := book.GetCols("Lists")
	visible, _ := book.GetSheetVisible("Lists")
	if rule := ruleAt(book, "history~2", "A2"); rule != "list 'Lists'!$A$1:$A$3" || visible ||
		!slices.Equal(values[0], []string{"1", "9007199254740993", "3"}) {
		t.Errorf("the rule is %q, over %q; visible: %v", rule, values, visible)
	}
}

func TestTextFormatWhereExcelWouldDoHarm(t *testing.T) {
	book := open(t, awkward(t), template.Options{})
	for cell, want := range map[string]bool{
		"items!A9": true, "items!B9": true, "items!D9": false, "items!E9": true, "numbers!A9": true, "numbers!C9": false,
		"numbers!F9": true, "numbers!H9": true, "compounds!B9": true, "compounds!G9": true,
		constantsTab + "!B2": false, constantsTab + "!B3": true,
	} {
		tab, address, _ := strings.Cut(cell, "!")
		id, _ := book.GetCellStyle(tab, address)
		if style, _ := book.GetStyle(id); (style.NumFmt == workbook.TextFormat) != want {
			t.Errorf("%s has the format %d", cell, style.NumFmt)
		}
	}
}

func TestHeadersAreFrozenAndExplained(t *testing.T) {
	book := open(t, awkward(t), template.Options{})
	if panes, _ := book.GetPanes("compounds"); !panes.Freeze || panes.YSplit != 2 {
		t.Errorf("the panes are %+v", panes)
	}
	notes := map[string]string{}
	comments, _ := book.GetComments("items")
	for _, comment := range comments {
		notes[comment.Cell] = comment.Paragraph[0].Text
	}
	for _, want := range [][2]string{
		{"A1", "Dear things are sold."}, {"B1", "Shown in the shop."}, {"B1", "At most 40 characters."},
		{"C1", "weapon: Held in the hand."}, {"D1", "A blank means 5."}, {"E1", "0 means nothing."},
	} {
		if !strings.Contains(notes[want[0]], want[1]) {
			t.Errorf("the note of %s lacks %q:\n%s", want[0], want[1], notes[want[0]])
		}
	}
}

func TestNotesCountInTheSingular(t *testing.T) {
	book := open(t, testenv.Folder(t, `
-- rulesheet.yaml --
version: 1
tables:
  shop:
    source: shop.csv
    columns:
      name: {type: string, minLength: 1, maxLength: 1000}
      tiers: {type: list<int>, minItems: 1, maxItems: 2}
`), template.Options{})
	var notes string
	comments, _ := book.GetComments("shop")
	for _, comment := range comments {
		notes += comment.Paragraph[0].Text
	}
	for _, want := range []string{"At least 1 character.", "At most 1000 characters.", "At least 1 entry.", "At most 2 entries."} {
		if !strings.Contains(notes, want) {
			t.Errorf("the notes lack %q:\n%s", want, notes)
		}
	}
}

func TestNotesAndDefaultsAreKeptAndNothingIsAFormula(t *testing.T) {
	book := open(t, awkward(t), template.Options{WithData: true})
	rows, _ := book.GetRows("items")
	want := []string{"1", "Sword", "武器", "", "9007199254740993", "TRUE", "0", "2", "sword", "", "=1+1"}
	if !slices.Equal(rows[1], want) {
		t.Errorf("the first item is %q", rows[1])
	}
	for _, tab := range book.GetSheetList() {
		rows, _ := book.GetRows(tab)
		for row := range rows {
			for col := range rows[row] {
				if formula, _ := book.GetCellFormula(tab, workbook.Address(col+1, row+1)); formula != "" {
					t.Errorf("%s has the formula %s", tab, formula)
				}
			}
		}
	}
}

func TestAProjectWithNoSheetsYet(t *testing.T) {
	book := open(t, testenv.Folder(t, `
-- rulesheet.yaml --
version: 1
structs:
  cost: {item: int, count: int}
tables:
  shop:
    source: design.xlsx#shop
    columns:
      price: cost
      tiers: {type: list<int>, from: "Tier{n}", maxItems: 2}
`), template.Options{})
	if rows, _ := book.GetRows("shop"); len(rows) != 1 || strings.Join(rows[0], " ") != "price.item price.count Tier1 Tier2" {
		t.Errorf("the tab has %q", rows)
	}
}

func TestLayoutsKeepTheirShapeAndTheirDropdowns(t *testing.T) {
	book := open(t, layouts(t), template.Options{WithData: true})
	for tab, want := range map[string]string{
		"chart":   `attack \ defence,fire,ice,#tags,#note;fire,0.5,2,,burns;ice,1,0.5,test`,
		"classes": "name,,knight,mage;cost,item,1,2;,count,5,6;element,,fire,-",
		"weapons": "damage,damage,damage,on;old,3,8,y",
	} {
		rows, _ := book.GetRows(tab)
		if got := strings.Join(lists.Map(rows, func(row []string) string { return strings.Join(row, ",") }), ";"); got != want {
			t.Errorf("%s has\n%s\nwant\n%s", tab, got, want)
		}
	}
	for _, c := range []struct{ tab, cell, want string }{
		{"classes", "C2", "list 'chests'!$A$2:$A$1048576"},
		{"chests", "B2", "list 'classes'!$C$1:$XFD$1"},
		{"chart", "B1", `list "fire,ice"`},
	} {
		if got := ruleAt(book, c.tab, c.cell); got != c.want {
			t.Errorf("%s!%s has %q, want %q", c.tab, c.cell, got, c.want)
		}
	}
	if panes, _ := book.GetPanes("classes"); panes.XSplit != 2 || panes.YSplit != 0 {
		t.Errorf("the panes of a transposed table are %+v", panes)
	}
}
