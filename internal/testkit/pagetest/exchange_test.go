package pagetest_test

import (
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

func TestALoopIsDrawnAndABoxShowsItsWorth(t *testing.T) {
	page, _ := openReport(t, testenv.Folder(t, `-- rulesheet.yaml --
version: 1
tables:
  items:
    source: items.csv
    key: id
    columns: {id: string, sell: "int?"}
    exchange: {pay: {thing: id}, get: {thing: items/gold, count: sell}}
  drops:
    source: drops.csv
    columns: {box: string, item: ref<items>, w: int, value: int}
    pool: {group: box, weight: w, outcome: item, worth: value}
  shop:
    source: shop.csv
    columns: {box: ref<drops.box>, price: int}
    exchange: {pay: {thing: items/gold, count: price}, get: {thing: box}}
-- items.csv --
id,sell
gold,
gem,30
<b>rag,4
-- drops.csv --
box,item,w,value
crate,gem,1,50
crate,<b>rag,1,1
-- shop.csv --
box,price
crate,16
`), "")
	page.visit(address("table", "shop"))
	page.awaitText(".card h2", "A loop that gains 2 gold")
	page.awaitText(".chart .block", "− 32 gold")
	if steps, arrows := page.count(".chart .block"), page.count(".chart .arrow"); steps != 3 || arrows != 3 ||
		page.count("main b") > 0 {
		t.Errorf("%d steps and %d arrows are drawn", steps, arrows)
	}
	for _, figure := range []string{"16 gold", "25.5", "17 gold", "106.3%"} {
		page.awaitText(".card:last-child tbody", figure)
	}
}
