// Package readers finds the projects that read given files.
package readers

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/gitrepo"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/internal/base/realpath"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
)

// Found is the answer for some files.
type Found struct {
	// Projects lists the project files to check, as absolute paths in name order.
	Projects []string
	// Unread warns of each file that should have had a reader. Its File is relative to Dir.
	Unread []diag.Diagnostic
	Dir    string
}

// Find looks above each file and throughout its repository, or at only one
// project if that is not empty. A file may have been deleted, or be a folder.
func Find(files []string, only string) (*Found, error) {
	here, err := os.Getwd()
	if err != nil {
		return nil, message.Error("cannot tell the working folder: {cause}", err)
	}
	found := &Found{Dir: realpath.Of(here)}
	var paths []string
	for _, file := range files {
		absolute, _ := realpath.Abs(file) // the working folder is known
		paths = append(paths, realpath.Of(absolute))
	}
	slices.Sort(paths)
	paths = slices.Compact(paths)
	candidates, err := candidatesFor(paths, only)
	if err != nil {
		return nil, err
	}
	unread := slices.Clone(paths)
	for _, file := range candidates {
		if reads := readsOf(file); slices.ContainsFunc(paths, reads) {
			found.Projects = append(found.Projects, file)
			unread = slices.DeleteFunc(unread, reads)
		}
	}
	for _, path := range unread {
		found.warn(path)
	}
	return found, nil
}

func candidatesFor(paths []string, only string) ([]string, error) {
	if only != "" {
		file, err := project.Find(only)
		return []string{realpath.Of(file)}, err
	}
	var files []string
	visited, searched := map[string]bool{}, map[string]bool{}
	for _, path := range paths {
		start := filepath.Dir(path)
		if isFolder(path) {
			start = path
		}
		if root, inRepository := gitrepo.Root(start); !searched[root] {
			searched[root] = true
			files = append(files, projectsUnder(root, inRepository)...)
		}
		for dir := start; !visited[dir]; dir = filepath.Dir(dir) {
			visited[dir] = true
			files = append(files, filepath.Join(dir, project.FileName))
		}
	}
	slices.Sort(files)
	return slices.DeleteFunc(slices.Compact(files), isGone), nil
}

// projectsUnder asks git, which knows what to ignore, and else walks the folders.
func projectsUnder(root string, inRepository bool) (files []string) {
	if inRepository {
		if files, err := gitrepo.FilesNamed(root, project.FileName); err == nil {
			return files
		}
	}
	if root == filepath.Dir(root) {
		return nil // a whole drive would take too long
	}
	entries, _ := os.ReadDir(root) // what cannot be listed holds no project that could be checked
	for _, entry := range entries {
		switch name := entry.Name(); {
		case name == project.FileName:
			files = append(files, filepath.Join(root, name))
		case entry.IsDir() && !strings.HasPrefix(name, ".") && name != "node_modules":
			files = append(files, projectsUnder(filepath.Join(root, name), false)...)
		}
	}
	return files
}

// warn passes over files that are not sheets, as a hook may pass a whole commit.
func (f *Found) warn(path string) {
	p := problem.Problem{Code: diag.Read, Severity: diag.Warning}
	switch {
	case isGone(path) && gitrepo.EverHeld(path):
		return
	case isGone(path):
		p.Message = message.New("There is no such file, and no project reads one of that name.")
		p.Hint = message.New("Check its spelling.")
	case isFolder(path):
		p.Message = message.New("No project reads anything in this folder, so it is not checked.")
		p.Hint = message.New("Make one with `rulesheet init`.")
	case ingest.IsSheetFile(filepath.Base(path)):
		p.Message = message.New("No project reads this sheet, so it is not checked.")
		p.Hint = message.New("Name it in a table's `source` in {file}.", project.FileName)
	default:
		return
	}
	if relative, err := filepath.Rel(f.Dir, path); err == nil {
		path = relative
	}
	p.Place.File = filepath.ToSlash(path)
	f.Unread = append(f.Unread, p.Diagnostic())
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isGone(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}
