package pagetest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

func TestARowHasTheSourcesThatWonFromTakesByName(t *testing.T) {
	page := openLive(t, testenv.Folder(t, `
-- rulesheet.yaml --
version: 1
tables:
  items: {source: items.csv, key: id, columns: {id: {type: string, wonFrom: drops}, name: string}}
  drops: {source: drops.csv, columns: {box: string, item: string, weight: int}, pool: {group: box, weight: weight, outcome: item}}
-- items.csv --
id,name
ruby,Ruby
-- drops.csv --
box,item,weight
crate,ruby,1
crate,dust,3
`))
	page.atBothWidths(func() {
		page.visit(address("table", "items", "row", "0"))
		page.shows(".drawer .sources li", "cratedrops25%")
		page.click(`.drawer a[href*="view=sources"]`)
		page.awaitText(".crumbs", "Ruby")
	})
}

func TestWhereFromListsAllOrSaysWhatItCannot(t *testing.T) {
	// The drops have more lines of odds than the page holds.
	var items, drops strings.Builder
	for id := range 250 {
		fmt.Fprintf(&items, "%d,Item %d\n", id, id)
		fmt.Fprintf(&drops, "world,%d,,1\n", id)
	}
	for id := range 900 {
		fmt.Fprintf(&drops, "monster%d,,world,1\nmonster%[1]d,,,9\n", id)
	}
	page, _ := openReport(t, testenv.Folder(t, `
-- rulesheet.yaml --
version: 1
tables:
  items: {source: items.csv, key: id, columns: {id: int, name: string}}
  weapons: {source: weapons.csv, key: item, columns: {item: ref<items>}}
  drops:
    source: drops.csv
    columns: {box: string, item: ref<items>?, sub: string?, weight: int}
    pool: {group: box, weight: weight, outcome: item, nest: sub}
  shop:
    source: shop.csv
    columns: {box: string, item: ref<items>, weight: int}
    pool: {group: box, weight: weight, outcome: item}
-- weapons.csv --
item
1
-- shop.csv --
box,item,weight
stall,1,1
stall,2,1
torn,1,1
torn,two,1
-- items.csv --
id,name
`+items.String()+`-- drops.csv --
box,item,sub,weight
`+drops.String()), "")
	page.atBothWidths(func() {
		// A weapon is the item that its key refers to.
		page.visit(address("table", "weapons", "row", "0"))
		page.click(`.drawer a[href*="view=sources"]`)
		page.awaitText(".picked .card h2", "903 sources")
		page.shows(".picked tbody tr:nth-child(-n+3) strong", "50%|0.4%|0.04%")
		page.shows(".picked .callout", "Some prizes or rows of shop cannot be read, so there may be more sources.|"+
			"There are errors in shop. These figures may change when they are fixed.")
		page.eval(`(more => { while (!more.hidden) more.click(); })(` + first(".picked .more") + `)`)
		page.shows(".picked tbody tr:last-child td", "tornshop|Its odds depend on a cell with an error.|–||–")
		page.staysInside()
		page.visit(address("table", "shop", "group", "torn"))
		page.awaitText(".picked", "Its odds depend on a cell with an error.")
	})
}
