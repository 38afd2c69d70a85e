package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/project"
)

// BenchmarkNestedPools checks 10,000 pools of six rows, nested five deep, beside the same rows with no pool declared.
func BenchmarkNestedPools(b *testing.B) {
	const depth, width = 5, 2000
	var sheet strings.Builder
	sheet.WriteString("box,item,weight,count\n")
	for pool := range depth * width {
		for i, weight := range []int{500, 1500, 1000, 2500, 3000, 1500} {
			item := fmt.Sprint("item_", (pool*31+i*977)%5000)
			if level := pool / width; i < 3 && level < depth-1 {
				item = fmt.Sprint("box_", (level+1)*width+(pool*7+i*601)%width)
			}
			fmt.Fprintf(&sheet, "box_%d,%s,%d,%d\n", pool, item, weight, 1+i%3)
		}
	}
	for _, c := range []struct{ name, pool string }{
		{"no-pool", ""},
		{"pools", "pool: {group: box, weight: weight, total: 10000, outcome: item, nest: item, count: count}"},
	} {
		dir := testenv.Folder(b, "-- rulesheet.yaml --\nversion: 1\ntables:\n  drops:\n    source: drops.csv\n"+
			"    columns: {box: string, item: string, weight: int, count: int}\n    "+c.pool+"\n-- drops.csv --\n"+sheet.String())
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if p, err := project.Load(dir, project.Options{}); err != nil || len(p.Diagnostics) > 0 {
					b.Fatal(err, p)
				}
			}
		})
	}
}
