package codegen_test

import (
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

var luaVersions = []string{"lua5.3", "lua5.4"}

// Lua's driver is told each project's types and calls. It learns the methods' names from the annotations, which tests those too.
var luaLanguage = language{
	name:     "lua",
	generate: func(t *testing.T, s *subject) []codegen.File { return luaFolder(t, s.build) },
	build: func(t *testing.T, dir string, subjects []*subject) (drivers []*exec.Cmd) {
		for _, version := range luaVersions {
			drivers = append(drivers, exec.Command(testenv.Program(t, version), "-E", "driver.lua"))
		}
		check := exec.Command(testenv.Program(t, "luacheck"), "--no-config", "--quiet", "--no-color", "--std=lua53")
		for _, s := range subjects {
			testenv.Write(t, filepath.Join(dir, s.folder(), "calls.lua"), luaProject(s))
			// The public cases have nothing that the others lack, and luacheck is slow.
			if !strings.HasPrefix(s.name, "cases/") {
				check.Args = append(check.Args, s.folder()+"/init.lua", s.folder()+"/schema.lua", s.folder()+"/types.lua")
			}
		}
		check.Dir = dir
		check.Args = append(check.Args, "p0/lib")
		if said, err := check.CombinedOutput(); err != nil {
			t.Errorf("luacheck: %v\n%s", err, said)
		}
		testenv.Write(t, filepath.Join(dir, "driver.lua"), testenv.Read(t, "testdata/conformance/driver.lua"))
		return drivers
	},
}

func luaFolder(t *testing.T, b *schema.Build) []codegen.File {
	files, err := codegen.Folder(b, schema.Output{Language: "lua", Out: "gamedata"})
	testenv.Check(t, err)
	return files
}

var (
	luaExport = regexp.MustCompile(`(?m)^M(\S+) = `)
	luaClass  = regexp.MustCompile(`(?m)^---(A row of|The constants of|The struct|The table) .*\n(?:---.*\n)*`)
	luaMethod = regexp.MustCompile(`(?m)^---@field (\S+) fun\(`)
)

func luaText(text string) string {
	return `"` + strings.ReplaceAll(strings.Trim(quoted(text), `"`), "%", `\x`) + `"`
}

func luaList[T any](of []T, write func(T) string) string {
	return "{" + strings.Join(lists.Map(of, write), ", ") + "}"
}

// luaNames has what a project's generated code calls things, as Lua expressions.
type luaNames struct {
	*subject
	records []*ir.Record
	// exports has the enums and then the named keys.
	exports []string
	// methods has those of each record, and indexes those of each table that find rows by an index.
	methods [][]string
	indexes map[*ir.Table][]string
}

func newLuaNames(s *subject) *luaNames {
	n := &luaNames{subject: s, indexes: map[*ir.Table][]string{}}
	n.records = append(lists.Map(s.Tables, func(t *ir.Table) *ir.Record { return &t.Record }), s.Structs...)
	for _, export := range luaExport.FindAllStringSubmatch(string(s.files[0].Data), -1) {
		n.exports = append(n.exports, "M"+export[1])
	}
	for _, class := range luaClass.FindAllStringSubmatch(string(s.files[2].Data), -1) {
		var methods []string
		for _, method := range luaMethod.FindAllStringSubmatch(class[0], -1) {
			methods = append(methods, `"`+strings.Trim(method[1], `["]`)+`"`)
		}
		if class[1] == "The table" {
			n.indexes[s.Tables[len(n.methods)-1]] = lists.Filter(methods, regexp.MustCompile(`^"(get_)?by_`).MatchString)
		} else {
			n.methods = append(n.methods, methods)
		}
	}
	return n
}

func (n *luaNames) record(r *ir.Record) string { return fmt.Sprint(slices.Index(n.records, r) + 1) }

func (n *luaNames) typ(t *ir.Type) string {
	var more string
	switch {
	case t.Enum != nil:
		more = "enum = " + n.exports[slices.Index(n.Enums, t.Enum)]
	case t.Struct != nil:
		more = "record = " + n.record(t.Struct)
	case t.Union != nil:
		cases := lists.Map(lists.UpTo(len(t.Union.Structs)), t.Union.CaseName)
		more = "cases = " + luaList(cases, luaText) + ", records = " + luaList(t.Union.Structs, n.record)
	case t.Key != nil:
		more = "key = " + n.typ(t.Key) + ", elem = " + n.typ(t.Elem)
	case t.Elem != nil:
		more = "elem = " + n.typ(t.Elem)
	}
	return fmt.Sprintf("{kind = %q, %s}", t.Kind, more)
}

func (n *luaNames) field(f *ir.Field) string {
	if f == nil {
		return "nil"
	}
	return fmt.Sprintf("{name = %s, type = %s}", luaText(f.Name), n.typ(f.Type))
}

func luaProject(s *subject) string {
	n := newLuaNames(s)
	source := fmt.Sprintf("local M = require(%q)\nreturn {module = M, records = {\n", s.folder())
	for i, r := range n.records {
		followers := strings.Join(n.methods[i][:len(followersOf(r))], ", ")
		source += fmt.Sprintf("{fields = %s, followers = {%s}},\n", luaList(r.Fields, n.field), followers)
	}
	source += "}, tables = " + luaList(s.Tables, func(t *ir.Table) string { return luaText(t.Name) }) + ", calls = {\n"
	keys := n.exports[len(s.Enums):]
	for _, c := range s.calls {
		more, at := "", slices.Index(s.Tables, c.table)
		switch {
		case c.op == opMembers:
			more = "enum = " + n.exports[slices.Index(s.Enums, c.enum)]
		case c.op == opNames:
			more = fmt.Sprintf("key = %s, keys = {%s}", n.typ(c.table.Key[0].Type), strings.Join(keys[:len(c.table.Names)], ", "))
			keys = keys[len(c.table.Names):]
		case c.index != nil:
			more, n.indexes[c.table] = "method = "+n.indexes[c.table][0], n.indexes[c.table][1:]
		case c.op == opIn:
			more = "method = " + n.methods[at][len(n.methods[at])-1]
		case c.op == opBandAt && c.table.Meaning("ladder") == nil:
			more = `method = "at"`
		case c.op == opOpen || c.op == opPick:
			more = "entries = " + n.field(c.table.Pool().Field("entries"))
		}
		source += fmt.Sprintf("{op = %q, table = %d, by = %s, value = %s, %s},\n",
			c.op, at+1, luaList(c.by, n.field), n.field(c.value), more)
	}
	return source + "}}\n"
}
