package codegen_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/codegen"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema"
)

func typeScript(t *testing.T, b *schema.Build) []codegen.File {
	files, err := codegen.Folder(b, schema.Output{Language: "typescript"})
	testenv.Check(t, err)
	return files
}

// compileTypeScript checks main.ts and all that it imports, as strictly as the library is, and returns what runs it.
func compileTypeScript(t *testing.T, dir string) *exec.Cmd {
	tsc, node := testenv.Program(t, "tsc"), testenv.Program(t, "node")
	writeFiles(t, dir, []codegen.File{
		{Name: "strict.json", Data: []byte(testenv.Read(t, "internal/typescript/runtime/tsconfig.json"))},
		{Name: "node.d.ts", Data: []byte(testenv.Read(t, "testdata/conformance/node.d.ts"))},
		{Name: "package.json", Data: []byte(`{"type": "module"}`)},
		{Name: "tsconfig.json", Data: []byte(`{"extends": "./strict.json", "files": ["main.ts", "node.d.ts"],
			"compilerOptions": {"noEmit": false, "outDir": "js", "skipLibCheck": true}}`)},
	})
	if out, err := exec.Command(tsc, "-p", dir).CombinedOutput(); err != nil {
		t.Fatalf("tsc: %v\n%.4000s", err, out)
	}
	run := exec.Command(node, filepath.Join("js", "main.js"))
	run.Dir = dir
	return run
}

// One program holds the manual's example, the test vectors and what the conformance suite cannot ask, since tsc is slow to start.
func TestTypeScriptAsAGameCallsIt(t *testing.T) {
	dir, page := t.TempDir(), testenv.Read(t, "../docs/typescript.md")
	for _, block := range regexp.MustCompile("(?s)`([\\w.]+)`:\n\n```\\w+\n(.*?)```").FindAllStringSubmatch(page, -1) {
		testenv.Write(t, filepath.Join(dir, block[1]), block[2])
	}
	writeFiles(t, filepath.Join(dir, "gamedata"), typeScript(t, load(t, dir, "")))
	_, shown, _ := strings.Cut(page, "$ node game.js\n")
	shown, _, _ = strings.Cut(shown, "```")

	sample := load(t, "testdata/sample", "")
	writeFiles(t, filepath.Join(dir, "narrow"), typeScript(t, sample))
	markBigInts(sample, false)
	writeFiles(t, filepath.Join(dir, "data"), typeScript(t, sample))
	testenv.Check(t, os.CopyFS(dir, os.DirFS("testdata/typescript")))
	testenv.Check(t, os.CopyFS(filepath.Join(dir, "draws"), os.DirFS("testdata/draws")))
	testenv.Write(t, filepath.Join(dir, "main.ts"), `import "./game.js"; import "./vectors.js"; import "./api.js";`)
	out, err := compileTypeScript(t, dir).CombinedOutput()
	if want := shown + testenv.Read(t, "testdata/typescript/want.txt"); err != nil || string(out) != want {
		t.Errorf("%v\ngot:\n%s\nwant:\n%s", err, out, want)
	}
}

func TestDocsStayCommentsInTypeScript(t *testing.T) {
	dir := testenv.Folder(t, `-- rulesheet.yaml --
version: 1
tables:
  t: {source: t.csv, doc: "*/ a\n@ts-nocheck\u2028@internal\n//rulesheet:file mine.ts", columns: {a: int}}
-- t.csv --
a
`)
	want := " * *\\/ a\n * &#64;ts-nocheck &#64;internal\n * //rulesheet:file mine.ts\n */\n"
	if source := string(typeScript(t, load(t, dir, ""))[1].Data); !strings.Contains(source, want) {
		t.Errorf("no %q in\n%s", want, source)
	}
}
