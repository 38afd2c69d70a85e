// Package annotate writes copies of faulty sheets, with each problem marked at its cell.
package annotate

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/atomicfile"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
)

// Write puts a marked copy of each faulty file in a folder, and returns a line
// about each. It replaces or removes only earlier copies that nobody has saved since.
func Write(dir string, projects ...*project.Project) (summary string, err error) {
	folder := &folder{dir: dir, written: map[string]bool{}}
	var out strings.Builder
	for _, p := range projects {
		for _, file := range faultyFiles(p) {
			line, err := folder.add(p, file)
			if err != nil {
				return termtext.ForLog(termtext.SafeLines(out.String())), fmt.Errorf("cannot write the marked copy of %s: %w", file.name, err)
			}
			out.WriteString(line + "\n")
		}
	}
	for _, p := range projects {
		for _, path := range folder.outdated(p) {
			if err := os.Remove(path); err != nil {
				return termtext.ForLog(termtext.SafeLines(out.String())), err
			}
			fmt.Fprintf(&out, "Removed %s, which was out of date.\n", filepath.ToSlash(path))
		}
	}
	return termtext.ForLog(termtext.SafeLines(out.String())), nil
}

// faultyFile is a sheet file, relative to its project's, and its problems.
type faultyFile struct {
	name     string
	problems []diag.Diagnostic
}

func faultyFiles(p *project.Project) (files []faultyFile) {
	for _, d := range p.Diagnostics {
		if d.File == "" || d.File == p.Spec.File {
			continue
		}
		at := slices.IndexFunc(files, func(f faultyFile) bool { return f.name == d.File })
		if at < 0 {
			at, files = len(files), append(files, faultyFile{name: d.File})
		}
		files[at].problems = append(files[at].problems, d)
	}
	return files
}

func (f *folder) add(p *project.Project, file faultyFile) (line string, err error) {
	data, err := markedCopy(p, file)
	if err != nil {
		return fmt.Sprintf("%s has no marked copy: %v.", file.name, err), nil
	}
	path, err := f.pathFor(p, file.name)
	if err == nil {
		err = os.MkdirAll(f.dir, 0o777)
	}
	if err == nil {
		err = atomicfile.Write(path, sealed(data, file.name))
	}
	return fmt.Sprintf("Marked %s of %s in %s.", words.Count(len(file.problems), "problem"), file.name, filepath.ToSlash(path)), err
}
