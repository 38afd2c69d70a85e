package project_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

// resaveAll has LibreOffice open each file of one extension under root, and save it over itself.
func resaveAll(t *testing.T, root, profile, ext string, options ...string) {
	t.Helper()
	// One run converts into one folder, so the files are gathered under numbered names.
	in, out := t.TempDir(), t.TempDir()
	originals := map[string]string{}
	installation := "-env:UserInstallation=file:///" + strings.TrimPrefix(filepath.ToSlash(profile), "/")
	args := append([]string{installation, "--headless"}, options...)
	args = append(args, "--outdir", out)
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) != ext || strings.Contains(path, "testdata") {
			return err
		}
		name := strconv.Itoa(len(originals)) + ext
		originals[name], args = path, append(args, filepath.Join(in, name))
		return os.Rename(path, filepath.Join(in, name))
	})
	if err != nil || len(originals) == 0 {
		t.Fatalf("found %d %s files: %v", len(originals), ext, err)
	}
	output, err := exec.CommandContext(t.Context(), testenv.LibreOffice(t), args...).CombinedOutput()
	for name, path := range originals {
		if err != nil || os.Rename(filepath.Join(out, name), path) != nil {
			t.Fatalf("%s was not converted: %v\n%s", path, err, output)
		}
	}
}

func TestOwnSheetsSurviveLibreOffice(t *testing.T) {
	testenv.LibreOffice(t)
	root, profile := t.TempDir(), t.TempDir()
	if err := os.CopyFS(root, os.DirFS(filepath.Join(testenv.Root(t), "rules"))); err != nil {
		t.Fatal(err)
	}
	testenv.Write(t, filepath.Join(root, "sample", "rulesheet.yaml"), resavedProject)
	testenv.Write(t, filepath.Join(root, "sample", "items.xlsx"),
		resavedWorkbook(t, 3, 2, true, map[int]string{5: "0%", 7: "d/m/yy", 8: "[h]:mm"}))
	files, _ := filepath.Glob(filepath.Join(root, "*", "rulesheet.yaml"))
	before := map[string]string{}
	for _, file := range files {
		before[file] = valuesOf(t, file)
	}
	// Commas, quotes and UTF-8; as in the import dialog, 4/5 is not taken for a date.
	const csvFilter = "Text - txt - csv (StarCalc):44,34,76"
	resaveAll(t, root, profile, ".xlsx", "--convert-to", "xlsx")
	resaveAll(t, root, profile, ".csv", "--infilter="+csvFilter+",1,,1033,false,false", "--convert-to", "csv:"+csvFilter)
	for _, file := range files {
		if after := valuesOf(t, file); after != before[file] || !strings.Contains(after, "{") {
			t.Errorf("%s reads differently:\n%.2000s", file, after)
		}
	}
}
