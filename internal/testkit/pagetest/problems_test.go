package pagetest_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

// flooded has 400 bad cells in the last column of a wide table, and a small table with two kinds of problem.
func flooded(tb testing.TB) string {
	var rows strings.Builder
	long := strings.Repeat("wide ", 12)
	for id := range 400 {
		fmt.Fprintf(&rows, "%d,%s,%s,%s,%s,lots%d\n", id, long, long, long, long, id)
	}
	return testenv.Folder(tb, `
-- rulesheet.yaml --
version: 1
tables:
  items: {source: items.csv, key: id, columns: {id: int, a: string, b: string, c: string, d: string, price: int}}
  shop: {source: shop.csv, key: id, columns: {id: int, item: ref<items>, stock: int}}
-- shop.csv --
id,item,stock
1,900,5
2,1,many
3,901,5
4,902,plenty
-- items.csv --
id,a,b,c,d,price
`+rows.String())
}

func TestFindingProblems(t *testing.T) {
	page, _ := openReport(t, flooded(t), "")
	page.atBothWidths(func() {
		page.visit(address("table", "items", "row", "399", "column", "5"))
		page.awaitSeen("#row-399 [role=gridcell].error")
		page.awaitText(".drawer .callout.error", `"lots399"`)
		page.click(".drawer .callout.error")
		page.awaitText("main .note", "100 more")
		page.awaitText(".position", "1 of 300")
		if drawn := page.count(".option"); drawn == 300 {
			t.Error("a long list is drawn whole")
		}
		page.eval(first("#problem-list") + ".focus()")
		page.press(kb.End)
		page.awaitText(".message", "lots299")
		page.awaitSeen("#problem-299 strong")

		page.awaitSeen("#problem-table")
		page.pick("#problem-table", "shop")
		page.awaitText("h1", "5 errors")
		page.search("plenty")
		page.awaitText(".position", "1 of 1")
		page.click("#kind-ref")
		page.awaitText(".picked", "Nothing matches")
		if query := page.eval("search.value"); query != "plenty" || page.routed("in") != "shop" {
			t.Errorf("a chip led to %s", page.eval("location.hash"))
		}

		page.visit(address("view", "problems", "q", "lots250"))
		page.click(".detail footer a")
		page.awaitSeen("#row-250 .sought.error")
		page.awaitSeen(".drawer h2")
	})
}

func TestASaveKeepsTheChosenProblem(t *testing.T) {
	atBothWidths(t, func(t *testing.T, width int) {
		dir := flooded(t)
		shop := filepath.Join(dir, "shop.csv")
		page := openLive(t, dir).resize(width)
		page.visit(address("view", "problems", "in", "shop"))
		page.click("#problem-2")
		page.awaitText(".message", "901")
		for _, c := range []struct{ old, replacement, position, message string }{
			{"1,900,5\n", "", "2 of 4", "901"},
			{"2,1,many\n3,901", "7,7,x\n8,8,y\n2,1,many\n3,911", "4 of 6", "911"},
			{"3,911", "3,3", "4 of 5", "902"},
		} {
			saveAsExcel(t, shop, edited(t, shop, c.old, c.replacement))
			page.awaitText(".position", c.position)
			page.awaitText(".message", c.message)
		}
		page.awaitSeen(".gone")
	})
}

func TestAHintSaysWhichFileEachCellIsIn(t *testing.T) {
	page, _ := openReport(t, testenv.Folder(t, `
-- rulesheet.yaml --
version: 1
tables:
  drops: {source: [a.csv, b.csv], columns: {item: string, weight: int}, pool: {weight: weight, outcome: item, total: 10}}
-- a.csv --
item,weight
coin,3
-- b.csv --
item,weight
ore,4
gem,2
`), "")
	page.atBothWidths(func() {
		page.visit(address("view", "problems"))
		page.awaitText(".hint", "Add 1 to B2 in a.csv, B2 in b.csv or B3 in b.csv,")
		page.awaitSeen(".hint p")
	})
}
