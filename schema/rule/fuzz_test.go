package rule_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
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
		exercise(t, b, text)
	})
}

// exercise demands a rule that can be evaluated, or else mistakes.
func exercise(t rapid.TB, b *schema.Build, text string) (valid bool) {
	compiled, mistakes := rule.Compile(text, b.Spec, b.Spec.Table("t"), allKnown{})
	if (compiled == nil) == (mistakes == nil) {
		t.Fatalf("got the rule %v and the mistakes %v", compiled, mistakes)
	}
	if compiled == nil {
		return false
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
	return true
}

// Changed bytes seldom get past the parser, so this puts well-formed parts together at random.
func TestRandomRules(t *testing.T) {
	testenv.Seeded(t, 100)
	b := build(t, game)
	leaves := strings.Fields(`n big a f p s note yes rarity wait day at ids bonus cost item none kind effect
		nil 0 2 "epic" "1h" "2026-03-04" [] # # tables.items tables.stars tables.config tables.t`)
	forms := strings.Fields(`@==@ @!=@ @<@ @&&@ @||@ !@ @+@ @-@ @/@ @%@ @??@ (yes?@:@) @~in~@ @..@ @[@] @?.[@] [@] [@,@]
		@.count @?.price @.item @.tags @.amount any(@,@) all(@,@) count(@,@) sum(@,@) sum(@) filter(@,@) map(@,@)
		min(@) max(@,@) len(@) uniq(@) keys(@) values(@) round(@) lower(@)`)
	rapid.Check(t, func(r *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(r, "seed"), 0))
		// Parts that are well typed are kept, so that larger ones can be made of them.
		parts := slices.Clone(leaves)
		for range 30 {
			text := strings.ReplaceAll(forms[random.IntN(len(forms))], "~", " ")
			for strings.Contains(text, "@") {
				text = strings.Replace(text, "@", "("+parts[random.IntN(len(parts))]+")", 1)
			}
			for _, whole := range []string{"len([@]) > 0", "len(map(tables.items, @)) > 0", "any(ids, len([@]) > 5)"} {
				if exercise(r, b, strings.Replace(whole, "@", text, 1)) {
					parts = append(parts, text)
				}
			}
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
