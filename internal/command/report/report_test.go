package report_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/command/report"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/project"
)

func load(t *testing.T, archive string) *report.Report {
	t.Helper()
	p, err := project.Load(testenv.Folder(t, archive), project.Options{AllEditions: true})
	if err != nil {
		t.Fatal(err)
	}
	return report.New(p, "")
}

func part(t *testing.T, r *report.Report, name string) string {
	t.Helper()
	data, err := r.Part(name, nil)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

const shop = `
-- rulesheet.yaml --
version: 1
structs:
  cost: {item: ref<items>, count: int}
tables:
  items: {source: items.csv, key: id, columns: {id: uint64, costs: list<cost>}}
-- items.csv --
id,costs
5,18446744073709551615:5|7:1

18446744073709551615,
`

func TestLongIntsKeepTheirDigitsAndOnlySoundRefsAreLinks(t *testing.T) {
	want := `{"columns":[{"head":0,"tail":0,"cells":[5,"18446744073709551615"]},` +
		`{"head":0,"tail":0,"cells":[[["18446744073709551615",0],":","5","|","7",":","1"],""]}],` +
		`"runs":[{"start":0,"sheet":"items.csv","number":2},{"start":1,"sheet":"items.csv","number":4}]}`
	if got := part(t, load(t, shop), "table/0"); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestChangesLeaveOutOnlyWhatLooksTheSame(t *testing.T) {
	version := func(members, rows string) *report.Report {
		return load(t, `
-- rulesheet.yaml --
version: 1
enums: {kind: [`+members+`]}
tables:
  a: {source: a.csv, columns: {n: int, kind: kind}}
-- a.csv --
n,kind
`+rows)
	}
	got, err := version("new", "1,1\n1,1\n1,1\n2,1\n").Part("table/0", version("old", "1,1\n1,1\n2,1\n"))
	want := `[{"head":2,"tail":1,"cells":[1]},{"head":0,"tail":0,"cells":["new","new","new","new"],`
	if err != nil || !strings.Contains(string(got), want) {
		t.Errorf("got %s (%v)", got, err)
	}
}

func TestSameBytesWhereverTheProjectIs(t *testing.T) {
	first, err := load(t, shop).HTML()
	second, _ := load(t, shop).HTML()
	if err != nil || !bytes.Equal(first, second) {
		t.Errorf("two reports of one project differ (%v)", err)
	}
}

func TestAFloodHidesNoOtherProblem(t *testing.T) {
	summary := part(t, load(t, `
-- rulesheet.yaml --
version: 1
tables:
  a: {source: a.csv, columns: {n: {type: int, minimum: 0}}}
-- a.csv --
n
`+strings.Repeat("x\n", 1000)+"-1\n"), report.SummaryPart)
	listed := strings.Count(summary, `"code":"type","message"`)
	if listed != 300 || !strings.Contains(summary, `"errors":1001`) || !strings.Contains(summary, `"code":"constraint"`) {
		t.Errorf("%d are listed: %.200s", listed, summary)
	}
	if !strings.Contains(summary, `"rows":[300,301,`) || !strings.Contains(summary, `,998,999]`) {
		t.Error("the rows of the others are not given")
	}
}

func TestThePageShowsTheCellsThatTheTerminalDoes(t *testing.T) {
	summary := part(t, load(t, `
-- rulesheet.yaml --
version: 1
tables:
  a:
    source: a.csv
    columns: {box: string, note: string, item: string, w: int}
    pool: {group: box, outcome: item, weight: w, total: 10}
-- a.csv --
box,note,item,w
big,x,gem,4
small,x,gem,10
big,x,coin,5
`), report.SummaryPart)
	want := `"grid":{"letters":["A","C","D"],"rows":[{"number":1,"header":true,"cells":["box","item","w"],"marks":"   "},` +
		`{"number":2,"cells":["big","gem","4"],"marks":"  f"},{"number":4,"cells":["big","coin","5"],"marks":"  r"`
	if !strings.Contains(summary, want) {
		t.Errorf("got %s", summary)
	}
}

// The cases hold every kind of fault, any of which could trip a picture.
func TestEveryPublicCaseHasAReport(t *testing.T) {
	for _, file := range testenv.Cases(t) {
		p, err := project.Load(file, project.Options{AllEditions: true})
		if _, isBroken := errors.AsType[*project.Error](err); isBroken {
			_, err = report.Failed(file, "", err).HTML()
		} else if err == nil {
			_, err = report.New(p, "").HTML()
		}
		if err != nil {
			t.Errorf("%s: %v", file, err)
		}
	}
}
