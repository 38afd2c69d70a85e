package main

import (
	"errors"
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/rulesheet/rulesheet/internal/testkit/scripttest"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

var update = flag.Bool("update", false, "rewrite the files that scripts compare with")

// gitEnvironment keeps git from reading the settings of whoever runs the tests.
var gitEnvironment = []string{
	"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
	"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
	"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
}

func TestMain(m *testing.M) {
	testscript.Main(inEnglish{m}, map[string]func(){"rulesheet": main})
}

// inEnglish runs the tests without the developer's own language. A script's rulesheet does not pass through it.
type inEnglish struct{ *testing.M }

func (m inEnglish) Run() int {
	_ = os.Unsetenv(languageVariable)
	return m.M.Run()
}

// scriptCommands are what scripts can use besides testscript's own.
var scriptCommands = map[string]func(*testscript.TestScript, bool, []string){
	"status":  scripttest.Status,
	"replace": scripttest.Replace,
	"saveas":  scripttest.SaveAs,
}

// TestScripts runs testdata/script. In a script, $ROOT is this module's folder.
func TestScripts(t *testing.T) {
	root := testenv.Root(t)
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		Cmds:                scriptCommands,
		RequireExplicitExec: true,
		UpdateScripts:       *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", root)
			for _, setting := range gitEnvironment {
				name, value, _ := strings.Cut(setting, "=")
				env.Setenv(name, value)
			}
			return nil
		},
	})
}

func TestEveryCommandHasAnExample(t *testing.T) {
	for _, command := range rootCommand().Commands() {
		if command.Short == "" || !strings.Contains(command.Example, "rulesheet "+command.Name()) {
			t.Errorf("%s lacks a summary or an example", command.Name())
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestOutputThatCannotBeWritten(t *testing.T) {
	for _, argument := range []string{"version", "--help"} {
		var stderr strings.Builder
		if got := run([]string{argument}, fullDisk{}, &stderr); got != 2 || !strings.Contains(stderr.String(), "no space left") {
			t.Errorf("%s: status %d, and %q", argument, got, stderr.String())
		}
	}
}
