package diagprint_test

import (
	"encoding/json"
	"encoding/xml"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/rulesheet/rulesheet/internal/print/diagprint"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// awkward is text that means something to a terminal, a CI log, SARIF or XML.
const awkward = "50%0A\n::notice::x\r##[group]\x1b[2J\x00 {0} [a](b) <b>&]]>"

// awkwardReport has an error and a warning, in a project under a repository's root.
func awkwardReport(t *testing.T) diagprint.Report {
	root := testenv.Folder(t, "-- .git/HEAD --\n"+strings.ReplaceAll(boxes, "\n-- ", "\n-- 游戏 #1, 100%/"))
	dir := filepath.Join(root, "游戏 #1, 100%")
	box := strings.ReplaceAll(awkward, "\x00", "")
	testenv.Write(t, filepath.Join(dir, "boxes.csv"), "box,item,note,weight\n\""+box+"\",coin,,1\n")
	p := load(t, dir)
	place := diag.Place{File: "boxes.csv", Row: 2, Col: 1, Line: 2}
	p.Diagnostics = []diag.Diagnostic{
		{
			Code: diag.Ref, Severity: diag.Error, Table: "boxes", Place: place, Message: awkward, Hint: awkward,
			Related: []diag.Related{{Message: awkward, Place: place}},
		},
		{
			Code: diag.PoolZero, Severity: diag.Warning, Table: "boxes", Message: "Never.",
			Place: diag.Place{File: "../a.xlsx", Sheet: awkward, Row: 7, Col: 3},
		},
	}
	return reportOf(p)
}

func TestCellsStayText(t *testing.T) {
	report := awkwardReport(t)
	for _, format := range diagprint.Formats {
		text := printed(t, report, format)
		commands := 0
		if format == "github" {
			commands = 2
		}
		if strings.ContainsAny(text, "\x1b\x00\r") || strings.Contains(text, "##[") ||
			len(regexp.MustCompile(`(?m)^\s*::`).FindAllString(text, -1)) != commands {
			t.Errorf("%s:\n%s", format, text)
		}
	}
	var parsed struct{ Diagnostics []struct{ Message string } }
	if err := json.Unmarshal([]byte(printed(t, report, "json")), &parsed); err != nil || parsed.Diagnostics[0].Message != awkward {
		t.Errorf("JSON gives %q, %v", parsed, err)
	}
}

func TestGitHub(t *testing.T) {
	lines := strings.Split(printed(t, awkwardReport(t), "github"), "\n")
	for i, want := range []string{
		"::error file=游戏 #1%2C 100%25/boxes.csv,line=2,title=rulesheet ref::游戏 #1, 100%25/boxes.csv, A2: 50%250A ",
		"::warning file=a.xlsx,line=1,title=rulesheet pool-zero::a.xlsx, sheet 50%250A ",
		"1 error and 1 warning.",
	} {
		if !strings.HasPrefix(lines[i], want) {
			t.Errorf("got  %s\nwant %s", lines[i], want)
		}
	}
}

func TestSARIF(t *testing.T) {
	text := printed(t, awkwardReport(t), "sarif")
	for _, want := range []string{
		`"uri": "%E6%B8%B8%E6%88%8F%20%231,%20100%25/boxes.csv"`, "{{0}} [a] (b)", `"cell": "C7"`, `"level": "warning"`,
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %s in\n%s", want, text)
		}
	}
	var log struct {
		Runs []struct {
			Tool struct {
				Driver struct{ Rules []struct{ ID string } }
			}
			Results []struct {
				RuleID    string
				RuleIndex int
			}
		}
	}
	if err := json.Unmarshal([]byte(text), &log); err != nil {
		t.Fatal(err)
	}
	for _, result := range log.Runs[0].Results {
		if rule := log.Runs[0].Tool.Driver.Rules[result.RuleIndex].ID; rule != result.RuleID {
			t.Errorf("a result of %s points at the rule %s", result.RuleID, rule)
		}
	}
}

func TestSARIFIsWhatGitHubAccepts(t *testing.T) {
	report := awkwardReport(t)
	found := report.Parts[0].Diagnostics
	inText, inWorkbook := found[0], found[1]
	report.Parts[0].Diagnostics = append(slices.Repeat([]diag.Diagnostic{inWorkbook}, 25_002), inText)
	var log struct {
		Runs []struct {
			Invocations json.RawMessage
			Results     []struct {
				Level               string
				PartialFingerprints struct{ PrimaryLocationLineHash string }
				Locations           []struct {
					PhysicalLocation struct{ Region *struct{ StartLine int } }
				}
			}
		}
	}
	if err := json.Unmarshal([]byte(printed(t, report, "sarif")), &log); err != nil {
		t.Fatal(err)
	}
	run := log.Runs[0]
	if len(run.Results) != 25_000 || run.Results[0].Level != "error" ||
		!strings.Contains(string(run.Invocations), "out 3 findings") {
		t.Fatalf("%d results, the first a %s, and %s", len(run.Results), run.Results[0].Level, run.Invocations)
	}
	// The uploader hashes the line of each result that has one, and warns if it finds another hash there.
	for _, result := range run.Results {
		hasLine := result.Locations[0].PhysicalLocation.Region != nil
		if hasLine != (result.Level == "error") || hasLine == (result.PartialFingerprints.PrimaryLocationLineHash != "") {
			t.Fatalf("%+v", result)
		}
	}
}

func TestSARIFSatisfiesItsSchema(t *testing.T) {
	schema, err := jsonschema.Compile(testenv.Shared(t, "data", "sarif", "sarif-schema-2.1.0.json"))
	if err != nil {
		t.Fatal(err)
	}
	for _, report := range []diagprint.Report{awkwardReport(t), {}} {
		var document map[string]any
		if err := json.Unmarshal([]byte(printed(t, report, "sarif")), &document); err != nil {
			t.Fatal(err)
		}
		if err := schema.Validate(document); err != nil {
			t.Errorf("%#v", err)
		}
	}
}

func TestJUnitFailsAsTheCheckDoes(t *testing.T) {
	strict := awkwardReport(t)
	strict.Strict = true
	for want, report := range []diagprint.Report{reportOf(load(t, testenv.Folder(t, boxes))), awkwardReport(t), strict} {
		var suites struct {
			Tests    int      `xml:"tests,attr"`
			Failures int      `xml:"failures,attr"`
			Failed   []string `xml:"testsuite>testcase>failure"`
		}
		err := xml.Unmarshal([]byte(printed(t, report, "junit")), &suites)
		if err != nil || suites.Tests == 0 || suites.Failures != want || len(suites.Failed) != want {
			t.Errorf("got %+v, %v; want %d failures", suites, err, want)
		}
	}
}

func TestFingerprintsAreUniqueAndOutliveInsertedRows(t *testing.T) {
	fingerprints := func(rows string) (list []string) {
		var issues []struct{ Fingerprint string }
		if err := json.Unmarshal([]byte(printed(t, reportOf(load(t, testenv.Folder(t, boxes+rows))), "gitlab")), &issues); err != nil {
			t.Fatal(err)
		}
		for _, issue := range issues {
			list = append(list, issue.Fingerprint)
		}
		return slices.Compact(slices.Sorted(slices.Values(list)))
	}
	const twice, other = "a,x,,many\na,x,,many\n", "b,y,,few\n"
	before, after := fingerprints(twice+other), fingerprints("c,z,,1\n"+other+twice)
	if len(before) != 3 || !slices.Equal(before, after) {
		t.Errorf("before: %v\nafter:  %v", before, after)
	}
}
