package diff

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/gitrepo"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema/project"
)

// version is one side of a comparison.
type version struct {
	// name is the argument as given, and label how messages speak of it.
	name, label string
	// file is the project file's absolute path.
	file string
	// root and commit are set for a git revision.
	root, commit string

	project *project.Project
	notes   []string
	err     error
}

// versions works out what the arguments mean. A path wins over a revision of the same name.
func (r Request) versions() (old, new *version, err error) {
	old, new = &version{name: r.Old, file: projectAt(r.Old)}, &version{name: r.New}
	from, to, isRange := strings.Cut(r.Old, "..")
	isRange = isRange && old.file == "" && r.New == "" && from != "" && !os.IsPathSeparator(from[len(from)-1])
	to, parted := strings.CutPrefix(to, ".")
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
	for _, v := range []*version{old, new} {
		if err := v.locate(subject); err != nil {
			return nil, nil, err
		}
	}
	if isRange && parted {
		old.commit, err = gitrepo.MergeBase(old.root, old.name, cmp.Or(new.name, "HEAD"))
	}
	return old, new, err
}

// projectAt returns the project file that an argument names, or "" if it names none.
func projectAt(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	if extension := filepath.Ext(path); !info.IsDir() && extension != ".yaml" && extension != ".yml" {
		return ""
	}
	file, _ := project.Find(path) // anything else may be a revision
	return file
}

func (v *version) locate(subject string) (err error) {
	v.label = "the working tree"
	if v.name != "" {
		v.label = words.Quote(v.name)
	}
	if v.file != "" {
		return nil
	}
	if v.file, err = project.Find(subject); err != nil && v.name != "" {
		return fmt.Errorf("%s is not a project, and as a git revision it needs one: %w", v.label, err)
	} else if err != nil || v.name == "" {
		return err
	}
	// Git knows folders by their real names.
	dir, err := filepath.EvalSymlinks(filepath.Dir(v.file))
	if err != nil {
		return err
	}
	v.file = filepath.Join(dir, filepath.Base(v.file))
	root, ok := gitrepo.Root(dir)
	if !ok {
		return fmt.Errorf("%s is not a project, nor a revision, since %s is in no git repository. Name a project file or its folder", v.label, dir)
	}
	v.root = root
	v.commit, err = gitrepo.Commit(root, v.name)
	return err
}
