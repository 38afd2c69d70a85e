package main

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestTheCommandLinksNoCompiler(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil || !strings.Contains(string(out), "generated/tiledata") {
		t.Fatalf("%v\n%s", err, out)
	}
	if found := regexp.MustCompile(`(?m)^.*(excelize|yaml|rulesheet/(ingest|schema|codegen$)).*`).FindAll(out, -1); found != nil {
		t.Errorf("ruleplay links %s", found)
	}
}

func TestTheCompilerLinksNoDatabase(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", "../rulesheet").Output()
	if err != nil || !strings.Contains(string(out), "internal/base/site") {
		t.Fatalf("%v\n%s", err, out)
	}
	if found := regexp.MustCompile(`(?m)^.*(sqlite|modernc|internal/play).*`).FindAll(out, -1); found != nil {
		t.Errorf("rulesheet links %s", found)
	}
}
