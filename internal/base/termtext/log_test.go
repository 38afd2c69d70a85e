package termtext_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/base/termtext"
)

func TestForLog(t *testing.T) {
	for in, want := range map[string]string{
		"## Title\na::b ##": "## Title\na::b ##",
		"ok\n \u3000::x::y": "ok\n \u3000\\x3a:x::y",
		"a ###[group]":      `a ##\x23[group]`,
		"##vso[task.x]":     `#\x23vso[task.x]`,
	} {
		if got := termtext.ForLog(in); got != want || termtext.ForLog(got) != want {
			t.Errorf("ForLog(%q) = %q, want %q", in, got, want)
		}
	}
	printed, back := termtext.JSONForLog(`"##[group]"`), ""
	if err := json.Unmarshal([]byte(printed), &back); err != nil || back != "##[group]" || strings.Contains(printed, "##") {
		t.Errorf("JSONForLog gave %s", printed)
	}
}
