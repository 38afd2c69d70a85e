package testenv

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/tools/txtar"
)

// Folder writes the files of a txtar archive ("-- name --" lines, each followed
// by that file's text) into a new temporary folder, and returns it.
func Folder(tb testing.TB, archive string) string {
	tb.Helper()
	dir := tb.TempDir()
	for _, file := range txtar.Parse([]byte(archive)).Files {
		Write(tb, filepath.Join(dir, file.Name), string(file.Data))
	}
	return dir
}

// Write makes a file, and the folders above it.
func Write(tb testing.TB, path, text string) {
	tb.Helper()
	Check(tb, os.MkdirAll(filepath.Dir(path), 0o755))
	Check(tb, os.WriteFile(path, []byte(text), 0o644))
}

// Read returns a file's text.
func Read(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	Check(tb, err)
	return string(data)
}

// Copy returns a temporary copy of a folder.
func Copy(tb testing.TB, dir string) string {
	tb.Helper()
	copied := filepath.Join(tb.TempDir(), filepath.Base(dir))
	Check(tb, os.CopyFS(copied, os.DirFS(dir)))
	return copied
}
