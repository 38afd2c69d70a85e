package project_test

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/internal/testkit/workload"
	"github.com/rulesheet/rulesheet/schema/project"
)

var large = workload.Workload{Tables: 1, Rows: 100_000}

func laidOut(b *testing.B, w workload.Workload) string {
	dir := b.TempDir()
	if err := w.WriteProject(dir); err != nil {
		b.Fatal(err)
	}
	return dir
}

func benchmarkCheck(b *testing.B, dir string) {
	b.ReportAllocs()
	for b.Loop() {
		p, err := project.Load(dir, project.Options{AllEditions: true})
		if err != nil || len(p.Diagnostics) > 0 {
			b.Fatal(err, p)
		}
	}
}

func BenchmarkCheck(b *testing.B) {
	b.Run("csv", func(b *testing.B) { benchmarkCheck(b, laidOut(b, large)) })
	b.Run("200 csvs", func(b *testing.B) { benchmarkCheck(b, laidOut(b, workload.Workload{Tables: 200, Rows: 500})) })
	b.Run("baseline: read by encoding-csv", func(b *testing.B) {
		path := filepath.Join(laidOut(b, large), large.ItemsFile())
		for b.Loop() {
			file, _ := os.Open(path)
			records := csv.NewReader(file)
			for range large.Rows + 1 {
				if _, err := records.Read(); err != nil {
					b.Fatal(err)
				}
			}
			file.Close()
		}
	})
}

// BenchmarkEditions checks the plain build with one edition, and with ten, each of which patches a few cells.
func BenchmarkEditions(b *testing.B) {
	for _, count := range []int{1, 10} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			dir := laidOut(b, large)
			file := filepath.Join(dir, project.FileName)
			text := testenv.Read(b, file) + "editions:\n"
			for n := range count {
				text += fmt.Sprintf("  region%d: {patch: {Items0: patch%d.csv}}\n", n, n)
				patch := fmt.Sprintf("id,price,category\n%d,5,\n%d,6,7\n", 2000+n, 3000+n)
				testenv.Write(b, filepath.Join(dir, fmt.Sprintf("patch%d.csv", n)), patch)
			}
			testenv.Write(b, file, text)
			benchmarkCheck(b, dir)
		})
	}
}
