package wide2

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/codegen"
	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/codegen/internal/wire"
	"github.com/rulesheet/rulesheet/codegen/table"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/project"
)

const manyTables, rowsEach = 200, 500

// manyItems returns the schema and the snapshot of a project that has this package's table many times over.
func manyItems(b *testing.B) (*table.Schema, []byte) {
	dir, sheet := b.TempDir(), testenv.Read(b, "../../../testdata/wide/items.csv")
	for i := range rowsEach {
		sheet += fmt.Sprintf("%d,Item %[1]d,A thing of some worth,rare,%d,%d,9,9,2.25,true,1|20|300,1000\n", 1000+i, i%100, i*7)
	}
	text, items, _ := strings.Cut(testenv.Read(b, "../../../testdata/wide/rulesheet.yaml"), "  items:\n")
	for i := range manyTables {
		name := fmt.Sprint("items", i)
		text += "  " + name + ":\n" + strings.NewReplacer("<items>", "<"+name+">", "row: Item", "").Replace(items)
	}
	testenv.Write(b, filepath.Join(dir, "items.csv"), sheet)
	testenv.Write(b, filepath.Join(dir, "rulesheet.yaml"), text+"snapshot: 2\n")
	p, err := project.Load(dir, project.Options{})
	testenv.Check(b, err)
	description, err := wire.Schema(ir.New(p.Build))
	testenv.Check(b, err)
	data, err := codegen.Snapshot(p.Build)
	testenv.Check(b, err)
	return table.NewSchema(string(description)), data
}

// BenchmarkLazy makes the calls that Load and LoadLazy would in a package of that many tables, which is slow to compile.
func BenchmarkLazy(b *testing.B) {
	many, data := manyItems(b)
	b.Run("one row", func(b *testing.B) {
		for b.Loop() {
			lazy, err := many.Open(data)
			testenv.Check(b, err)
			items, err := table.Decode(lazy, manyTables/2, (*ItemsTable).read, (*ItemsTable).link)
			testenv.Check(b, err)
			items.MustGet(1001)
		}
	})
	b.Run("all", func(b *testing.B) {
		for b.Loop() {
			d, err := many.NewDecoder(bytes.NewReader(data))
			testenv.Check(b, err)
			all := make([]Tables, manyTables)
			for i := range all {
				t := &all[i]
				t.Items.read(d.Table(i))
				testenv.Check(b, t.link())
				testenv.Check(b, table.CheckRefs(t, "items", t.Items.rows, (*Item).dangling))
			}
			_, err = d.Finish()
			testenv.Check(b, err)
		}
	})
}
