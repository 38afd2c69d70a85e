package codegen_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/codegen"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema"
)

// C#'s driver makes its calls by reflection, so that little is compiled. It finds things by the order of their declaration.
var csharpLanguage = language{
	name: "csharp",
	// The projects share one copy of the library, in the namespace around theirs.
	generate: func(t *testing.T, s *subject) []codegen.File {
		files := csharpFolder(t, s.build, fmt.Sprint("Suite.P", s.number))
		return lists.Filter(files, func(f codegen.File) bool { return !isLibrary(f) })
	},
	build: func(t *testing.T, dir string, subjects []*subject) []*exec.Cmd {
		sdk := testenv.DotNet(t)
		writeFiles(t, dir, lists.Filter(csharpFolder(t, load(t, "testdata/wide", ""), "Suite"), isLibrary))
		var calls strings.Builder
		for _, s := range subjects {
			for _, c := range s.calls {
				fmt.Fprintf(&calls, "%s,%d,%d ", c.op, max(slices.Index(s.Tables, c.table), slices.Index(s.Enums, c.enum)), len(c.by))
			}
			calls.WriteString("\n")
		}
		testenv.Write(t, filepath.Join(dir, "calls"), calls.String())
		// A game may be compiled with overflow checks, so the code must not rely on their absence.
		suite, driver := filepath.Join(dir, "Suite.dll"), filepath.Join(dir, "Driver.dll")
		testenv.Check(t, sdk.Library(suite, "-checked", dir))
		testenv.Check(t, sdk.Program(driver, "-reference:"+suite, "-nullable", "-warnaserror", "testdata/conformance/Driver.cs"))
		return []*exec.Cmd{sdk.Command(driver)}
	},
}

func csharpFolder(t *testing.T, b *schema.Build, namespace string) []codegen.File {
	t.Helper()
	files, err := codegen.Folder(b, schema.Output{Language: "csharp", Namespace: namespace})
	testenv.Check(t, err)
	return files
}

func isLibrary(f codegen.File) bool { return f.Name == "Library.g.cs" }
