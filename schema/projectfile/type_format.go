package projectfile

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
)

// isJSON reports whether a member has `format: json`. Any other format is JSON Schema's keyword.
func (m *member) isJSON() bool { return m.node.Get("format").String() == "json" }

func (m *member) isLuban() bool { return m.node.Get("format").String() == "luban" }

func (m *member) isLabelled() bool { return m.node.Get("format").String() == "labelled" }

// keywords returns a member's settings as its constraints see them.
func (m *member) keywords() *node {
	if !m.isJSON() && !m.isLabelled() && !m.isLuban() {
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

// readLabelled marks the struct that a cell holds, alone or in a list.
func (l *loader) readLabelled(m *member) {
	t := m.cellType()
	if t != nil && t.Kind == schema.KindList {
		t = t.Elem
	}
	if t == nil || t.Kind != schema.KindStruct || m.node.Has("fieldSep") {
		l.fail(m.node.LineOf("format"), "`format: labelled` is for a struct in one cell, or a list of them, with no `fieldSep`.").
			hint("Take it out.")
		return
	}
	t.Labelled = true
}

// readLubanFormat gives each level of a type the next of `sep`, which may be empty.
func (l *loader) readLubanFormat(m *member) {
	aliases := map[string]string{}
	for _, entry := range m.node.Get("aliases").Pairs() {
		aliases[entry.Key] = entry.Value.Text
	}
	for _, t := range within(m.Type) {
		t.Luban = true
		if mayBeNumber(t) {
			t.Aliases = &aliases
		}
	}
	if m.node.Has("fieldSep") {
		l.fail(m.node.LineOf("fieldSep"), "`fieldSep` has no effect beside `format: luban`.").
			hint("Give `sep` an entry for each level.")
	}
	if m.Type.Union != nil && m.Type.Union.By != nil {
		l.fail(m.node.LineOf("format"), "With `format: luban` a union names its own case, and {column} has `by`.", code(m.Name)).
			hint("Take out one of the two.")
	}
	t := m.rowType()
	for _, given := range m.node.Get("sep").Each() {
		switch {
		case t == nil || !hasEntries(t) && !hasFields(t):
			l.fail(given.Line, "`sep` gives more separators than {column} has levels.", code(m.Name)).hint("Take out the rest.")
			return
		case m.holdsOneEntry(t):
			t.FieldSep = given.Text
		default:
			t.Sep = given.Text
		}
		t = t.Elem
	}
}

// mayBeNumber counts a ref in, since its targets' type is not yet known.
func mayBeNumber(t *schema.Type) bool {
	return t.Kind == schema.KindRef || t.IsExact() || t.Kind == schema.KindFloat
}

func (l *loader) checkAliases(m *member) {
	if m.node.Has("aliases") && (!m.isLuban() || !slices.ContainsFunc(within(m.Type), mayBeNumber)) {
		l.fail(m.node.LineOf("aliases"), "`aliases` has no effect on {column}: it is for numbers with `format: luban`.", code(m.Name)).
			hint("Take it out. An enum's members and a struct's fields have their own.")
	}
}
