package codegen_test

import (
	"os/exec"
	"path/filepath"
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
