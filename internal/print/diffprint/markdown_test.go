package diffprint_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/command/diff"
	"github.com/rulesheet/rulesheet/internal/print/diffprint"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

// printed compares two versions of some pools, which all read the same rows.
func printed(t *testing.T, format string, tables int, old, new string) string {
	t.Helper()
	spec := "-- rulesheet.yaml --\nversion: 1\ntables:\n"
	for i := range tables {
		spec += fmt.Sprintf("  t%d: {source: t.csv, key: id, columns: {id: string, w: int, note: string}, pool: {weight: w}}\n", i)
	}
	spec += "-- t.csv --\nid,w,note\n"
	result, err := diff.Run(diff.Request{Old: testenv.Folder(t, spec+old), New: testenv.Folder(t, spec+new)})
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("NO_COLOR", "1")
	var out strings.Builder
	if err := diffprint.Print(&out, format, result.Changes); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestMarkdownFitsInAComment(t *testing.T) {
	for _, size := range []struct{ tables, rows int }{{1, 3000}, {12, 150}, {300, 4}} {
		var old, new strings.Builder
		for i := range size.rows {
			fmt.Fprintf(&old, "%s%d,1,%s\n", strings.Repeat("剑", 30), i, strings.Repeat("##[|", 50))
			fmt.Fprintf(&new, "%s%d,%d,%s\n", strings.Repeat("剑", 30), i, i+2, strings.Repeat("`", 200))
		}
		text := printed(t, "markdown", size.tables, old.String(), new.String())
		if len(text) > 60_000 || !strings.Contains(text, "`rulesheet diff` lists") {
			t.Errorf("%+v: %d bytes, which end in %q", size, len(text), text[len(text)-100:])
		}
		if !strings.Contains(text, "### Odds of `t0`") || size.tables < 100 && strings.Count(text, "### Odds of") != size.tables {
			t.Errorf("%+v: a flood of rows hides odds", size)
		}
	}
}

func TestCellsStayText(t *testing.T) {
	const old = "a,1,x\n"
	const new = "a,1,\"`@team` [a](https://example.com) <img> a\\|b|c\n::notice::x ##[group]\x1b[2J\"\n@team #12,1,x\n"
	for _, format := range diffprint.Formats {
		if text := printed(t, format, 1, old, new); regexp.MustCompile("(?m)^\\s*::|##\\[|\x1b").MatchString(text) {
			t.Errorf("%s:\n%s", format, text)
		}
	}
	text := printed(t, "markdown", 1, old, new)
	for _, want := range []string{
		"| `` `@team` [a](https://example.com) <img> a\\x5c\\|b\\|c\\n::notice::x #\\x23[group]\\x1b[2J `` |",
		"| added | `@team #12` |", "|  | `@team #12` | none to 50% |",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %s in\n%s", want, text)
		}
	}
}
