package projectfile

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/yamltree"
)

// isJSON reports whether a member has `format: json`. Any other format is JSON Schema's keyword.
func (m *member) isJSON() bool { return m.node.Get("format").String() == "json" }

// keywords returns a member's settings as its constraints see them.
func (m *member) keywords() *node {
	if !m.isJSON() && !m.isLabelled() {
		return m.node
	}
	rest := *m.node
	rest.Entries = slices.DeleteFunc(slices.Clone(rest.Entries), func(e yamltree.Entry) bool { return e.Key == "format" })
	return &rest
}

// readFormat marks each type with parts, since a layout may give any of them a cell of its own.
func (l *loader) readFormat(m *member) {
	if t := m.cellType(); t == nil || !hasEntries(t) && !hasFields(t) {
		l.fail(m.node.LineOf("format"), "`format: json` has no effect on {column}, whose cells each hold a single value.",
			code(m.Name)).
			hint("Take it out, or make the type a list, a map, a struct or a union.")
	}
	for _, t := range within(m.Type) {
		t.JSON = hasEntries(t) || hasFields(t)
	}
	for _, key := range []string{"sep", "fieldSep", "trim", "escapes"} {
		if m.node.Has(key) {
			l.fail(m.node.LineOf(key), "{setting} has no effect beside `format: json`.", code(key)).hint("Take it out.")
		}
	}
}
