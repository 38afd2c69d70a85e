package rule_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testenv"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/project"
	"github.com/rulesheet/rulesheet/schema/rule"
)

type allKnown struct{}

func (allKnown) HasType(*schema.Column) bool   { return true }
func (allKnown) HasOutline(*schema.Table) bool { return true }

func allSound(*schema.Rows, int, *schema.Column) bool { return true }

func build(tb testing.TB, archive string) *schema.Build {
	tb.Helper()
	p, err := project.Load(testenv.Folder(tb, strings.Replace(archive, "RULE", `"true"`, 1)), project.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return p.Build
}

func FuzzRule(f *testing.F) {
	b := build(f, game)
	for _, text := range truths {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		compiled, mistakes := rule.Compile(text, b.Spec, b.Spec.Table("t"), allKnown{})
		if (compiled == nil) == (mistakes == nil) {
			t.Fatalf("got the rule %v and the mistakes %v", compiled, mistakes)
		}
		if compiled == nil {
			return
		}
		test := compiled.Bind(b, allSound)
		first, firstErr := test(0)
		if again, err := test(0); firstErr == nil && err == nil && again != first {
			t.Fatal("the rule changed its mind")
		}
		compiled.Explain(b, allSound)(0)
		// Whichever cell is unsound, the values that stand in for it must be safe to use.
		for _, bad := range compiled.Columns() {
			_, _ = compiled.Bind(b, func(_ *schema.Rows, _ int, c *schema.Column) bool { return c != bad })(0)
		}
	})
}

func BenchmarkRule(b *testing.B) {
	rows := numbered(100_000, func(i int) string { return fmt.Sprintf("%d,%d", i/10, i) })
	built := build(b, pair(rows, rows))
	for name, text := range map[string]string{
		"own columns": `g <= n`, "any by equality": `any(tables.u, .n == n)`, "count of a group": `count(tables.u, .g == g) == 10`,
	} {
		b.Run(name, func(b *testing.B) {
			compiled, _ := rule.Compile(text, built.Spec, built.Spec.Table("t"), allKnown{})
			for b.Loop() {
				test := compiled.Bind(built, allSound)
				for row := range 100_000 {
					if holds, _ := test(row); !holds {
						b.Fatalf("row %d fails", row)
					}
				}
			}
		})
	}
}
