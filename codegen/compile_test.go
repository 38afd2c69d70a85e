package codegen_test

import (
	"bytes"
	"go/format"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/rulesheet/rulesheet/codegen"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema"
)

func unpack(t *testing.T, name string) string {
	return testenv.Folder(t, testenv.Read(t, "testdata/"+name+".txtar"))
}

func forTarget(b *schema.Build, name string) *schema.Build { return b.ForTarget(b.Spec.Target(name)) }

// One program holds every package that is not golden, since building is slow.
// Its module has no dependency and asks for Go 1.23, whose library vet holds it to.
func TestStandalonePackagesBuildAndRun(t *testing.T) {
	dir, targets := unpack(t, "awkward"), unpack(t, "targets")
	awkward, whole := load(t, dir, ""), load(t, targets, "")
	cellsDir := unpack(t, "cells")
	cells := load(t, cellsDir, "")
	testenv.Write(t, filepath.Join(dir, "cells.go"), testenv.Read(t, filepath.Join(cellsDir, "cells.go")))
	testenv.Write(t, filepath.Join(dir, "go.mod"), "module game\ngo 1.23\n")
	for name, b := range map[string]*schema.Build{
		"table": awkward, "described": inFormat(2, awkward), "cells": inFormat(2, cells), "large": load(t, "testdata/sample", ""),
		"client": forTarget(whole, "client"), "server": forTarget(whole, "server"),
	} {
		opts := codegen.GoOptions{Package: name, Standalone: "game/" + name}
		if name == "large" {
			opts.MostLiterals = 1
		}
		files := generate(t, b, opts)
		for _, file := range files {
			checkSource(t, file)
		}
		writeFiles(t, filepath.Join(dir, name), files)
	}
	for name, b := range map[string]*schema.Build{
		"awkward": inFormat(2, awkward), "cells": inFormat(2, cells),
		"client": forTarget(whole, "client"), "server": forTarget(whole, "server"),
		"korea": forTarget(load(t, targets, "korea"), "server"),
	} {
		testenv.Write(t, filepath.Join(dir, name+".snapshot"), string(snapshot(t, b)))
	}
	goCommand(t, dir, "vet", "./...")
	equal(t, goCommand(t, dir, "run", "."), testenv.Read(t, filepath.Join(dir, "want")))
}

var directive = regexp.MustCompile(`(?m)^\s*(//go:generate|//line|// ?\+build)`)

func checkSource(t *testing.T, file codegen.File) {
	if filepath.Ext(file.Name) != ".go" {
		return
	}
	if formatted, err := format.Source(file.Data); err != nil || !bytes.Equal(formatted, file.Data) {
		t.Errorf("%s is not as gofmt writes it: %v", file.Name, err)
	}
	if !bytes.HasPrefix(file.Data, []byte(codegen.Mark+"\n")) || directive.Match(file.Data) {
		t.Errorf("%s lacks the mark, or has a directive from a doc", file.Name)
	}
}
