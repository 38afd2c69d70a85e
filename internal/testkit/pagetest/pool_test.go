package pagetest_test

import (
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

func TestRollsWorthAndUnknownSources(t *testing.T) {
	page, _ := openReport(t, testenv.Folder(t, `
-- rulesheet.yaml --
version: 1
tables:
  drops:
    source: drops.csv
    columns: {box: string, rolls: int, item: string, weight: int, sells: int}
    pool: {group: box, weight: weight, outcome: item, rolls: rolls, distinct: true, negativeRolls: sequence, worth: sells}
-- drops.csv --
box,rolls,item,weight,sells
stall,2,bread,5,56
stall,2,rope,3,0
stall,2,lamp,2,0
boss,-3,sword,2,10
boss,-3,rune,2,1
broken,1,bread,lots,56
`), "")
	page.visit(address("table", "drops", "tab", "pool", "group", "stall"))
	page.awaitText(".picked", "never the same one twice")
	page.awaitText(".picked", "83.93%")
	page.awaitText(".worth", "47")
	page.visit(address("table", "drops", "tab", "pool", "group", "boss"))
	page.awaitText(".picked", "They are taken in order.")
	page.awaitText(".picked", "2 times")
	page.awaitText(".worth", "21")
	page.visit(address("view", "sources"))
	page.awaitText(".picked", "2 sources")
	page.awaitText(".picked tbody tr:last-child", "Its odds depend on a cell with an error.")
}
