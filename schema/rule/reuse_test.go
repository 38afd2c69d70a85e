package rule_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/rule"
)

// withLists is a project whose table t has the rule RULE, and whose rows of t and u each have a list and a map.
func withLists(rows ...[2][]int) string {
	sheet := "id,a,m\n" + numbered(len(rows), func(i int) string {
		entries := lists.Map(rows[i][0], func(n int) string { return fmt.Sprint(n) })
		pairs := lists.Map(rows[i][1], func(n int) string { return fmt.Sprintf("%d:%d", n, n+1) })
		return fmt.Sprintf("%d,%s,%s", i, strings.Join(entries, "|"), strings.Join(pairs, "|"))
	})
	const table = `source: t.csv, key: id, columns: {id: int, a: list<int>, m: "map<int,int>"}`
	return "-- rulesheet.yaml --\nversion: 1\ntables:\n  t: {" + table + ", assert: [RULE]}\n  u: {" + table + "}\n" +
		"-- t.csv --\n" + sheet
}

// subsetRules all say that each entry of a is a key of m.
var subsetRules = []string{
	`all(a, # in keys(m))`, `all(a, # in m)`, `all(a, m[#] != nil)`, `all(a, # + 1 in values(m))`,
	`let known = keys(m); all(a, # in known)`, `all(a, { let x = #; any(keys(m), # == x) })`,
	`all(a, { let x = #; count(values(m), # - 1 == x) == 1 })`, `all(a, # in m && # < max(values(m)) && len(m) > 0)`,
	`all(a, # in keys(tables.u[id].m))`, `all(a, (tables.u[id].m[#] ?? 0) == # + 1)`,
	`all(tables.u, { let other = #; .id != id || all(other.a, # in keys(other.m)) })`,
}

func longLists(size int) string {
	numbers := make([]int, size)
	for i := range numbers {
		numbers[i] = i
	}
	return withLists([2][]int{numbers, numbers})
}

// Entry by entry, each of these would pass the limit on work.
func TestLongListsAreNotComparedEntryByEntry(t *testing.T) {
	archive := longLists(12_000)
	for _, rule := range subsetRules {
		if found := check(t, archive, rule); len(found) != 0 {
			t.Errorf("%s: %s", rule, found[0].Error())
		}
	}
}

func TestReuseChangesNoResult(t *testing.T) {
	testenv.Seeded(t, 60)
	number := rapid.IntRange(0, 17)
	row := rapid.Custom(func(r *rapid.T) [2][]int {
		keys := rapid.Permutation([]int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17}).Draw(r, "m")
		return [2][]int{rapid.SliceOfN(number, 0, 16).Draw(r, "a"), keys[:rapid.IntRange(11, 18).Draw(r, "keys")]}
	})
	rapid.Check(t, func(r *rapid.T) {
		rows, rule := rapid.SliceOfN(row, 1, 6).Draw(r, "rows"), rapid.SampledFrom(subsetRules).Draw(r, "rule")
		var want []int
		for i, row := range rows {
			if !lists.All(row[0], func(n int) bool { return slices.Contains(row[1], n) }) {
				want = append(want, i+2)
			}
		}
		got := lists.Map(check(t, withLists(rows...), rule), func(d diag.Diagnostic) int { return d.Row })
		if !slices.Equal(got, want) {
			r.Fatalf("rows %v fail, want %v", got, want)
		}
	})
}

// BenchmarkLongLists has each rule at two sizes, of which the larger should take about ten times as long.
func BenchmarkLongLists(b *testing.B) {
	for _, size := range []int{2_000, 20_000} {
		built := build(b, longLists(size))
		for i, text := range subsetRules {
			b.Run(fmt.Sprintf("rule %d/%d", i+1, size), func(b *testing.B) {
				compiled, _ := rule.Compile(text, built.Spec, built.Spec.Table("t"), allKnown{})
				for b.Loop() {
					if holds, err := compiled.Bind(built, allSound)(0); !holds {
						b.Fatal(text, err)
					}
				}
			})
		}
	}
}
