package readers

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/gitrepo"
	"github.com/rulesheet/rulesheet/internal/base/realpath"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/projectfile"
)

// readsOf returns a test of whether a project depends on a file, or on something in a folder. It opens no sheet.
func readsOf(file string) func(path string) bool {
	spec, mistakes := projectfile.Load(file, schema.Disk{})
	if len(mistakes) > 0 {
		data, _ := os.ReadFile(file) // the check will say why not
		text := string(data)
		// What a broken project reads is unknown, so anything near it or named in it counts.
		return func(path string) bool {
			return gitrepo.Within(path, file) || gitrepo.Within(filepath.Dir(file), path) ||
				strings.Contains(text, "/"+filepath.Base(path)) || strings.Contains(text, "/"+filepath.Base(filepath.Dir(path))+"/")
		}
	}
	files, sources, roots := []string{file}, linkedSources(spec), pathRoots(spec)
	for _, name := range append(slices.Clone(spec.Includes), spec.Baseline) {
		if name != "" {
			files = append(files, realpath.Of(spec.Abs(name)))
		}
	}
	return func(path string) bool {
		return slices.ContainsFunc(files, func(file string) bool { return gitrepo.Within(path, file) }) ||
			slices.ContainsFunc(sources, func(source schema.Source) bool { return spec.Reaches(source, path) }) ||
			slices.ContainsFunc(roots, func(root string) bool { return gitrepo.Within(root, path) || gitrepo.Within(path, root) })
	}
}

// linkedSources lists the sources, and again by its real name each that is reached through a link.
func linkedSources(spec *schema.Spec) []schema.Source {
	sources := spec.Sources()
	for _, source := range sources {
		path := spec.Abs(source.Path)
		if target := realpath.Target(path); target != path {
			sources = append(sources, schema.Source{Path: filepath.ToSlash(target)})
		}
	}
	return sources
}

// pathRoots lists the folders that path columns and fields point into.
func pathRoots(spec *schema.Spec) (roots []string) {
	var columns []*schema.Column
	for _, table := range spec.Tables {
		columns = append(columns, table.Columns...)
	}
	for _, record := range spec.Structs {
		columns = append(columns, record.Fields...)
	}
	for _, column := range columns {
		column.Type.Holds(func(t *schema.Type) bool {
			if t.Kind == schema.KindPath {
				roots = append(roots, realpath.Of(spec.Abs(t.Root)))
			}
			return false // to see every part
		})
	}
	return roots
}
