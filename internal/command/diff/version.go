package diff

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/gitrepo"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/project"
)

// version is one side of a comparison.
type version struct {
	// name is the argument as given.
	name string
	// file is the project file's absolute path.
	file string
	// root and commit are set for a git revision.
	root, commit string

	project *project.Project
	notes   []message.Text
	err     error
	// absent says that the revision has no project file.
	absent bool
}

// label is how messages speak of the version.
func (v *version) label() message.Text {
	if v.name == "" {
		return message.New("the working tree")
	}
	return message.New("{name:quoted}", v.name)
}

// versions works out what the arguments mean. A path wins over a revision of the same name.
func (r Request) versions() (old, new *version, err error) {
	old, new = &version{name: r.Old, file: projectAt(r.Old)}, &version{name: r.New}
	from, to, isRange := strings.Cut(r.Old, "..")
	isRange = isRange && old.file == "" && r.New == "" && from != "" && !os.IsPathSeparator(from[len(from)-1])
	to, fromMergeBase := strings.CutPrefix(to, ".")
	if isRange {
		old.name, new.name = from, to
	} else {
		new.file = projectAt(r.New)
	}
	// With a path on one side, a revision on the other is of that project.
	subject := r.Project
	if subject == "" && new.name != "" {
		subject = cmp.Or(new.file, old.file)
	}
	err = cmp.Or(old.locate(subject), new.locate(subject))
	if err == nil && isRange && fromMergeBase {
		old.commit, err = gitrepo.MergeBase(old.root, old.name, cmp.Or(new.name, "HEAD"))
	}
	return old, new, err
}

// projectAt returns the project file that an argument names, or "" if it names none.
func projectAt(path string) string {
	info, err := os.Stat(path)
	if extension := filepath.Ext(path); err != nil || !info.IsDir() && extension != ".yaml" && extension != ".yml" {
		return ""
	}
	file, _ := project.Find(path) // anything else may be a revision
	return file
}

func (v *version) locate(subject string) (err error) {
	if v.file != "" {
		return nil
	}
	v.file, err = project.Find(subject)
	if v.name == "" {
		return err
	}
	if err != nil {
		return message.Error("{name:quoted} is not a project, and as a git revision it needs one: {cause}", v.name, err)
	}
	dir := filepath.Dir(v.file)
	root, ok := gitrepo.Root(dir)
	if !ok {
		return message.Error(
			"{name:quoted} is not a project, nor a revision, since {folder} is in no git repository. Name a project file or its folder",
			v.name, dir)
	}
	v.root = root
	v.commit, err = gitrepo.Commit(root, v.name)
	return err
}

func (v *version) load(options project.Options) {
	var files schema.Files = schema.Disk{}
	if v.commit != "" {
		revision := gitrepo.Open(v.root, v.commit)
		defer revision.Close()
		defer v.noteOutside(revision)
		if !revision.Has(v.file) && !v.followMove(revision) {
			v.absent = true
			v.err = message.Error("{version} has no project file at {path}", v.label(), v.fromRoot(v.file))
			return
		}
		files, options.Files = revision, revision
	}
	v.project, v.err = project.Load(v.file, options)
	if broken, ok := errors.AsType[*project.Error](v.err); ok {
		text, _ := files.ReadFile(v.file) // only to show its lines
		v.err = &BrokenError{v.label().String(), v.file, text, broken}
	} else if v.err != nil {
		v.err = message.Error("in {version}: {cause}", v.label(), v.err)
	}
}

// followMove reports whether the revision has the project in another place, and goes there.
func (v *version) followMove(revision *gitrepo.Revision) bool {
	former := formerFile(revision, v.file)
	if former != "" {
		v.file = former
		v.notes = append(v.notes, message.New("In {version}, the project file is {path}.", v.label(), v.fromRoot(former)))
	}
	return former != ""
}

func (v *version) noteOutside(revision *gitrepo.Revision) {
	names := lists.Map(revision.Outside(), v.fromRoot)
	if len(names) > 0 {
		note := message.New("What lies outside the repository has no history, so {version} has it as it is now: {paths:and}.",
			v.label(), names)
		v.notes = append(v.notes, note)
	}
}

func (v *version) fromRoot(path string) string {
	if relative, err := filepath.Rel(v.root, path); err == nil {
		return filepath.ToSlash(relative)
	}
	return path
}
