package explain_test

import (
	"errors"
	"flag"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/rulesheet/rulesheet/internal/command/explain"
	"github.com/rulesheet/rulesheet/internal/testkit/scripttest"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/check"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
)

var update = flag.Bool("update", false, "rewrite the manual's page of codes")

func TestEveryCodeIsExplained(t *testing.T) {
	sources, _ := filepath.Glob(filepath.Join(testenv.Root(t), "schema", "diag", "*.go"))
	var declared []string
	for _, source := range sources {
		for _, match := range regexp.MustCompile(`\bCode += "(.*?)"`).FindAllStringSubmatch(testenv.Read(t, source), -1) {
			declared = append(declared, match[1])
		}
	}
	slices.Sort(declared)
	if explained := slices.Sorted(slices.Values(explain.Codes())); !slices.Equal(declared, explained) {
		t.Errorf("schema/diag declares\n%v\nbut schema/check/explain has\n%v", declared, explained)
	}
	for _, c := range check.All() {
		for _, code := range c.Codes {
			if !slices.Contains(explain.Codes(), string(code)) {
				t.Errorf("a check lists the code %q, which has no document", code)
			}
		}
	}
}

func TestTheManualIsFresh(t *testing.T) {
	page := filepath.Join(testenv.Root(t), "docs", "codes.md")
	if *update {
		testenv.Write(t, page, explain.Manual())
	}
	if testenv.Read(t, page) != explain.Manual() {
		t.Error("docs/codes.md is stale; run: go test ./internal/command/explain -update")
	}
}

func TestExamplesFailAndTheirFixesPass(t *testing.T) {
	for _, code := range check.ExplainedCodes() {
		t.Run(string(code), func(t *testing.T) {
			e, _ := check.Explain(code)
			dir := t.TempDir()
			found := checkWith(t, dir, e.Failing)
			if !slices.ContainsFunc(found, func(d diag.Diagnostic) bool { return d.Code == code }) {
				t.Errorf("the example gives %v", found)
			}
			for _, d := range found {
				if d.Code != code && d.Severity == diag.Error {
					t.Errorf("the example also gives %s: %v", d.Code, &d)
				}
			}
			if found = checkWith(t, dir, e.Fixed); len(found) > 0 {
				t.Errorf("the fix leaves %v", found)
			}
		})
	}
}

// checkWith adds files to a project, and checks it.
func checkWith(t *testing.T, dir string, files []check.ExampleFile) []diag.Diagnostic {
	t.Helper()
	for _, file := range files {
		path, text := filepath.Join(dir, file.Name), file.Text
		var err error
		if strings.Contains(file.Note, "GB18030") {
			text, err = simplifiedchinese.GB18030.NewEncoder().String(text)
		} else if filepath.Ext(path) == ".xlsx" {
			text, err = scripttest.Workbook("Sheet1", text)
		}
		if err != nil {
			t.Fatal(err)
		}
		testenv.Write(t, path, text)
	}
	p, err := project.Load(dir, project.Options{})
	if broken, ok := errors.AsType[*project.Error](err); ok {
		return broken.Diagnostics
	} else if err != nil {
		t.Fatal(err)
	}
	return p.Diagnostics
}
