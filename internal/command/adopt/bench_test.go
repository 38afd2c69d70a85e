package adopt_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/command/adopt"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/project"
)

// studio writes tables of 1,000 rows, each with a ref to the one before it.
func studio(b *testing.B, tables int) string {
	dir := b.TempDir()
	name := func(n int) string {
		return "kind" + string([]byte{'a' + byte(n/676), 'a' + byte(n/26%26), 'a' + byte(n%26)}) + "o"
	}
	for n := range tables {
		var text strings.Builder
		fmt.Fprintf(&text, "id,name,rarity,price,speed,is_rare,%s_id,slots\n", name((n+tables-1)%tables))
		for row := 1; row <= 1000; row++ {
			fmt.Fprintf(&text, "%d,Thing %d of %d,%s,%d,%d.5,%d,%d,%d|%d\n",
				row, row, n, []string{"common", "rare", "epic"}[row%3], row*7%500, row%40, row%2, row*13%1000+1, row%9, row%7)
		}
		testenv.Write(b, filepath.Join(dir, name(n)+".csv"), text.String())
	}
	return dir
}

// BenchmarkInit stands beside a check of the project that it writes.
func BenchmarkInit(b *testing.B) {
	for _, tables := range []int{100, 1000} {
		dir := studio(b, tables)
		b.Run(fmt.Sprint("init/", tables), func(b *testing.B) {
			for b.Loop() {
				_ = os.Remove(filepath.Join(dir, project.FileName))
				if result, err := adopt.Init(nil, adopt.Options{Project: dir}); err != nil || result.Refs != tables || result.Errors > 0 {
					b.Fatal(result, err)
				}
			}
		})
		b.Run(fmt.Sprint("check/", tables), func(b *testing.B) {
			for b.Loop() {
				if err := project.Check(dir); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
