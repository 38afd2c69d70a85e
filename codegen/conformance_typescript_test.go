package codegen_test

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/codegen"
	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema"
)

// TypeScript's driver finds fields and methods by their order, and is told only their types.
var typeScriptLanguage = language{
	name: "typescript",
	// The folders share one copy of the library.
	generate: func(t *testing.T, s *subject) []codegen.File {
		markBigInts(s.build, strings.HasPrefix(s.name, "random/") && strings.ContainsAny(s.name, "13"))
		own := lists.Filter(typeScript(t, s.build), func(f codegen.File) bool { return !strings.Contains(f.Name, "/") })
		return append(own, codegen.File{Name: "runtime/index.ts", Data: []byte(`export * from "../../runtime/index.js";`)})
	},
	build: func(t *testing.T, dir string, subjects []*subject) []*exec.Cmd {
		library := typeScript(t, load(t, "testdata/wide", ""))
		writeFiles(t, dir, lists.Filter(library, func(f codegen.File) bool { return strings.Contains(f.Name, "/") }))
		var imports, projects string
		for _, s := range subjects {
			imports += fmt.Sprintf("import * as %s from \"./%[1]s/index.js\";\n", s.folder())
			projects += typeScriptProject(t, s)
		}
		testenv.Write(t, filepath.Join(dir, "main.ts"), imports+"import { serve } from \"./driver.js\";\nserve([\n"+projects+"]);\n")
		testenv.Write(t, filepath.Join(dir, "driver.ts"), testenv.Read(t, "testdata/conformance/driver.ts"))
		return []*exec.Cmd{compileTypeScript(t, dir)}
	},
}

// markBigInts does what `bigint: true` does, for the columns that need it or for every int.
func markBigInts(b *schema.Build, every bool) {
	var mark func(*schema.Type)
	mark = func(t *schema.Type) {
		if t != nil {
			t.Plain().BigInt = true
			mark(t.Key)
			mark(t.Elem)
		}
	}
	isInt := func(_ *schema.Column, t *schema.Type) bool { return t.Kind == schema.KindInt }
	for _, rows := range b.Tables {
		for _, c := range rows.Table.Columns {
			rows.Walk(c, isInt, func(p schema.Part) { p.Type.BigInt = p.Type.BigInt || p.Value.Int() > 1<<53 || p.Value.Int() < -1<<53 })
			if every {
				mark(c.Type)
			}
		}
	}
	for _, s := range b.Spec.Structs {
		for i := 0; every && i < len(s.Fields); i++ {
			mark(s.Fields[i].Type)
		}
	}
}

// shownType is a type as the driver has it.
type shownType struct {
	Kind  ir.Kind     `json:"kind"`
	Parts []shownType `json:"parts,omitempty"`
	// Name is that of a union's case.
	Name string `json:"name,omitempty"`
}

// shownCall is a call as the driver has it.
type shownCall struct {
	Op operation `json:"op"`
	// At is the position of its table or enum.
	At        int         `json:"at"`
	Arguments []shownType `json:"arguments"`
	Type      shownType   `json:"type,omitzero"`
	// Range is the part of the project's constants that are its table's.
	Range [2]int `json:"range,omitzero"`
	Index int    `json:"index"`
}

func showType(t *ir.Type) shownType {
	shown := shownType{Kind: t.Kind}
	switch {
	case t.Kind == ir.KindUint64 || t.Kind == ir.KindInt && t.BigInt:
		shown.Kind = "bigint"
	case t.Struct != nil:
		return showRecord(t.Struct)
	case t.Union != nil:
		shown.Parts = lists.Map(t.Union.Structs, showRecord)
		for i, name := range t.Union.Names {
			shown.Parts[i].Name = name
		}
	case t.Key != nil:
		shown.Parts = []shownType{showType(t.Key), showType(t.Elem)}
	case t.Elem != nil:
		shown.Parts = []shownType{showType(t.Elem)}
	}
	return shown
}

func showField(f *ir.Field) shownType { return showType(f.Type) }

func showRecord(r *ir.Record) shownType {
	return shownType{ir.KindStruct, lists.Map(r.Fields, showField), r.Name}
}

var (
	typeScriptEnum     = regexp.MustCompile(`(?m)^export const (\S+): rt\.Enum<`)
	typeScriptConstant = regexp.MustCompile(`(?m)^export const (\S+): [^\s.]+ = `)
)

func typeScriptProject(t *testing.T, s *subject) string {
	// The subject's own program was made before its ints were marked.
	p, source := ir.New(s.build), string(s.files[1].Data)
	exported := func(pattern *regexp.Regexp) string {
		found := pattern.FindAllStringSubmatch(source, -1)
		return strings.Join(lists.Map(found, func(m []string) string { return s.folder() + "." + m[1] }), ", ")
	}
	var calls []shownCall
	var constants int
	for _, c := range callsOf(p) {
		described := shownCall{Op: c.op, At: max(slices.Index(p.Tables, c.table), slices.Index(p.Enums, c.enum))}
		arguments := lists.Filter(append(slices.Clip(c.by), c.value), func(f *ir.Field) bool { return f != nil })
		described.Arguments = lists.Map(arguments, showField)
		switch {
		case c.op == opRows:
			described.Type = showRecord(&c.table.Record)
		case c.op == opNames:
			described.Type = showField(c.table.Key[0])
			described.Range = [2]int{constants, constants + len(c.table.Names)}
			constants += len(c.table.Names)
		case c.index != nil:
			// An index that only a ref needs has a method too.
			has := func(x *ir.Index) bool {
				return c.op == opOne == slices.Contains(c.table.Unique, x) || c.op == opAll && x.Declared
			}
			described.Index = slices.Index(lists.Filter(c.table.Indexes, has), c.index)
		case c.op == opOpen || c.op == opPick:
			if entries := c.table.Pool().Field("entries"); entries != nil {
				described.Type = showType(entries.Type.Elem)
			}
		}
		calls = append(calls, described)
	}
	text, err := json.Marshal(calls)
	testenv.Check(t, err)
	literal, _ := json.Marshal(string(text))
	return fmt.Sprintf("{ load: %s.load, enums: [%s], constants: [%s], calls: JSON.parse(%s) },\n",
		s.folder(), exported(typeScriptEnum), exported(typeScriptConstant), literal)
}
