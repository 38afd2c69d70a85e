package atomicfile_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/base/atomicfile"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantContents(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	if err != nil || string(got) != want {
		t.Errorf("%s holds %q, %v; want %q", path, got, err, want)
	}
}

func TestReplacesAndLeavesNothingElse(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "save.json")
	must(t, atomicfile.Write(path, []byte("the longer old text")))
	must(t, atomicfile.Write(path, []byte("new")))
	wantContents(t, path, "new")
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestKeepsTheMode(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no file modes")
	}
	path := filepath.Join(t.TempDir(), "private")
	must(t, os.WriteFile(path, nil, 0o600))
	must(t, atomicfile.Write(path, []byte("new")))
	info, err := os.Stat(path)
	must(t, err)
	if info.Mode().Perm() != 0o600 {
		t.Errorf("mode = %v", info.Mode())
	}
}

func TestFollowsALink(t *testing.T) {
	dir := t.TempDir()
	link := filepath.Join(dir, "link")
	if err := os.Symlink("real", link); err != nil {
		t.Skip(err)
	}
	for _, text := range []string{"while the link dangles", "once it does not"} {
		must(t, atomicfile.Write(link, []byte(text)))
		wantContents(t, filepath.Join(dir, "real"), text)
	}
}

func TestRefusesAReadOnlyFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "locked")
	must(t, os.WriteFile(path, []byte("old"), 0o444))
	if err := atomicfile.Write(path, []byte("new")); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("err = %v", err)
	}
	wantContents(t, path, "old")
}

func TestErrorsNameTheFileAskedFor(t *testing.T) {
	dir := t.TempDir()
	for _, path := range []string{dir, filepath.Join(dir, "missing", "save.json")} {
		err := atomicfile.Write(path, nil)
		if err == nil || !strings.Contains(err.Error(), path) || strings.Contains(err.Error(), ".tmp") {
			t.Errorf("err = %v", err)
		}
	}
}

func TestIsTemp(t *testing.T) {
	if !atomicfile.IsTemp("out/.rulesheet-1x9.tmp") || atomicfile.IsTemp("out/notes.tmp") {
		t.Error("IsTemp does not tell our files from a user's")
	}
}

func TestAWriteOutlivesAnotherRunsSweep(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	pending, err := atomicfile.Prepare(path, atomicfile.Bytes([]byte("new")))
	if err != nil {
		t.Fatal(err)
	}
	atomicfile.Sweep(path)
	err = pending.Commit()
	if data, _ := os.ReadFile(path); err != nil || string(data) != "new" {
		t.Errorf("got %q, %v", data, err)
	}
}
