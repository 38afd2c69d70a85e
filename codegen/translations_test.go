package codegen_test

import (
	"path/filepath"
	"testing"

	"github.com/rulesheet/rulesheet/codegen"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

func TestATranslationFallsBackToItsSource(t *testing.T) {
	dir := unpack(t, "translations")
	testenv.Write(t, filepath.Join(dir, "go.mod"), "module game\ngo 1.23\n")
	whole := load(t, dir, "")
	writeFiles(t, filepath.Join(dir, "data"), generate(t, whole, codegen.GoOptions{Package: "data", Standalone: "game/data"}))
	client := generate(t, forTarget(whole, "client"), codegen.GoOptions{Package: "client", Standalone: "game/client"})
	writeFiles(t, filepath.Join(dir, "client"), client)
	equal(t, goCommand(t, dir, "run", "."), testenv.Read(t, filepath.Join(dir, "want")))
}
