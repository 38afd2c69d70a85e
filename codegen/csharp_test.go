package codegen_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/codegen"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema"
)

// wordsProject has a struct named for each word that generated code or its library could mean as a type, and a column too.
func wordsProject(t *testing.T, files []codegen.File) *schema.Build {
	var found []string
	for _, file := range lists.Filter(files, func(f codegen.File) bool { return filepath.Ext(f.Name) == ".cs" }) {
		code := regexp.MustCompile(`//.*|"[^"]*"`).ReplaceAllString(string(file.Data), "")
		found = append(found, regexp.MustCompile(`\b[A-Z]\w*`).FindAllString(code, -1)...)
	}
	found = append(found, "MethodImplAttribute", "ThreadStaticAttribute", "MaybeNullWhenAttribute", "𠀀", "Finalize", "名称")
	var structs, columns string
	for _, word := range lists.Distinct(found) {
		structs += fmt.Sprintf("  %q: {%[1]q: int, one: ref<picks>}\n", word)
		columns += fmt.Sprintf("      %q: {type: %q, omissible: true}\n", word, word+"?")
	}
	var icons strings.Builder
	for i := range 9000 {
		fmt.Fprintf(&icons, "图标/%d.png,name %d\n", i%2000, i)
	}
	return load(t, testenv.Folder(t, `-- rulesheet.yaml --
version: 1
csharp: {out: words}
enums: {all: [all, name], parse: [a], 品质: [普通]}
structs:
`+structs+`tables:
  picks:
    source: picks.csv
    key: class
    names: base
    columns: {class: all, base: string, this: int}
    index: [[class, base, this]]
    pool: {weight: this, rolls: 2, distinct: true}
  spans:
    source: spans.csv
    columns: {from: date, to: date, big: decimal, small: decimal}
    bands: {from: from, to: to, exclusive: false}
  icons: {source: icons.csv, columns: {icon: string, name: string}}
  道具: {source: things.csv, key: 编号, columns: {编号: int, 品质: 品质}}
  words:
    source: words.csv
    columns:
      by: decimal
      link: {type: ref, by: by, to: {1.5: picks}}
      shape: {type: union, to: {a: TResult, b: Func, c: null}}
`+columns+`-- picks.csv --
class,base,this
all,All,1
name,PicksKeys,2
-- spans.csv --
from,to,big,small
0001-01-01,9999-12-31,-999999999999999999,0.000000007450580596923828125
-- things.csv --
编号,品质
-1,普通
-- words.csv --
by,link,shape
-- icons.csv --
icon,name
`+icons.String()), "")
}

func TestCSharpAsAProgramUsesIt(t *testing.T) {
	sdk, dir := testenv.DotNet(t), t.TempDir()
	in := func(name string) string { return filepath.Join(dir, name) }
	sample := csharpFolder(t, load(t, "testdata/sample", ""), "Sample")
	writeFiles(t, in("Sample"), sample)
	writeFiles(t, in("Words"), csharpFolder(t, wordsProject(t, sample), "Studio.Math"))
	finer := testenv.Copy(t, "testdata/sample")
	testenv.Write(t, filepath.Join(finer, "moments.csv"), "day,at,wait\n2026-03-04,2026-03-04T00:00:00Z,1.00000005s\n")
	testenv.Write(t, in("finer.bytes"), string(snapshot(t, load(t, finer, ""))))

	// A plain *.cs names all of a folder's code.
	sources, _ := filepath.Glob(in("Words/*.cs"))
	testenv.Check(t, sdk.Library(in("Words.dll"), sources...))
	testenv.Check(t, sdk.Program(in("Program.dll"), "-reference:"+in("Words.dll"), "-nullable", "-warnaserror",
		in("Sample"), "testdata/csharp"))
	run := sdk.Command(in("Program.dll"), filepath.Join(testenv.Root(t), "codegen", "testdata", "draws"))
	equal(t, printed(t, run, dir), testenv.Read(t, "testdata/csharp/want.txt"))
}

func TestTheManualsCSharpRuns(t *testing.T) {
	sdk, dir := testenv.DotNet(t), t.TempDir()
	page := testenv.Read(t, filepath.Join(testenv.Root(t), "docs", "csharp.md"))
	for _, file := range regexp.MustCompile("(?s)`([\\w.]+)`:\n\n```\\w+\n(.*?)```").FindAllStringSubmatch(page, -1) {
		testenv.Write(t, filepath.Join(dir, file[1]), file[2])
	}
	writeFiles(t, filepath.Join(dir, "GameData"), csharpFolder(t, load(t, dir, ""), "GameData"))
	testenv.Check(t, sdk.Program(filepath.Join(dir, "Program.dll"), "-langversion:9", "-nullable", "-warnaserror", dir))
	equal(t, printed(t, sdk.Command("Program.dll"), dir), testenv.Read(t, filepath.Join(dir, "output.txt")))
}

func printed(t *testing.T, program *exec.Cmd, dir string) string {
	program.Dir = dir
	out, err := program.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return strings.ReplaceAll(string(out), "\r\n", "\n")
}
