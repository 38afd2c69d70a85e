package constraint_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/base/baseline"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/project"
)

// loadReleased loads the fixture after making each pair of replacements.
func loadReleased(t *testing.T, edits ...string) *project.Project {
	t.Helper()
	archive := strings.NewReplacer(edits...).Replace(testenv.Read(t, "testdata/released.txtar"))
	p, err := project.Load(testenv.Folder(t, archive), project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestReleasedBaselineExcusesItsFaults(t *testing.T) {
	if p := loadReleased(t); len(p.Diagnostics) > 0 || len(p.Stale) > 0 {
		t.Errorf("not excused: %v\nstale: %v", p.Diagnostics, p.Stale)
	}
}

func TestReleasedBaselineExcusesNoOtherFaults(t *testing.T) {
	for _, c := range []struct{ old, edited, tables string }{
		// The entries of `long` and `colon` were cut short before their cells, and `never` looks at none.
		{"\n1,1,ab\n", "\n1,1,cd\n", "other short"},
		{"\n1,1,ab\n", "\n1,1,ab\n2,1,ab\n", "colon long never other short"},
		{",2025-01-01,", ",2025-01-02,", "cells columns rows"},
	} {
		tables := map[string]bool{}
		for _, d := range loadReleased(t, c.old, c.edited).Diagnostics {
			tables[d.Table] = true
		}
		if got := strings.Join(slices.Sorted(maps.Keys(tables)), " "); got != c.tables {
			t.Errorf("with %q, the new faults are in %q, want %q", c.edited, got, c.tables)
		}
	}
}

func TestABaselineKnowsARowByItsKeywordAndCells(t *testing.T) {
	const setting = "baseline: baseline.json\n"
	written := baseline.New(loadReleased(t, setting, "").Diagnostics)
	fresh, _, stale := written.Apply(loadReleased(t, setting, "", "then: {not: {", "then: {not: {type: object, ").Diagnostics)
	if len(fresh) != 1 || len(stale) != 1 || stale[0].Value != `{"not":{"properties":{"n":{"const":1}}}}: 1/1` {
		t.Errorf("new: %v\nstale: %v", fresh, stale)
	}
}
