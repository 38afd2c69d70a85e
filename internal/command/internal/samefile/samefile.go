// Package samefile keeps output from being written over input.
package samefile

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/glob"
	"github.com/rulesheet/rulesheet/internal/base/realpath"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/project"
)

// IsInput reports whether the project reads a file, by whatever link or spelling.
// That includes the sheets of editions which were not loaded.
func IsInput(p *project.Project, path string) bool {
	info, err := os.Stat(path)
	if err != nil || info.IsDir() {
		return false
	}
	isSame := func(file string) bool {
		other, err := os.Stat(p.Spec.Abs(file))
		return err == nil && os.SameFile(info, other)
	}
	list := func(dir string) ([]fs.DirEntry, error) { return os.ReadDir(p.Spec.Abs(dir)) }
	names := namesOf(path)
	return slices.ContainsFunc(p.Files, isSame) || slices.ContainsFunc(p.Spec.Sources(), func(source schema.Source) bool {
		return slices.ContainsFunc(glob.Sheets(source.Path, list), isSame) ||
			slices.ContainsFunc(names, func(name string) bool { return p.Spec.Reaches(source, name) })
	})
}

// IsSourceName reports whether a path, or what it links to, is named like a sheet, a project file or Go source.
func IsSourceName(path string) bool {
	return slices.ContainsFunc(namesOf(path), func(name string) bool {
		name = strings.ToLower(filepath.Base(name))
		return ingest.IsSheetFile(name) || filepath.Ext(name) == ".go" ||
			slices.Contains([]string{project.FileName, "go.mod", "go.sum", "go.work"}, name)
	})
}

// namesOf gives a path as an absolute one, and again with its links followed.
func namesOf(path string) []string {
	if absolute, err := realpath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return []string{path, target}
	}
	return []string{path}
}
