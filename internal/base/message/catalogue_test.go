package message_test

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/constant"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/txtar"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

const module = "github.com/rulesheet/rulesheet/"

var (
	// wordless matches a template that needs no translation, though it may have one.
	wordless     = regexp.MustCompile(`^(\{\?|\{@?\w+(:(quoted|code|grouped|capital|and|or))*\}|[ }])*$`)
	sayCall      = regexp.MustCompile(`\bsay\(\s*'([^'\\]*)'`)
	mismatchCall = regexp.MustCompile(`(refuse\(want, "|mismatch\("%s: )([^"]*)"[,)]`)
	anArgument   = regexp.MustCompile(`\{\{|\{\?|\}|\{(@?[A-Za-z]+)((?::[^{}:]*)*)\}`)
	knownStyles  = regexp.MustCompile(`^(:(quoted|code|grouped|and|or|commas|[#、，；]))*$`)
	scriptStyles = regexp.MustCompile(`^(:(quoted|code|grouped|commas|[#、，；]))?$`)
)

// said maps each text that the rulesheet command can say to the catalogue's file for it.
type said map[string]string

func (s said) add(text, file string) {
	if s[text] == "" {
		s[text] = file + ".json"
	}
}

func TestEveryMessageHasItsChinese(t *testing.T) {
	texts, scripts := said{}, said{}
	texts.addPackages(t)
	texts.addDocuments(t)
	for _, call := range matches(t, "internal/command/report/page/*.js", sayCall) {
		texts.add(call[1], "page")
		scripts.add(call[1], "page")
	}
	for _, call := range matches(t, "codegen/table/*.go", mismatchCall) {
		texts.add(string(message.Printf("%s: "+call[2], nil).Template()), "codegen")
	}
	found := said{}
	files, _ := filepath.Glob("zh/*.json")
	for _, file := range files {
		var entries map[string]string
		if err := json.Unmarshal([]byte(testenv.Read(t, file)), &entries); err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		for english, chinese := range entries {
			switch {
			case texts[english] == "":
				t.Errorf("nothing says this, so take it out of %s:\n %q", file, english)
			case found[english] != "":
				t.Errorf("this is in both %s and %s:\n %q", found[english], file, english)
			case chinese == "":
				t.Errorf("%s has no Chinese for:\n %q", file, english)
			case texts[english] != "codes.json":
				if misfit := misfitOfChinese(english, chinese, scripts[english] != ""); misfit != "" {
					t.Errorf("%s: %s:\n %q:\n  %q", file, misfit, english, chinese)
				}
			}
			found[english] = file
		}
	}
	for _, english := range slices.Sorted(maps.Keys(texts)) {
		if found[english] == "" && !wordless.MatchString(english) {
			t.Errorf("add this to internal/base/message/zh/%s, with its Chinese:\n %q:\n  \"\",", texts[english], english)
		}
	}
}

// addPackages adds each constant Template in the packages that the command links.
func (s said) addPackages(t *testing.T) {
	byPath := map[string]*packages.Package{}
	for _, p := range source(t) {
		byPath[p.PkgPath] = p
	}
	for queue := []string{module + "cmd/rulesheet"}; len(queue) > 0; queue = queue[1:] {
		p := byPath[queue[0]]
		if p == nil {
			continue
		}
		delete(byPath, queue[0])
		queue = append(queue, slices.Sorted(maps.Keys(p.Imports))...)
		for _, file := range p.Syntax {
			for node := range ast.Preorder(file) {
				expr, _ := node.(ast.Expr)
				if known := p.TypesInfo.Types[expr]; known.Value != nil && strings.HasSuffix(known.Type.String(), "/message.Template") {
					s.add(constant.StringVal(known.Value), fileOf(strings.TrimPrefix(p.PkgPath, module)))
				}
			}
		}
	}
}

// fileOf names the catalogue's file for a package. Small packages share that of the folder above.
func fileOf(folder string) string {
	for prefix, file := range map[string]string{
		"cmd": "cmd", "codegen": "codegen", "ingest": "ingest", "internal/base": "base", "schema/internal": "cells",
		"internal/command/adopt": "adopt",
	} {
		if strings.HasPrefix(folder, prefix) {
			return file
		}
	}
	return path.Base(folder)
}

// addDocuments adds each paragraph of the codes' documents, and the notes on their files.
func (s said) addDocuments(t *testing.T) {
	documents, _ := filepath.Glob(filepath.Join(testenv.Root(t), "schema", "check", "explain", "*.txtar"))
	for _, document := range documents {
		archive := txtar.Parse([]byte(testenv.Read(t, document)))
		for paragraph := range strings.SplitSeq(strings.TrimSpace(string(archive.Comment)), "\n\n") {
			s.add(paragraph, "codes")
		}
		for _, file := range archive.Files {
			_, note, _ := strings.Cut(file.Name, ", ")
			s.add(note, "codes")
		}
	}
}

func matches(t *testing.T, glob string, pattern *regexp.Regexp) (found [][]string) {
	files, _ := filepath.Glob(filepath.Join(testenv.Root(t), glob))
	for _, file := range files {
		found = append(found, pattern.FindAllStringSubmatch(testenv.Read(t, file), -1)...)
	}
	if found == nil {
		t.Errorf("no message was found in %s", glob)
	}
	return found
}

func misfitOfChinese(english, chinese string, isInScript bool) string {
	for _, piece := range anArgument.FindAllStringSubmatch(chinese, -1) {
		if !knownStyles.MatchString(piece[2]) || isInScript && !scriptStyles.MatchString(piece[2]) {
			return piece[0] + " has a form that cannot be used here"
		}
	}
	if strings.Contains(anArgument.ReplaceAllString(chinese, ""), "{") {
		return "a placeholder is malformed"
	}
	if want, got := argumentsOf(english), argumentsOf(chinese); !slices.Equal(want, got) {
		return fmt.Sprintf("the Chinese has the arguments %q, and should have %q", got, want)
	}
	return ""
}

// argumentsOf lists those that a template shows, each with what a translation must keep: its quotes, and whether it is optional.
func argumentsOf(template string) (arguments []string) {
	isOptional := false
	for _, piece := range anArgument.FindAllStringSubmatch(template, -1) {
		name, styles := piece[1], piece[2]
		switch {
		case name == "":
			isOptional = piece[0] == "{?" || isOptional && piece[0] != "}"
			continue
		case strings.Contains(styles, "|") && !strings.Contains(styles, "#"):
			continue // it only makes a word agree
		}
		for _, kept := range []string{":quoted", ":code"} {
			if strings.Contains(styles, kept) {
				name += kept
			}
		}
		if isOptional {
			name = "?" + name
		}
		arguments = append(arguments, name)
	}
	slices.Sort(arguments)
	return slices.Compact(arguments)
}
