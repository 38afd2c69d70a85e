package termtext_test

import (
	"testing"

	"github.com/rulesheet/rulesheet/internal/base/termtext"
)

func TestSafe(t *testing.T) {
	for in, want := range map[string]string{
		`plain 武器 C:\dir`: `plain 武器 C:\dir`,
		"a\nb\r\tc":       `a\nb\r\tc`,
		"\x1b[31mred\x7f": `\x1b[31mred\x7f`,
		"\u009b2J":        `\u009b2J`,
		"a\u202eb\u2066":  `a\u202eb\u2066`,
		"zero\u200bwidth": `zero\u200bwidth`,
		"bad\xff\xc3":     `bad\xff\xc3`,
		"👩\u200d🔧 \ufffd": "👩\u200d🔧 \ufffd",
	} {
		if got := termtext.Safe(in); got != want || termtext.Safe(got) != want {
			t.Errorf("Safe(%q) = %q, want %q", in, got, want)
		}
	}
	if got := termtext.SafeLines("a\x07\nb\n"); got != "a\\x07\nb\n" {
		t.Errorf("SafeLines = %q", got)
	}
}

func TestWidthCountsCells(t *testing.T) {
	for in, want := range map[string]int{"abc": 3, "武器": 4, "e\u0301": 1, "±…": 2} {
		if got := termtext.Width(in); got != want {
			t.Errorf("Width(%q) = %d, want %d", in, got, want)
		}
	}
	if got := termtext.Truncate("武器武器", 6); got != "武器…" {
		t.Errorf("Truncate = %q", got)
	}
}

func TestTable(t *testing.T) {
	table := termtext.Table{Indent: "  ", Right: []int{1}}
	table.Row("item", "weight", "note")
	table.Row("武器", "5")
	table.Row("a\nb", "1050", "x")
	want := "  item  weight  note\n" +
		"  武器       5\n" +
		"  a\\nb    1050  x\n"
	if got := table.String(); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
