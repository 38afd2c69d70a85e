package main

import (
	"os"
	"regexp"
	"testing"
)

// pre-commit runs the hook only for a commit that has a file which its pattern matches.
func TestHookSeesEveryKindOfInput(t *testing.T) {
	hooks, err := os.ReadFile("../../.pre-commit-hooks.yaml")
	if err != nil {
		t.Fatal(err)
	}
	found := regexp.MustCompile(`(?m)^  files: (\S+)`).FindSubmatch(hooks)
	if found == nil {
		t.Fatal("the hook has no pattern")
	}
	pattern := regexp.MustCompile(string(found[1]))
	for _, file := range []string{"items.csv", "Design.XLSX", "rulesheet.yaml", "baseline.json", "texts/de.po"} {
		if !pattern.MatchString(file) {
			t.Errorf("a commit of only %s is not checked", file)
		}
	}
}
