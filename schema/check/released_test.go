package check_test

import (
	"path/filepath"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/scripttest"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/project"
)

func TestReleasedBaselineStillMatches(t *testing.T) {
	dir := testenv.Folder(t, testenv.Read(t, "testdata/released.txtar"))
	// These two files cannot be kept as UTF-8 text.
	workbook, err := scripttest.Workbook("Sheet1", "a\n=MARKETPRICE(1)\n")
	if err != nil {
		t.Fatal(err)
	}
	testenv.Write(t, filepath.Join(dir, "formulas.xlsx"), workbook)
	testenv.Write(t, filepath.Join(dir, "garbled.csv"), "a\ncaf\xe9\n")

	p, err := project.Load(dir, project.Options{AllEditions: true})
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range p.Diagnostics {
		t.Errorf("not excused, with subject %q and value %q: %v", d.Subject, d.Value, d)
	}
	for _, entry := range p.Stale {
		t.Errorf("no longer found: %v", entry)
	}
}
