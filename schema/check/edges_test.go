package check_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/rulesheet/rulesheet/internal/base/baseline"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
)

// checkOneTable checks a project whose one table has these settings and this sheet.
func checkOneTable(t *testing.T, settings, sheet string) []diag.Diagnostic {
	t.Helper()
	dir := testenv.Folder(t, "-- rulesheet.yaml --\nversion: 1\ntables:\n  t: {source: t.csv, "+settings+"}\n-- t.csv --\n"+sheet)
	p, err := project.Load(dir, project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return p.Diagnostics
}

func TestEdgesOfMeanings(t *testing.T) {
	const nested = "used: true, columns: {box: string, item: string, w: int}, pool: {group: box, weight: w, outcome: item, nest: item}"
	for name, c := range map[string]struct {
		settings, sheet string
		want            []string
	}{
		"a nested group is used":  {nested, "box,item,w\nchest,bag,1\nbag,gem,1\nbag,gold,1\n", []string{"unused-row 2"}},
		"a bad cell may nest any": {nested, "box,item,w\nchest,,1\nbag,gem,1\n", []string{"required 2"}},
		"no column refers to it":  {"used: true, key: id, columns: {id: int}", "id\n1\n", []string{"unused-row 2"}},
		"chances cover 0 to 1": {
			"columns: {lo: chance, hi: chance}, bands: {from: lo, to: hi, covers: [0, 1]}",
			"lo,hi\n0%,50%\n50%,90%\n", []string{"bands-gap 3"},
		},
		"a faulty top over a null count": {
			`columns: {item: string, w: int, lo: "int?", hi: uint64}, pool: {weight: w, outcome: item, count: [lo, hi]}`,
			"item,w,lo,hi\na,1,,0\nb,1,,18446744073709551615\n", []string{"pool-count 2", "limit 3"},
		},
	} {
		var got []string
		for _, d := range checkOneTable(t, c.settings, c.sheet) {
			got = append(got, fmt.Sprint(d.Code, " ", d.Row))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestBaselineKnowsTheOffendingValues(t *testing.T) {
	const items = "key: id, columns: {id: int, price: int, stock: int}, "
	for name, c := range map[string]struct{ settings, old, same, worse string }{
		"an assert": {
			items + "assert: [{that: price < 5}]",
			"id,price,stock\n1,6,1\n", "id,price,stock\n2,1,1\n1,6,9\n", "id,price,stock\n1,600,1\n",
		},
		"a row schema": {
			items + "schema: {not: {properties: {price: {minimum: 5}}}}",
			"id,price,stock\n1,6,1\n", "id,price,stock\n2,1,1\n1,6,1\n", "id,price,stock\n1,600,1\n",
		},
		"a ladder": {
			"columns: {level: int, xp: int}, ladder: {step: level, threshold: xp}",
			"level,xp\n1,5\n2,5\n", "level,xp\n3,9\n2,5\n1,5\n", "level,xp\n1,500\n2,5\n",
		},
	} {
		known := baseline.New(checkOneTable(t, c.settings, c.old))
		for sheet, want := range map[string]int{c.same: 0, c.worse: 1} {
			if fresh, _, _ := known.Apply(checkOneTable(t, c.settings, sheet)); len(fresh) != want {
				t.Errorf("%s: %d new faults, want %d, in\n%s", name, len(fresh), want, sheet)
			}
		}
	}
}
