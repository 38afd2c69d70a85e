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
)

// Go's driver makes its calls by reflection, so that little is compiled. It learns the names from the generated source.
var goLanguage = language{
	name: "go",
	// The packages share one copy of the library.
	generate: func(t *testing.T, s *subject) []codegen.File {
		files := generate(t, s.build, codegen.GoOptions{Package: s.folder(), Standalone: "game"})
		return lists.Filter(files, func(f codegen.File) bool { return !strings.HasPrefix(f.Name, codegen.LibraryFolder+"/") })
	},
	build: func(t *testing.T, dir string, subjects []*subject) []*exec.Cmd {
		library := generate(t, load(t, "testdata/wide", ""), codegen.GoOptions{Package: "p", Standalone: "game"})
		writeFiles(t, dir, lists.Filter(library, func(f codegen.File) bool { return strings.Contains(f.Name, "/") }))
		var imports, projects string
		for _, s := range subjects {
			imports += fmt.Sprintf("import \"game/%s\"\n", s.folder())
			projects += goProject(s)
		}
		testenv.Write(t, filepath.Join(dir, "projects.go"), "package main\n"+imports+"var projects = []project{\n"+projects+"}\n")
		testenv.Write(t, filepath.Join(dir, "driver.go"), testenv.Read(t, "testdata/conformance/driver.go"))
		testenv.Write(t, filepath.Join(dir, "go.mod"), "module game\ngo 1.23\n")
		goCommand(t, dir, "build", "-gcflags=game/p...=-N -l -dwarf=false", "-ldflags=-s -w", "-o", "driver.exe")
		return []*exec.Cmd{exec.Command(filepath.Join(dir, "driver.exe"))}
	},
}

var (
	goMethod   = regexp.MustCompile(`(?m)^func \(\w \*?(\S+)\) ([A-Z]\S*|\p{Lu}\S*)\((.*)`)
	goCase     = regexp.MustCompile(`(?m)^func \((\S+)\) is(\S+)\(\)`)
	goValues   = regexp.MustCompile(`(?m)^func (\S+)\(\) \[\]`)
	goConstant = regexp.MustCompile(`(?m)^\t(\S+) +\S+ += `)
	goTable    = regexp.MustCompile(`(?m)^type (\S+) struct \{\n\trows +\[\](\S+)`)
)

func goProject(s *subject) string {
	p, source := s.folder(), string(s.files[0].Data)+string(s.files[1].Data)
	methods, followers, cases := map[string][]string{}, map[string][]string{}, map[string][]string{}
	for _, m := range goMethod.FindAllStringSubmatch(source, -1) {
		if strings.HasPrefix(m[3], "t *Tables)") {
			followers[m[1]] = append(followers[m[1]], m[2])
		} else {
			methods[m[1]] = append(methods[m[1]], m[2])
		}
	}
	for _, m := range goCase.FindAllStringSubmatch(source, -1) {
		cases[m[2]] = append(cases[m[2]], m[1])
	}
	enums, tables := goValues.FindAllStringSubmatch(source, -1), goTable.FindAllStringSubmatch(source, -1)
	declared := goConstant.FindAllStringSubmatch(string(s.files[0].Data), -1)
	constants := lists.Map(declared, func(m []string) string { return p + "." + m[1] })
	listed := lists.Filter(s.Tables, func(t *ir.Table) bool { return !t.Constants })
	var calls string
	var indexes []string
	for _, c := range s.calls {
		var method string
		var values []string
		switch at := slices.Index(listed, c.table); {
		case c.op == opMembers:
			values = []string{p + "." + enums[slices.Index(s.Enums, c.enum)][1] + "()"}
		case c.op == opNames:
			values, constants = constants[:len(c.table.Names)], constants[len(c.table.Names):]
		case c.op == opRows && at >= 0:
			indexes = lists.Filter(methods[tables[at][1]], regexp.MustCompile("^(Get)?By").MatchString)
		case c.index != nil:
			method, indexes = indexes[0], indexes[1:]
		case c.op == opIn:
			method = methods[tables[at][2]][0]
		case c.op == opBandAt && c.table.Meaning("ladder") == nil:
			method = "At"
		}
		calls += fmt.Sprintf("{%q, %d, %q, []any{%s}},\n", c.op, slices.Index(s.Tables, c.table), method, strings.Join(values, ", "))
	}
	return fmt.Sprintf("{%s.Embedded, %[1]s.Load, %#v, %#v, []call{\n%s}},\n", p, followers, cases, calls)
}
