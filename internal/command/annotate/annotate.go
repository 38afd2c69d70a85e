// Package annotate writes copies of faulty sheets, with each problem marked at its cell.
package annotate

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/atomicfile"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
)

// Write puts a marked copy of each faulty file in a folder, and returns a line
// about each. It replaces or removes only earlier copies that nobody has saved since.
func Write(dir string, projects ...*project.Project) (summary string, err error) {
	folder := &folder{dir: dir, written: map[string]bool{}}
	err = folder.update(projects)
	return termtext.ForLog(termtext.SafeLines(folder.summary)), err
}

func (f *folder) update(projects []*project.Project) error {
	for _, p := range projects {
		for _, file := range faultyFiles(p) {
			if err := f.add(p, file); err != nil {
				return message.Error("cannot write the marked copy of {file}: {cause}", file.name, err)
			}
		}
	}
	for _, p := range projects {
		for _, path := range f.outdated(p) {
			if err := os.Remove(path); err != nil {
				return err
			}
			f.say("Removed {copy}, which was out of date.", filepath.ToSlash(path))
		}
	}
	return nil
}

func (f *folder) say(template message.Template, args ...any) {
	f.summary += message.String(template, args...) + "\n"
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
			at = len(files)
			files = append(files, faultyFile{name: d.File})
		}
		files[at].problems = append(files[at].problems, d)
	}
	return files
}

func (f *folder) add(p *project.Project, file faultyFile) error {
	data, err := markedCopy(p, file)
	if err != nil {
		f.say("{file} has no marked copy: {cause}.", file.name, err)
		return nil
	}
	path, err := f.pathFor(p, file.name)
	if err == nil {
		err = os.MkdirAll(f.dir, 0o777)
	}
	if err == nil {
		err = atomicfile.Write(path, stamped(data, file.name))
	}
	if err == nil {
		f.say("Marked {problems:# problem|# problems} of {file} in {copy}.", len(file.problems), file.name, filepath.ToSlash(path))
	}
	return err
}
