package diff_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rulesheet/rulesheet/internal/command/diff"
	"github.com/rulesheet/rulesheet/internal/print/diffprint"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/project"
)

const benchProject = `
-- rulesheet.yaml --
version: 1
enums: {rarity: [common, rare, epic]}
tables:
  items:
    source: items.csv
    key: id
    columns: {id: int, name: string, rarity: rarity, price: {type: int, minimum: 0}, attack: int, defence: int,
      weight: float, tradable: bool, skills: list<int>, upgrade: ref<items>, icon: string, level: int}
  drops:
    source: drops.csv
    columns: {box: int, item: ref<items>, w: int}
    pool: {group: box, weight: w, outcome: item}
`

// BenchmarkDiff compares the working tree with a commit: 100,000 items of 12 columns, and 2,000 pools of 10.
// Its "checks" metric is its time over that of checking the working tree.
func BenchmarkDiff(b *testing.B) {
	var items, drops []string
	for i := range 100_000 {
		items = append(items, fmt.Sprintf("%d,Item %[1]d,%s,%d,%d,%d,%d.5,yes,1|2|%d,%d,icon_%[1]d,%[9]d",
			i, []string{"common", "rare", "epic"}[i%3], i*7%5000, i%300, i%200, i%40, i%90, i/2, i%60))
	}
	for i := range 20_000 {
		drops = append(drops, fmt.Sprintf("%d,%d,%d", i/10, i, 1+i%17))
	}
	dir := testenv.Folder(b, benchProject)
	save := func(items, drops []string) {
		const header = "id,name,rarity,price,attack,defence,weight,tradable,skills,upgrade,icon,level\n"
		testenv.Write(b, filepath.Join(dir, "items.csv"), header+strings.Join(items, "\n"))
		testenv.Write(b, filepath.Join(dir, "drops.csv"), "box,item,w\n"+strings.Join(drops, "\n"))
	}
	save(items, drops)
	for _, args := range []string{"init -q", "add .", "-c user.name=test -c user.email=test@example.com commit -qm first"} {
		git := exec.Command(testenv.Program(b, "git"), append([]string{"-C", dir}, strings.Fields(args)...)...)
		if out, err := git.CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, out)
		}
	}
	for i := 0; i < len(drops); i += 1000 {
		drops[i] += "0"
		items[i*5] += "1"
	}
	edited := slices.Insert(slices.Clone(items), 30_000, "100000,New,rare,1,1,1,1,no,,0,new,1")
	shuffled := slices.Clone(edited)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })

	save(edited, drops)
	b.Run("edited", func(b *testing.B) { againstCheck(b, dir) })
	save(shuffled, drops)
	b.Run("shuffled", func(b *testing.B) { againstCheck(b, dir) })
}

func againstCheck(b *testing.B, dir string) {
	var checking time.Duration
	for b.Loop() {
		b.StopTimer()
		start := time.Now()
		if err := project.Check(dir); err != nil {
			b.Fatal(err)
		}
		checking += time.Since(start)
		b.StartTimer()

		result, err := diff.Run(diff.Request{Old: "HEAD", Project: dir})
		if err != nil || len(result.Changes[0].Tables[0].Rows) != 21 || len(result.Changes[0].Odds) != 200 {
			b.Fatal("wrong result", err)
		}
		if err := diffprint.Print(io.Discard, "markdown", result.Changes); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(checking), "checks")
}
