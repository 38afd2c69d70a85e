package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/rulesheet/rulesheet/internal/testkit/scripttest"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

var update = flag.Bool("update", false, "rewrite the files that scripts compare with")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"ruleplay": main})
}

// TestScripts runs testdata/script. In a script, $ROOT is this module's folder,
// and rulesheet is on the PATH.
func TestScripts(t *testing.T) {
	root, bin := testenv.Root(t), t.TempDir()
	if out, err := exec.Command("go", "build", "-o", bin, filepath.Join(root, "cmd", "rulesheet")).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": scripttest.Status, "copydir": copyDir, "replace": scripttest.Replace,
		},
		RequireExplicitExec: true,
		UpdateScripts:       *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", root)
			env.Setenv("PATH", bin+string(os.PathListSeparator)+env.Getenv("PATH"))
			return nil
		},
	})
}

// copyDir is "copydir FROM TO".
func copyDir(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: copydir FROM TO")
	}
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(ts.MkAbs(args[0]))))
}
