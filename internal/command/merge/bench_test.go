package merge_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rulesheet/rulesheet/internal/command/merge"
	"github.com/rulesheet/rulesheet/internal/testkit/scripttest"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/project"
)

const benchProject = `
-- rulesheet.yaml --
version: 1
enums: {rarity: [common, rare, epic]}
tables:
  items:
    source: items.xlsx
    key: id
    columns: {id: int, name: string, rarity: rarity, price: {type: int, minimum: 0}, attack: int, defence: int,
      weight: float, tradable: bool, skills: list<int>, upgrade: ref<items>, icon: string, level: int}
`

// BenchmarkMerge merges workbooks of 100,000 rows and 12 columns, in which each side added a row and edited 100.
// Its "checks" metric is its time over that of checking the result.
func BenchmarkMerge(b *testing.B) {
	var rows []string
	for i := range 100_000 {
		rows = append(rows, fmt.Sprintf("%d,Item %[1]d,%s,%d,%d,%d,%d.5,yes,1|2|%d,%d,icon_%[1]d,%[9]d",
			i, []string{"common", "rare", "epic"}[i%3], i*7%5000, i%300, i%200, i%40, i%90, i/2, i%60))
	}
	var books [3]string
	for side := range books {
		own := slices.Clone(rows)
		if side > 0 {
			for i := side; i < len(own); i += 1000 {
				own[i] += "1"
			}
			own = slices.Insert(own, 30_000*side, fmt.Sprint(100_000+side, ",New,rare,1,1,1,1,no,,0,new,1"))
		}
		const header = "id,name,rarity,price,attack,defence,weight,tradable,skills,upgrade,icon,level\n"
		book, err := scripttest.Workbook(tab, header+strings.Join(own, "\n"))
		testenv.Check(b, err)
		books[side] = book
	}
	dir := testenv.Folder(b, benchProject)
	request := merge.Request{Base: filepath.Join(dir, "base"), Ours: filepath.Join(dir, "items.xlsx"),
		Theirs: filepath.Join(dir, "theirs")}
	testenv.Write(b, request.Base, books[0])
	testenv.Write(b, request.Theirs, books[2])
	var checking time.Duration
	for b.Loop() {
		b.StopTimer()
		testenv.Write(b, request.Ours, books[1])
		b.StartTimer()
		if result, err := merge.Run(request); err != nil || len(result.Conflicts) > 0 {
			b.Fatal("wrong result", err)
		}
		b.StopTimer()
		start := time.Now()
		p, err := project.Load(dir, project.Options{})
		checking += time.Since(start)
		if err != nil || p.Errors() > 0 || p.Build.Tables[0].Len() != len(rows)+2 {
			b.Fatal("wrong result", err)
		}
		b.StartTimer()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(checking), "checks")
}
