// Package explain prints what the codes of diagnostics mean.
package explain

import (
	"fmt"
	"path"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema/check"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// Codes returns the name of every code.
func Codes() []string {
	var names []string
	for _, code := range check.ExplainedCodes() {
		names = append(names, string(code))
	}
	return names
}

func all() []check.Explanation {
	var list []check.Explanation
	for _, code := range check.ExplainedCodes() {
		e, _ := check.Explain(code)
		list = append(list, e)
	}
	return list
}

// List returns each code with its summary.
func List() string {
	var table termtext.Table
	for _, e := range all() {
		table.Row(string(e.Code), e.Summary)
	}
	return table.String() + "\nRun `rulesheet explain CODE` for an example and its fix.\n"
}

// Text explains one code. It also takes the name as a diagnostic prints it: "error[ref]".
func Text(name string) (string, error) {
	code := strings.ToLower(name)
	if _, inside, ok := strings.Cut(code, "["); ok {
		code = strings.TrimSuffix(inside, "]")
	}
	e, ok := check.Explain(diag.Code(code))
	if !ok {
		return "", fmt.Errorf("there is no code %s. %sRun `rulesheet explain` for the list", words.Quote(name), words.DidYouMean(code, Codes()))
	}
	var out strings.Builder
	files := func(files []check.ExampleFile) {
		for _, file := range files {
			text := strings.ReplaceAll(strings.TrimSuffix(file.Text, "\n"), "\n", "\n      ")
			fmt.Fprintf(&out, "\n  %s\n      %s\n", caption(file.Name, file.Note), text)
		}
	}
	fmt.Fprintf(&out, "%s: %s\n\n%s\n\nFor example:\n", e.Code, e.Summary, e.Meaning)
	files(e.Failing)
	fmt.Fprintf(&out, "\n%s\n\nFixed:\n", e.Fix)
	files(e.Fixed)
	return out.String(), nil
}

// Manual returns the manual's page of codes.
func Manual() string {
	var out strings.Builder
	out.WriteString("<!-- Made from schema/check/explain by: go test ./internal/command/explain -update -->\n\n" +
		"# Codes\n\nEvery error and warning has a code, which keeps its meaning in later releases.\n" +
		"`rulesheet explain CODE` prints that code's section of this page.\n\n| Code | Means |\n|---|---|\n")
	for _, e := range all() {
		fmt.Fprintf(&out, "| [`%s`](#%[1]s) | %s |\n", e.Code, e.Summary)
	}
	files := func(files []check.ExampleFile) {
		for _, file := range files {
			fmt.Fprintf(&out, "\n%s:\n\n```%s\n%s```\n", caption("`"+file.Name+"`", file.Note), language(file.Name), file.Text)
		}
	}
	for _, e := range all() {
		fmt.Fprintf(&out, "\n## %s\n\n%s\n\n%s\n", e.Code, e.Summary, e.Meaning)
		files(e.Failing)
		fmt.Fprintf(&out, "\n**Fix.** %s\n", e.Fix)
		files(e.Fixed)
	}
	return out.String()
}

func caption(name, note string) string {
	if note == "" {
		return name
	}
	return name + ", " + note
}

func language(name string) string {
	if extension := path.Ext(name); extension != ".xlsx" {
		return strings.TrimPrefix(extension, ".")
	}
	return "csv"
}
