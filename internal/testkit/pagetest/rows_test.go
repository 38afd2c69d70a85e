package pagetest_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

func TestMovingAboutALongTable(t *testing.T) {
	var rows strings.Builder
	for id := 3; id < 500; id++ {
		fmt.Fprintf(&rows, "%d,,item %d,2,%d\n", id, id, 1+id/499*1234567890123456789)
	}
	page, _ := openReport(t, testenv.Folder(t, `
-- rulesheet.yaml --
version: 1
tables:
  items: {source: items.csv, key: id, columns: {id: int, title: "string?", name: "string?", next: "ref<items>?", price: int}}
-- items.csv --
id,title,name,next,price
1,,,2,1
2,,Gold Key,,1
`+rows.String()), "")
	page.atBothWidths(func() {
		page.visit(address("table", "items"))
		page.awaitText("#row-0 .ref", "Gold Key")
		page.eval(first("#grid") + ".scrollTo(0, 1e6)")
		page.awaitText("#row-498", "1234567890123456790")
		page.awaitSeen("#row-498 > :last-child")

		page.click("#row-490")
		page.awaitText(".drawer h2", "item 491")
		page.eval(first("#grid") + ".scrollTo(0, 4000)")
		page.click("#row-130 .ref")
		page.awaitText(".drawer h2", "Gold Key")
		page.click("#tab-columns")
		page.await(first("#tab-columns[aria-current]"))
		page.eval("history.go(-2)")
		page.awaitText(".drawer h2", "item 491")
		if top := page.eval(first("#grid") + ".scrollTop"); top != "4000" {
			t.Errorf("Back is at %s", top)
		}
	})
}

func TestNotesFollowASave(t *testing.T) {
	dir := testenv.Folder(t, `
-- rulesheet.yaml --
version: 1
tables:
  items: {source: items.csv, key: id, columns: {id: int}}
-- items.csv --
id,#why
1,first
2,second
3,third
`)
	items := filepath.Join(dir, "items.csv")
	page := openLive(t, dir)
	page.visit(address("table", "items"))
	original := testenv.Read(t, items)
	page.atBothWidths(func() {
		saveAsExcel(t, items, edited(t, items, "2,second", "7,\n2,other"))
		page.awaitText("#grid .body", "21first3742other53third")
		page.awaitSeen("#row-2 > :last-child")
		saveAsExcel(t, items, original)
		page.awaitText("#grid .body", "21first32second43third")
	})
}
