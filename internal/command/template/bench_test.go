package template_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/command/template"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/project"
)

// manyColumns writes tables of five rows, whose columns are ints, enums, strings and refs in turn.
func manyColumns(tables, columns int) string {
	kinds := [][2]string{{"int", "12"}, {"element", "ice"}, {"string", "axe"}, {"ref<t0>", "1"}}
	var declared, sheets strings.Builder
	for table := range tables {
		fmt.Fprintf(&declared, "  t%d:\n    source: t%[1]d.csv\n    key: id\n    columns:\n      id: int\n", table)
		fmt.Fprintf(&sheets, "-- t%d.csv --\nid", table)
		var cells strings.Builder
		for column := range columns {
			kind := kinds[column%len(kinds)]
			fmt.Fprintf(&declared, "      c%d: %s\n", column, kind[0])
			fmt.Fprintf(&sheets, ",c%d", column)
			cells.WriteString("," + kind[1])
		}
		for row := range 5 {
			fmt.Fprintf(&sheets, "\n%d%s", row+1, &cells)
		}
		sheets.WriteString("\n")
	}
	return "-- rulesheet.yaml --\nversion: 1\nenums: {element: [fire, ice]}\ntables:\n" + declared.String() + sheets.String()
}

// Each size is beside a tenth of it. The time is that of the whole command: loading, writing and reading back.
func BenchmarkWithData(b *testing.B) {
	for _, size := range [][2]int{{150, 4}, {1500, 4}, {1, 400}, {1, 4000}} {
		b.Run(fmt.Sprintf("tables=%d/columns=%d", size[0], size[1]), func(b *testing.B) {
			dir := testenv.Folder(b, manyColumns(size[0], size[1]))
			b.ReportAllocs()
			for b.Loop() {
				p, err := project.Load(dir, project.Options{AllEditions: true})
				if err == nil {
					_, err = template.Write(p, template.Options{Out: filepath.Join(dir, "out.xlsx"), WithData: true, Force: true})
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
