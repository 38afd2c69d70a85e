// Package realpath names a file as the system finds it, where symbolic links lie on the way.
package realpath

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// Abs is filepath.Abs, except that ".." leaves the folder that a link leads to, and not the one that holds the link.
func Abs(path string) (string, error) {
	// Windows itself takes ".." as text.
	end := strings.LastIndex("/"+path+"/", "/../")
	if end < 0 || runtime.GOOS == "windows" {
		return filepath.Abs(path)
	}
	parent, rest := path[:end+2], path[end+2:]
	if !filepath.IsAbs(parent) {
		here, err := os.Getwd()
		if err != nil {
			return "", err
		}
		parent = here + "/" + parent
	}
	if target, err := filepath.EvalSymlinks(parent); err == nil {
		parent = target
	}
	return filepath.Join(parent, rest), nil
}

// Of follows the links among an absolute path's folders, so that two names of one file compare equal. The file need not exist.
func Of(path string) string {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			return target
		}
	}
	dir := filepath.Dir(path)
	if dir == path {
		return path
	}
	return filepath.Join(Of(dir), filepath.Base(path))
}

// Target is Of, and also follows a file that is itself a link.
func Target(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return Of(path)
}
