package report_test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

var (
	sayCall        = regexp.MustCompile(`(?:^|[^\w.]|\.\.\.)(function )?say\(\s*(?:'([^'\\\n]*)'\s*[,)])?`)
	sayPlaceholder = regexp.MustCompile(`\{[a-z][A-Za-z]*(:(quoted|code|grouped|commas|[^{}:|]*\|[^{}:|]*))?\}|\{\?`)
)

// A translator's catalogue is made from the literals, and nothing else checks that a call gives each argument.
func TestEveryScriptFitsItsTemplates(t *testing.T) {
	scripts, _ := filepath.Glob("page/*.js")
	calls := 0
	for _, script := range scripts {
		source := testenv.Read(t, script)
		for _, at := range sayCall.FindAllStringSubmatchIndex(source, -1) {
			if at[2] >= 0 {
				continue
			}
			calls++
			line := 1 + strings.Count(source[:at[1]], "\n")
			if at[4] < 0 {
				t.Errorf("%s:%d: the template is not one literal in single quotes, with no escape", script, line)
				continue
			}
			template := source[at[4]:at[5]]
			if strings.Contains(sayPlaceholder.ReplaceAllString(template, ""), "{") {
				t.Errorf("%s:%d: a placeholder is malformed", script, line)
			}
			for _, name := range message.Template(template).Names() {
				if !regexp.MustCompile(`[{,]\s*` + name + `\s*[:,}]`).MatchString(restOfCall(source[at[5]:])) {
					t.Errorf("%s:%d: %s is not given", script, line, name)
				}
			}
		}
	}
	if calls == 0 {
		t.Error("no template was found")
	}
}

// restOfCall returns the source up to the bracket that closes the call it starts in.
func restOfCall(source string) string {
	depth := 1
	for at, r := range source {
		switch r {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth == 0 {
			return source[:at]
		}
	}
	return source
}
