package project_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/base/baseline"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/project"
)

const (
	decks = `-- rulesheet.yaml --
version: 1
tables:
  decks: {source: decks.csv, key: id, columns: {id: string, first: ref<slots>}, assert: ['RULE']}
  slots: {source: slots.csv, key: id, columns: {id: int, deck: string, copies: int}}
-- decks.csv --
id,first
a,1
`
	slots = "id,deck,copies\n1,a,4\n2,a,5\n3,a,1\n4,b,1\n"
	// sameFault has the rows in another order, and other rows changed.
	sameFault = "id,deck,copies\n9,b,2\n4,b,2\n3,a,1\n2,a,5\n1,a,4\n"
)

func errorsUnder(t *testing.T, dir, sheet string) int {
	t.Helper()
	testenv.Write(t, filepath.Join(dir, "slots.csv"), sheet)
	p, err := project.Load(dir, project.Options{Baseline: filepath.Join(dir, "baseline.json")})
	if err != nil {
		t.Fatal(err)
	}
	return p.Errors()
}

func TestABaselinedAssertIsNewWhenItsValuesChange(t *testing.T) {
	for _, c := range []struct{ rule, old, new string }{
		{`first.copies < 4`, "1,a,4", "1,a,400"},
		{`sum(filter(tables.slots, .deck == id), .copies) == 6`, "3,a,1", "3,a,2"},
		{`max(map(tables.slots, .copies)) < 5`, "2,a,5", "2,a,50"},
		{`all(tables.slots, .deck != id || .copies <= 3)`, "2,a,5", "2,a,50"},
		{`all(tables.slots, .copies <= 3)`, "3,a,1", "3,a,4"},
		{`!any(tables.slots, .copies > 3)`, "2,a,5", "2,a,50"},
		{`one(tables.slots, .deck == id)`, "4,b,1", "4,a,1"},
	} {
		dir := testenv.Folder(t, strings.Replace(decks, "RULE", c.rule, 1)+"-- slots.csv --\n"+slots)
		p, err := project.Load(dir, project.Options{Unmasked: true})
		if err != nil || p.Errors() != 1 {
			t.Fatalf("%s: %v, %v", c.rule, err, p)
		}
		testenv.Write(t, filepath.Join(dir, "baseline.json"), string(baseline.New(p.Diagnostics).Encode()))
		if errorsUnder(t, dir, sameFault) != 0 {
			t.Errorf("%s: the same fault is not excused", c.rule)
		}
		if errorsUnder(t, dir, strings.Replace(slots, c.old, c.new, 1)) != 1 {
			t.Errorf("%s: it is still excused with %s", c.rule, c.new)
		}
	}
}

func TestABaselinedAssertNeedsNoDigest(t *testing.T) {
	dir := testenv.Folder(t, strings.Replace(decks, "RULE", "first.copies < 4", 1)+`-- baseline.json --
{"format": "rulesheet-baseline", "version": 1, "entries": [
  {"table": "decks", "code": "assert", "subject": "a", "value": "first.copies < 4: 1", "count": 1}]}
`)
	if errorsUnder(t, dir, slots) != 0 {
		t.Error("the entry excuses nothing")
	}
}
