// Package annotate writes copies of faulty sheets, with each problem marked at its cell.
package annotate

import (
	"os"
	"path/filepath"

	"github.com/rulesheet/rulesheet/internal/base/atomicfile"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
)

// Write puts a marked copy of each faulty file in a folder, and returns a line
// about each. It replaces or removes only earlier copies that nobody has saved since.
func Write(dir string, projects ...*project.Project) (summary string, err error) {
	f := &folder{dir: dir, written: map[string]bool{}}
	for _, p := range projects {
		for _, file := range lists.Distinct(lists.Map(p.Diagnostics, func(d diag.Diagnostic) string { return d.File })) {
			if file == "" || file == p.Spec.File || p.Build.Catalogue(file) != nil {
				continue
			}
			if err := f.add(p, file); err != nil {
				return f.summary, message.Error("cannot write the marked copy of {file}: {cause}", file, err)
			}
		}
	}
	for _, p := range projects {
		for _, path := range f.outdated(p) {
			if err := os.Remove(path); err != nil {
				return f.summary, err
			}
			f.say("Removed {copy}, which was out of date.", filepath.ToSlash(path))
		}
	}
	return f.summary, nil
}

func (f *folder) say(template message.Template, args ...any) {
	f.summary += termtext.ForLog(termtext.SafeLines(message.String(template, args...) + "\n"))
}

// add writes the copy of a file, which is named relative to its project's.
func (f *folder) add(p *project.Project, file string) error {
	problems := lists.Filter(p.Diagnostics, func(d diag.Diagnostic) bool { return d.File == file })
	data, err := markedCopy(p, file, problems)
	if err != nil {
		f.say("{file} has no marked copy: {cause}.", file, err)
		return nil
	}
	path, err := f.pathFor(p, file)
	if err == nil {
		err = os.MkdirAll(f.dir, 0o777)
	}
	if err == nil {
		err = atomicfile.Write(path, stamped(data, file))
	}
	if err == nil {
		f.say("Marked {problems:# problem|# problems} of {file} in {copy}.", len(problems), file, filepath.ToSlash(path))
	}
	return err
}
