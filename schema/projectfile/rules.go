package projectfile

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema/constraint"
)

func (l *loader) keywordContext(o *owner) constraint.Context {
	return constraint.Context{File: l.spec.File, Zone: o.reading(l.spec).Zone, ReadFile: func(path string) ([]byte, error) {
		if !slices.Contains(l.spec.Includes, path) {
			l.spec.Includes = append(l.spec.Includes, path)
		}
		return l.readFile(l.spec.Abs(path))
	}}
}

// readFile keeps the machine's own path out of the error.
func (l *loader) readFile(path string) ([]byte, error) {
	data, err := l.files.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("there is no such file")
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, inner.Err
	}
	return data, err
}

// isSound reports whether all of a table's columns have their types.
func (o *owner) isSound() bool {
	return !o.partial && !slices.ContainsFunc(o.members, func(m *member) bool { return m.broken })
}

func (l *loader) readRowSchema(o *owner) {
	given := o.node.Get("schema")
	if given == nil || !o.isSound() {
		return
	}
	if given.Kind == yamltree.Scalar {
		before := len(l.mistakes)
		if given = (&node{Line: given.Line, Text: l.relativePath(given)}); len(l.mistakes) > before {
			return
		}
	}
	rule, mistakes := l.keywordContext(o).Row(o.table, given)
	o.table.RowSchema, l.mistakes = rule, append(l.mistakes, mistakes...)
}
