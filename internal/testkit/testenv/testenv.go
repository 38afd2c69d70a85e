// Package testenv finds what some tests need from the machine, and skips them
// when it is absent. With RULESHEET_TEST_ALL set, as in CI, they fail instead.
package testenv

import (
	"context"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rulesheet/rulesheet/internal/testkit/dotnet"
)

// Root returns the folder that holds this module's go.mod.
func Root(tb testing.TB) string {
	tb.Helper()
	for dir := start; ; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			tb.Fatalf("no go.mod in or above %s", start)
		}
	}
}

// start is read before any test can change the working folder.
var start, _ = os.Getwd()

// Shared returns a path in the folder of public test data: RULESHEET_SHARED,
// else "shared" beside the checkout.
func Shared(tb testing.TB, elem ...string) string {
	tb.Helper()
	path := sharedPath(tb, elem)
	// The folder may be a link, which a walk would not enter.
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		lacks(tb, "the public test data at "+path)
	}
	return resolved
}

// HasShared is for a test that has work to do without the public data too.
func HasShared(tb testing.TB, elem ...string) bool {
	_, err := os.Stat(sharedPath(tb, elem))
	return err == nil
}

func sharedPath(tb testing.TB, elem []string) string {
	dir := os.Getenv("RULESHEET_SHARED")
	if dir == "" {
		dir = filepath.Join(Root(tb), "..", "shared")
	}
	return filepath.Join(dir, filepath.Join(elem...))
}

// Cases returns the project file of each public case.
func Cases(tb testing.TB) []string {
	tb.Helper()
	return projectFiles(tb, filepath.Join(Shared(tb, "cases"), "*", "*"))
}

// RuleSets returns the folder of each game's project.
func RuleSets(tb testing.TB) (dirs []string) {
	tb.Helper()
	for _, file := range projectFiles(tb, filepath.Join(Root(tb), "rules", "*")) {
		dirs = append(dirs, filepath.Dir(file))
	}
	return dirs
}

func projectFiles(tb testing.TB, folders string) []string {
	tb.Helper()
	files, _ := filepath.Glob(filepath.Join(folders, "rulesheet.yaml"))
	if len(files) == 0 {
		tb.Fatalf("there are no projects in %s", folders)
	}
	return files
}

// LibreOffice returns the path of LibreOffice's command.
func LibreOffice(tb testing.TB) string {
	tb.Helper()
	return Program(tb, "soffice", "libreoffice")
}

// DotNet returns the .NET 8 SDK.
func DotNet(tb testing.TB) *dotnet.SDK {
	tb.Helper()
	sdk, err := dotnet.Find(Program(tb, "dotnet"))
	if err != nil {
		lacks(tb, "the .NET 8 SDK")
	}
	return sdk
}

// Resave has LibreOffice open workbooks and save each over itself. Their names must differ.
func Resave(tb testing.TB, workbooks ...string) {
	tb.Helper()
	program, out := LibreOffice(tb), tb.TempDir()
	profile := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(tb.TempDir()), "/")}
	ctx, cancel := context.WithTimeout(tb.Context(), 5*time.Minute)
	defer cancel()
	args := []string{"-env:UserInstallation=" + profile.String(), "--headless", "--convert-to", "xlsx", "--outdir", out}
	said, err := exec.CommandContext(ctx, program, append(args, workbooks...)...).CombinedOutput()
	for _, workbook := range workbooks {
		if err == nil {
			err = os.Rename(filepath.Join(out, filepath.Base(workbook)), workbook)
		}
	}
	if err != nil {
		tb.Fatalf("LibreOffice: %v\n%s", err, said)
	}
}

// Program returns the path of the first of the names that is on PATH.
func Program(tb testing.TB, names ...string) string {
	tb.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	lacks(tb, names[0]+" on PATH")
	return ""
}

// Check ends a test whose own setting up has failed.
func Check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func lacks(tb testing.TB, what string) {
	tb.Helper()
	if os.Getenv("RULESHEET_TEST_ALL") != "" {
		tb.Fatal("this test needs " + what)
	}
	tb.Skip("this test needs " + what)
}
