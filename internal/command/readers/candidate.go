package readers

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/gitrepo"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/projectfile"
)

// candidate is a project that may read some files. None of its sheets is opened to tell.
type candidate struct {
	file string
	// spec is nil if the project file has mistakes, and then text is what it holds.
	spec    *schema.Spec
	text    string
	sources []schema.Source
	// files holds the absolute paths that it reads by name, links followed; roots those of its path columns.
	files, roots []string
}

func loadCandidate(file string) *candidate {
	c := &candidate{file: file, files: []string{file}}
	spec, mistakes := projectfile.Load(file, schema.Disk{})
	if len(mistakes) > 0 {
		text, _ := os.ReadFile(file) // the check will say why not
		c.text = string(text)
		return c
	}
	c.spec, c.sources = spec, spec.Sources()
	for _, name := range append(slices.Clone(spec.Includes), spec.Baseline) {
		if name != "" {
			c.files = append(c.files, resolved(spec.Abs(name)))
		}
	}
	// A source that is reached through a link is also known by its real name.
	for _, source := range c.sources {
		path := spec.Abs(source.Path)
		target, err := filepath.EvalSymlinks(path)
		if err != nil {
			target = resolved(path)
		}
		if target != path {
			c.sources = append(c.sources, schema.Source{Path: filepath.ToSlash(target)})
		}
	}
	for _, table := range spec.Tables {
		c.addRoots(table.Columns)
	}
	for _, record := range spec.Structs {
		c.addRoots(record.Fields)
	}
	return c
}

func (c *candidate) addRoots(columns []*schema.Column) {
	for _, column := range columns {
		c.addRootsOf(column.Type)
	}
}

func (c *candidate) addRootsOf(t *schema.Type) {
	switch {
	case t == nil:
	case t.Kind == schema.KindPath:
		c.roots = append(c.roots, resolved(c.spec.Abs(t.Root)))
	case t.Struct != nil:
		c.addRoots(t.Struct.Fields)
	default:
		c.addRootsOf(t.Key)
		c.addRootsOf(t.Elem)
	}
}

// reads reports whether the project depends on the file, or on something in the folder.
func (c *candidate) reads(path string) bool {
	if slices.ContainsFunc(c.files, func(file string) bool { return gitrepo.Within(path, file) }) {
		return true
	}
	if c.spec == nil {
		// What a broken project reads is unknown, so anything near it or named in it counts.
		return gitrepo.Within(filepath.Dir(c.file), path) ||
			strings.Contains(c.text, "/"+filepath.Base(path)) || strings.Contains(c.text, "/"+filepath.Base(filepath.Dir(path))+"/")
	}
	return slices.ContainsFunc(c.sources, func(source schema.Source) bool { return c.spec.Reaches(source, path) }) ||
		slices.ContainsFunc(c.roots, func(root string) bool { return gitrepo.Within(root, path) || gitrepo.Within(path, root) })
}
