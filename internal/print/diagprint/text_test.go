package diagprint_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/print/diagprint"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
)

func load(t *testing.T, dir string) *project.Project {
	t.Helper()
	p, err := project.Load(dir, project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func printed(t *testing.T, report diagprint.Report, format string) string {
	t.Helper()
	t.Setenv("NO_COLOR", "1")
	var out strings.Builder
	if err := report.Print(&out, format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func reportOf(p *project.Project) diagprint.Report {
	return diagprint.Report{Parts: []diagprint.Part{diagprint.Checked(p)}}
}

const boxes = `
-- rulesheet.yaml --
version: 1
tables:
  boxes:
    source: boxes.csv
    columns: {box: string, item: string, note: string?, weight: int}
    pool: {group: box, weight: weight, outcome: item}
-- boxes.csv --
box,item,note,weight
gold_box,金钥匙,,4000
wood_box,coin,,1
gold_box,statue,,50
`

func TestTextShowsTheSheet(t *testing.T) {
	p := load(t, testenv.Folder(t, boxes))
	at := func(row int) diag.Place { return diag.Place{File: "boxes.csv", Row: row, Col: 4} }
	p.Diagnostics = []diag.Diagnostic{{
		Code: diag.PoolTotal, Severity: diag.Error, Table: "boxes", Place: at(2), Edition: "korea",
		Message: "Too much.", Hint: "Take some off.",
		Related: []diag.Related{{Message: "the rest", Place: at(4)}, {Message: "the total", Place: p.Spec.Place(6)}},
	}}
	want := `error[pool-total] boxes.csv, D2 (edition korea)
  Too much.

       A         B       D
       box       item    weight
  > 2  gold_box  金钥匙    4000
    4  gold_box  statue      50  <- the rest
                         ^^^^^^

  See rulesheet.yaml:6: the total

  Take some off.

1 error. Checked 3 rows in 1 table.
`
	if got := printed(t, reportOf(p), "text"); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestTextFoldsAFlood(t *testing.T) {
	var rows strings.Builder
	for i := range 4213 {
		fmt.Fprintf(&rows, "wood_box,item%d,,many\n", i)
	}
	report := reportOf(load(t, testenv.Folder(t, boxes+rows.String()+",last,,1\n")))
	text := printed(t, report, "text")
	if strings.Count(text, "error[type]") != 3 || !strings.Contains(text, "and 4,210 more in this column: D8, D9, ") ||
		!strings.Contains(text, "error[required]") || !strings.Contains(text, "\n4,214 errors.") {
		t.Errorf("got\n%s", text)
	}
	report.Unfolded = true
	for format, mark := range map[string]string{"text": "error[type]", "json": `"code": "type"`} {
		if got := strings.Count(printed(t, report, format), mark); got != 4213 {
			t.Errorf("%s has %d of them", format, got)
		}
	}
}

func TestTextFoldsEachAssertsFlood(t *testing.T) {
	var rows strings.Builder
	for i := range 30 {
		fmt.Fprintf(&rows, "wood_box,item%d,,%d\n", i, 5000+i)
	}
	archive := strings.Replace(boxes, "    pool:", "    assert: [weight < 5000, weight < 5029]\n    pool:", 1)
	text := printed(t, reportOf(load(t, testenv.Folder(t, archive+rows.String()))), "text")
	if strings.Count(text, "`weight < 5000`") != 3 || !strings.Contains(text, "and 27 more") ||
		!strings.Contains(text, "`weight < 5029`") {
		t.Errorf("got\n%s", text)
	}
}

func TestTextSaysWhatAnExcusedCellLeavesUnchecked(t *testing.T) {
	for _, weight := range []string{"many", "-5"} {
		p := load(t, testenv.Folder(t, boxes+"wood_box,gem,,"+weight+"\n"))
		p.Excused, p.Diagnostics = p.Diagnostics, nil
		if text := printed(t, reportOf(p), "text"); !strings.Contains(text, "boxes.csv, D5") || !strings.Contains(text, "not checked") {
			t.Errorf("got\n%s", text)
		}
	}
}
