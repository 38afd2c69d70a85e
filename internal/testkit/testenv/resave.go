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
)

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
