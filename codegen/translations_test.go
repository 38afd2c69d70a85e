package codegen_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/rulesheet/rulesheet/codegen"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/project"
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

func TestAProgramLoadsTheSnapshotOfAnotherLanguage(t *testing.T) {
	dir := unpack(t, "languages")
	testenv.Write(t, filepath.Join(dir, "go.mod"), "module game\ngo 1.23\n")
	german, err := project.Load(dir, project.Options{Language: "de"})
	testenv.Check(t, err)
	writeFiles(t, filepath.Join(dir, "data"), generate(t, german.Build, codegen.GoOptions{Package: "data", Standalone: "game/data"}))
	for format := 1; format <= 2; format++ {
		testenv.Write(t, filepath.Join(dir, fmt.Sprint(format)), string(snapshot(t, inFormat(format, load(t, dir, "")))))
	}
	equal(t, goCommand(t, dir, "run", ".", "1", "2"), testenv.Read(t, filepath.Join(dir, "want")))
}
