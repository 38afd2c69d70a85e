package check_test

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
)

const cleanProject = `-- rulesheet.yaml --
version: 1
claims: claims.csv
tables:
  items: {source: items.csv, key: id, columns: {id: string}}
  boxes: {source: boxes.csv, key: id, columns: {id: string}}
  drops:
    source: drops.csv
    columns: {box: ref<boxes>, item: "ref<items|boxes>", weight: int}
    pool: {group: box, weight: weight, total: 100, outcome: item, nest: item}
  levels:
    source: levels.csv
    columns: {level: int, xp: int}
    ladder: {step: level, threshold: xp, growing: true}
  ranks:
    source: ranks.csv
    columns: {low: int, high: int}
    bands: {from: low, to: high, covers: [0, 399]}
  shop: {source: shop.csv, columns: {item: {type: ref<items>, wonFrom: {table: drops, group: chest}}}}
-- items.csv --
id
gold
ruby
opal
dust
-- boxes.csv --
id
chest
gems
-- drops.csv --
box,item,weight
chest,gold,60
chest,gems,30
chest,gold,10
gems,ruby,25
gems,opal,75
-- levels.csv --
level,xp
1,100
2,200
3,400
4,700
5,1100
6,1600
-- ranks.csv --
low,high
0,99
100,199
200,299
300,399
-- shop.csv --
item
gold
opal
-- claims.csv --
table,group,outcome,chance
drops,chest,ruby,7.5%
`

// mutant changes one cell of the clean project at a time.
type mutant struct {
	t   *testing.T
	dir string
}

// want demands exactly these errors, as "code cell" in the changed file or "code file!cell" in another.
func (m mutant) want(file string, row, col int, value any, want ...string) {
	m.t.Helper()
	path := filepath.Join(m.dir, file)
	clean := testenv.Read(m.t, path)
	defer testenv.Write(m.t, path, clean)
	lines := strings.Split(clean, "\n")
	cells := strings.Split(lines[row-1], ",")
	cells[col-1] = fmt.Sprint(value)
	lines[row-1] = strings.Join(cells, ",")
	testenv.Write(m.t, path, strings.Join(lines, "\n"))

	p, err := project.Load(m.dir, project.Options{})
	if err != nil {
		m.t.Fatal(err)
	}
	var got []string
	for _, d := range p.Diagnostics {
		if d.Severity == diag.Error {
			got = append(got, strings.Replace(fmt.Sprintf("%s %s!%s", d.Code, d.File, d.Cell()), file+"!", "", 1))
		}
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		m.t.Errorf("with %v in %s!%s%d: got %v, want %v", value, file, diag.ColumnName(col), row, got, want)
	}
}

func at(code string, col, row int) string {
	return code + " " + diag.ColumnName(col) + strconv.Itoa(row)
}

func TestChangedWeightsAndRefs(t *testing.T) {
	m := mutant{t, testenv.Folder(t, cleanProject)}
	for i, weight := range []int{60, 30, 10, 25, 75} {
		row, first := i+2, map[bool]int{true: 2, false: 5}[i < 3]
		m.want("drops.csv", row, 3, weight)
		for _, changed := range []int{weight + 1, weight - 1, weight * 10, 0} {
			m.want("drops.csv", row, 3, changed, at("pool-total", 3, first))
		}
		m.want("drops.csv", row, 3, -weight, at("pool-weight", 3, row))
		m.want("drops.csv", row, 3, "1O", at("type", 3, row))
		m.want("drops.csv", row, 3, "", at("required", 3, row))
		m.want("drops.csv", row, 1, "nowhere", at("ref", 1, row))
		m.want("drops.csv", row, 2, "nothing", at("ref", 2, row))
	}
	m.want("drops.csv", 3, 2, "chest", "pool-cycle B3")
	m.want("drops.csv", 6, 2, "chest", "pool-cycle B3")
	m.want("drops.csv", 6, 2, "gems", "pool-cycle B6")
	m.want("drops.csv", 4, 2, "dust")
	m.want("drops.csv", 4, 2, "ruby", "claim claims.csv!D2")
	m.want("drops.csv", 5, 2, "dust", "claim claims.csv!C2")
	m.want("drops.csv", 6, 2, "dust", "unobtainable shop.csv!A3")
	m.want("shop.csv", 2, 1, "dust", "unobtainable A2")
	m.want("shop.csv", 2, 1, "nothing", "ref A2")
}

func TestChangedThresholds(t *testing.T) {
	m := mutant{t, testenv.Folder(t, cleanProject)}
	clean := []int{100, 200, 400, 700, 1100, 1600}
	for i := range clean {
		for value := -50; value <= 2500; value += 50 {
			xp := append([]int(nil), clean...)
			xp[i] = value
			m.want("levels.csv", i+2, 2, value, firstBreak(xp)...)
		}
		m.want("levels.csv", i+2, 2, "x", at("type", 2, i+2))
		m.want("levels.csv", i+2, 1, "x", at("type", 1, i+2))
		if i > 0 {
			m.want("levels.csv", i+2, 1, i, at("ladder-step", 1, i+2))
		}
	}
}

// firstBreak returns the error at the first threshold that fails to rise, or else to grow.
func firstBreak(xp []int) []string {
	for i := 1; i < len(xp); i++ {
		if xp[i] <= xp[i-1] || i > 1 && xp[i]-xp[i-1] < xp[i-1]-xp[i-2] {
			return []string{at("ladder-order", 2, i+2)}
		}
	}
	return nil
}

func TestChangedBands(t *testing.T) {
	m := mutant{t, testenv.Folder(t, cleanProject)}
	for row := 2; row <= 5; row++ {
		low, high := 100*(row-2), 100*(row-1)-1
		m.want("ranks.csv", row, 1, low+1, at("bands-gap", 1, row))
		m.want("ranks.csv", row, 1, high+1, at("bands-order", 2, row))
		m.want("ranks.csv", row, 2, low-1, at("bands-order", 2, row))
		m.want("ranks.csv", row, 1, "x", at("type", 1, row))
		m.want("ranks.csv", row, 2, "x", at("type", 2, row))
		if row > 2 {
			m.want("ranks.csv", row, 1, low-1, at("bands-overlap", 1, row))
		}
		if row < 5 {
			m.want("ranks.csv", row, 2, high-1, at("bands-gap", 1, row+1))
			m.want("ranks.csv", row, 2, high+1, at("bands-overlap", 1, row+1))
			m.want("ranks.csv", row, 2, high*10, at("bands-overlap", 1, row+1))
		}
	}
	m.want("ranks.csv", 5, 2, 398, "bands-gap B5")
}
