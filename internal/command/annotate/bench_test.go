package annotate_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/command/annotate"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/project"
)

// wideProject has a sheet of ten rows in which every other column is misnamed.
func wideProject(b *testing.B, source string, columns int) string {
	spec := "-- rulesheet.yaml --\nversion: 1\ntables:\n  t:\n    source: " + source + "\n    columns:\n"
	var headers, values []string
	for i := range columns {
		spec += fmt.Sprintf("      stat%d: int\n", i)
		headers, values = append(headers, fmt.Sprint([]string{"stat", "sttat"}[i%2], i)), append(values, "1")
	}
	dir := testenv.Folder(b, spec+"-- t.csv --\n"+strings.Join(headers, ",")+strings.Repeat("\n"+strings.Join(values, ","), 10))
	book := excelize.NewFile()
	testenv.Check(b, book.SetSheetRow("Sheet1", "A1", &headers))
	for row := range 10 {
		testenv.Check(b, book.SetSheetRow("Sheet1", fmt.Sprint("A", row+2), &values))
	}
	testenv.Check(b, book.SaveAs(filepath.Join(dir, "t.xlsx")))
	return dir
}

// BenchmarkColumns checks a sheet and marks it. Ten times the columns should cost at most 12 times as much.
func BenchmarkColumns(b *testing.B) {
	for _, source := range []string{"t.csv", "t.xlsx"} {
		for _, columns := range []int{300, 3000} {
			b.Run(fmt.Sprint(source, "/", columns), func(b *testing.B) {
				dir := wideProject(b, source, columns)
				b.ReportAllocs()
				for b.Loop() {
					p, err := project.Load(dir, project.Options{})
					testenv.Check(b, err)
					summary, err := annotate.Write(filepath.Join(dir, "out"), p)
					if err != nil || !strings.HasPrefix(summary, "Marked") || len(p.Diagnostics) < columns/2 {
						b.Fatal(err, summary, p.Diagnostics[0])
					}
				}
			})
		}
	}
}
