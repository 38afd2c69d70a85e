package codegen_test

import (
	"path/filepath"
	"testing"

	"github.com/rulesheet/rulesheet/codegen"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

func TestOverlapsLastDaysAndFeaturedPrizes(t *testing.T) {
	dir := unpack(t, "events")
	testenv.Write(t, filepath.Join(dir, "go.mod"), "module game\ngo 1.23\n")
	files := generate(t, load(t, dir, ""), codegen.GoOptions{Package: "data", Standalone: "game/data"})
	writeFiles(t, filepath.Join(dir, "data"), files)
	equal(t, goCommand(t, dir, "run", "."), testenv.Read(t, filepath.Join(dir, "want")))
}
