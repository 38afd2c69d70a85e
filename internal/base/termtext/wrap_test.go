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

func TestFillKeepsMarksWithTheirWords(t *testing.T) {
	for text, want := range map[string]string{
		"权重之和不对。请修改":      "权重之和不\n对。请修改",
		"权重之和（总数）不对":      "权重之和\n（总数）不\n对",
		"请设置 `total`，再试":  "请设置\n`total`，\n再试",
		"  权重之和不对\n\n请修改": "  权重之和\n  不对\n\n请修改",
	} {
		if got := termtext.Fill(text, 10); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
