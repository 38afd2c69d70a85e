// Package workload makes the tables that benchmarks run on, laid out for rulesheet or for a peer.
package workload

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
)

// Workload is some tables of items, all alike, that refer to one small table of categories.
type Workload struct {
	Tables, Rows int
	// XLSX puts each table in a workbook, where otherwise it is a CSV file.
	XLSX bool
}

// namePrefix starts each item's name and no other cell, so that rows can be found in any output.
const namePrefix = "Item #"

const categories = 200

var (
	header   = strings.Fields("id name about rarity level price attack stack rate tradable skills category")
	rarities = []string{"common", "rare", "epic", "legendary"}
	nouns    = []string{"sword", "shield", "potion", "ring", "cloak", "lantern", "arrow", "scroll"}
)

// tableName returns the name of the nth table of items.
func tableName(n int) string { return "Items" + strconv.Itoa(n) }

// items returns the same rows on every run.
func (w Workload) items(table int) (rows [][]string) {
	random := rand.New(rand.NewPCG(uint64(table), 1))
	number := func(low, high int) string { return strconv.Itoa(low + random.IntN(high-low+1)) }
	for row := range w.Rows {
		id := strconv.Itoa(1000 + table*w.Rows + row)
		skills := make([]string, 2+random.IntN(3))
		for i := range skills {
			skills[i] = number(1, 999)
		}
		about := fmt.Sprintf("A %s of tier %s", nouns[random.IntN(len(nouns))], number(1, 50))
		rows = append(rows, []string{
			id, namePrefix + id, about, rarities[random.IntN(len(rarities))],
			number(1, 100), number(0, 99_999), number(0, 5000), number(1, 999),
			"0." + number(1001, 9999), strconv.FormatBool(random.IntN(2) == 0), strings.Join(skills, "|"), number(1, categories),
		})
	}
	return rows
}

func categoryRows() (rows [][]string) {
	for id := 1; id <= categories; id++ {
		rows = append(rows, []string{strconv.Itoa(id), "Category " + strconv.Itoa(id)})
	}
	return rows
}
