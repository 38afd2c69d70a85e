package schema

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/glob"
)

// Sources returns every source that any build reads: sheets, patches and claims.
func (s *Spec) Sources() []Source {
	sources := slices.Clone(s.Claims)
	for _, table := range s.Tables {
		sources = append(sources, table.Sources...)
	}
	for _, edition := range s.Editions {
		sources = append(sources, edition.Claims...)
		for _, patch := range edition.Patches {
			sources = append(sources, patch.Sources...)
		}
	}
	return sources
}

// Reaches reports whether a source names the absolute path, or something under
// it. It goes by names alone, so it also answers for what has been deleted.
func (s *Spec) Reaches(source Source, absolute string) bool {
	// The folders that lead to a glob are names, whatever characters they hold.
	segments := strings.Split(path.Clean(source.Path), "/")
	fixed := slices.IndexFunc(segments, glob.IsPattern)
	if fixed < 0 {
		fixed = len(segments)
	}
	split := func(name string) []string {
		return strings.FieldsFunc(filepath.ToSlash(name), func(r rune) bool { return r == '/' })
	}
	start, names := split(s.Abs(strings.Join(segments[:fixed], "/"))), split(absolute)
	shared := min(len(start), len(names))
	// Letter case is ignored, as Windows and macOS do: one check too many does no harm.
	return slices.EqualFunc(start[:shared], names[:shared], strings.EqualFold) &&
		glob.LeadsToMatch(segments[fixed:], names[shared:])
}

// Abs returns the absolute form of a path that the project file gives.
func (s *Spec) Abs(file string) string {
	file = filepath.FromSlash(file)
	if filepath.IsAbs(file) {
		return filepath.Clean(file)
	}
	return filepath.Join(s.Dir, file)
}

// Files is where a project is read from: the disk, a git revision, or the disk
// with an upload laid over it. Paths are the operating system's, and absolute.
type Files interface {
	ReadFile(path string) ([]byte, error)
	// ReadDir lists a folder in name order.
	ReadDir(path string) ([]fs.DirEntry, error)
}

// Disk is the operating system's files.
type Disk struct{}

// ReadFile returns a file's bytes.
func (Disk) ReadFile(path string) ([]byte, error) { return os.ReadFile(path) }

// ReadDir lists a folder in name order.
func (Disk) ReadDir(path string) ([]fs.DirEntry, error) { return os.ReadDir(path) }
