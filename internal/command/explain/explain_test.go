package explain_test

import (
	"errors"
	"flag"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/rulesheet/rulesheet/internal/base/message"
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
		testenv.Write(t, page, manual())
	}
	if testenv.Read(t, page) != manual() {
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
			found = checkWith(t, dir, e.Fixed)
			if len(found) > 0 {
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

// manual returns the manual's page of codes.
func manual() string {
	var out strings.Builder
	out.WriteString("<!-- Made from schema/check/explain by: go test ./internal/command/explain -update -->\n\n" +
		"# Codes\n\nEvery error and warning has a code, which keeps its meaning in later releases.\n" +
		"`rulesheet explain CODE` prints that code's section of this page.\n\n| Code | Means |\n|---|---|\n")
	for _, code := range check.ExplainedCodes() {
		e, _ := check.Explain(code)
		fmt.Fprintf(&out, "| [`%s`](#%[1]s) | %s |\n", e.Code, e.Summary)
	}
	files := func(files []check.ExampleFile) {
		for _, file := range files {
			caption := message.New("`{file}`{?, {note}}", file.Name, file.Note)
			fmt.Fprintf(&out, "\n%s:\n\n```%s\n%s```\n", caption, language(file.Name), file.Text)
		}
	}
	for _, code := range check.ExplainedCodes() {
		e, _ := check.Explain(code)
		fmt.Fprintf(&out, "\n## %s\n\n%s\n\n%s\n", e.Code, e.Summary, e.Meaning)
		files(e.Failing)
		fmt.Fprintf(&out, "\n**Fix.** %s\n", e.Fix)
		files(e.Fixed)
	}
	return out.String()
}

func language(name string) string {
	if extension := path.Ext(name); extension != ".xlsx" {
		return strings.TrimPrefix(extension, ".")
	}
	return "csv"
}
