package termtext_test

import (
	"testing"

	"github.com/rulesheet/rulesheet/internal/base/termtext"
)

func TestWrap(t *testing.T) {
	for text, want := range map[string]string{
		"":                    "> \n",
		"a  b":                "> a  b\n",
		"one two three":       "> one two\n  three\n",
		"武器 武器 a":             "> 武器 武\n  器 a\n",
		"a extraordinarily b": "> a\n  extraordinarily\n  b\n",
	} {
		if got := termtext.Wrap("> ", "  ", text, 9); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
