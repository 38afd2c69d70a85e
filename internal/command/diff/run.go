package diff

import (
	"sync"

	"github.com/rulesheet/rulesheet/internal/base/message"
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
	// Breaking asks for the changes that would harm what is already out.
	Breaking bool
	Progress func(done, total int, what string)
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

func (e *BrokenError) Error() string {
	return message.String("{version}: {mistakes}", e.Version, e.Err)
}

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
	case old.absent:
		old.notes = []message.Text{message.New("The project does not exist in {version}.", old.label())}
	case old.err != nil:
		return nil, old.err
	default:
		oldBuild = old.project.Build
	}
	changes := Compare(oldBuild, new.project.Build)
	result := &Result{Changes: []*Changes{changes}, Errors: new.project.Errors()}
	if all {
		result.Changes = append(result.Changes, CompareEditions(old.project, new.project, changes)...)
	}
	if oldBuild != nil {
		changes.Enums = compareEnums(oldBuild.Spec, new.project.Spec)
		changes.noteRenamedFields(oldBuild.Spec, new.project.Spec)
		changes.noteTargets(oldBuild.Spec, new.project.Spec)
		changes.noteTranslations(oldBuild, new.project.Build)
	}
	if request.Breaking {
		changes.Breaks, err = findBreaks(old.project, new.project, changes, all)
		if err != nil {
			return nil, err
		}
	}
	changes.Notes = append(changes.Notes, old.notes...)
	if old.project != nil && old.project.Errors() > 0 {
		changes.note("The old version has {errors:# error|# errors}, which `rulesheet check` lists.", old.project.Errors())
	}
	changes.Notes = append(changes.Notes, new.notes...)
	if result.Errors > 0 {
		changes.note("The new version has {errors:# error|# errors}, which `rulesheet check` lists.", result.Errors)
	}
	return result, nil
}
