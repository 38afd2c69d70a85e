// Package explain prints what the codes of diagnostics mean.
package explain

import (
	"fmt"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/schema/check"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// Codes returns the name of every code.
func Codes() []string {
	return lists.Map(check.ExplainedCodes(), func(code diag.Code) string { return string(code) })
}

// List returns each code with its summary.
func List() string {
	var table termtext.Table
	for _, code := range check.ExplainedCodes() {
		e, _ := check.Explain(code)
		table.Row(string(e.Code), e.Summary)
	}
	return table.String() + "\n" + message.String("Run `rulesheet explain CODE` for an example and its fix.") + "\n"
}

// Text explains one code. It also takes the name as a diagnostic prints it: "error[ref]".
func Text(name string) (string, error) {
	code := strings.ToLower(name)
	if _, inside, ok := strings.Cut(code, "["); ok {
		code = strings.TrimSuffix(inside, "]")
	}
	e, ok := check.Explain(diag.Code(code))
	if !ok {
		return "", message.Error("there is no code {code:quoted}.{? {suggestion}} Run `rulesheet explain` for the list",
			name, message.DidYouMean(code, Codes()))
	}
	var out strings.Builder
	files := func(files []check.ExampleFile) {
		for _, file := range files {
			text := strings.ReplaceAll(strings.TrimSuffix(file.Text, "\n"), "\n", "\n      ")
			fmt.Fprintf(&out, "\n  %s\n      %s\n", message.New("{file}{?, {note}}", file.Name, file.Note), text)
		}
	}
	fmt.Fprintf(&out, "%s\n\n%s\n\n%s\n", filled(message.String("{code}: {summary}", e.Code, e.Summary)), filled(e.Meaning),
		message.New("For example:"))
	files(e.Failing)
	fmt.Fprintf(&out, "\n%s\n\n%s\n", filled(e.Fix), message.New("Fixed:"))
	files(e.Fixed)
	return out.String(), nil
}

// filled breaks a translation's lines. The English documents come broken.
func filled(text string) string {
	if message.Spoken() == nil {
		return text
	}
	return termtext.Fill(text, 80)
}
