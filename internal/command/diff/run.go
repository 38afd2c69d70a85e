package diff

import (
	"errors"
	"fmt"
	"path/filepath"
	"sync"

	"github.com/rulesheet/rulesheet/internal/base/gitrepo"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/project"
)

// Request names two versions of a project.
type Request struct {
	// Old and New are each a project's path, a git revision, or empty for the working tree.
	// Old may also be a range, "A..B" or "A...B".
	Old, New string
	// Project is the path of the project that revisions and the working tree mean, or empty for the nearest.
	Project string
	// With neither edition set, the plain builds are compared, and so is every edition.
	OldEdition, NewEdition string
	Progress               func(done, total int, what string)
}

// Result is what differs between two versions.
type Result struct {
	// Changes has the builds that were asked for first, then the editions that differ in more.
	Changes []*Changes
	// Errors counts those of the new version.
	Errors int
}

// BrokenError says that one version's project file has mistakes.
type BrokenError struct {
	// Version says which, File is its absolute path, and Text what it held.
	Version, File string
	Text          []byte
	Err           *project.Error
}

func (e *BrokenError) Error() string { return e.Version + ": " + e.Err.Error() }

// Run loads and compares the two versions.
func Run(request Request) (*Result, error) {
	old, new, err := request.versions()
	if err != nil {
		return nil, err
	}
	all := request.OldEdition == "" && request.NewEdition == ""
	var work sync.WaitGroup
	work.Go(func() { old.load(project.Options{Edition: request.OldEdition, AllEditions: all}) })
	new.load(project.Options{Edition: request.NewEdition, AllEditions: all, Progress: request.Progress})
	work.Wait()

	var oldBuild *schema.Build
	switch {
	case new.err != nil:
		return nil, new.err
	case errors.Is(old.err, errAbsent):
		old.notes = []string{"The project does not exist in " + old.label + "."}
	case old.err != nil:
		return nil, old.err
	default:
		oldBuild = old.project.Build
	}
	changes := Compare(oldBuild, new.project.Build)
	result := &Result{Changes: []*Changes{changes}, Errors: new.project.Errors()}
	if all {
		result.Changes = append(result.Changes, compareEditions(old.project, new.project, changes)...)
	}
	if oldBuild != nil {
		changes.Notes = append(changes.Notes, audienceNotes(oldBuild.Spec, new.project.Spec)...)
	}
	for i, v := range []*version{old, new} {
		changes.Notes = append(changes.Notes, v.notes...)
		if v.project != nil && v.project.Errors() > 0 {
			changes.Notes = append(changes.Notes, fmt.Sprintf("The %s version has %s, which `rulesheet check` lists.", sideNames[i], words.Count(v.project.Errors(), "error")))
		}
	}
	return result, nil
}

var errAbsent = errors.New("no project file")

func (v *version) load(options project.Options) {
	var files schema.Files = schema.Disk{}
	if v.commit != "" {
		revision := gitrepo.Open(v.root, v.commit)
		defer revision.Close()
		defer v.noteOutside(revision)
		if !revision.Has(v.file) {
			v.err = fmt.Errorf("%s has %w at %s", v.label, errAbsent, v.fromRoot(v.file))
			return
		}
		files, options.Files = revision, revision
	}
	v.project, v.err = project.Load(v.file, options)
	if broken, ok := errors.AsType[*project.Error](v.err); ok {
		text, _ := files.ReadFile(v.file) // only to show its lines
		v.err = &BrokenError{v.label, v.file, text, broken}
	} else if v.err != nil {
		v.err = fmt.Errorf("in %s: %w", v.label, v.err)
	}
}

func (v *version) noteOutside(revision *gitrepo.Revision) {
	var names []string
	for _, path := range revision.Outside() {
		names = append(names, v.fromRoot(path))
	}
	if len(names) > 0 {
		v.notes = append(v.notes, fmt.Sprintf("What lies outside the repository has no history, so %s has it as it is now: %s.", v.label, words.And(names)))
	}
}

func (v *version) fromRoot(path string) string {
	if relative, err := filepath.Rel(v.root, path); err == nil {
		return filepath.ToSlash(relative)
	}
	return path
}
