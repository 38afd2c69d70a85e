package projectfile

import (
	"slices"

	"github.com/rulesheet/rulesheet/schema"
)

func (m *member) isLabelled() bool { return m.node.Get("format").String() == "labelled" }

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

// checkLabel makes sure that a cell's label could mean one field only.
func (l *loader) checkLabel(m *member) {
	if m.Label == "" {
		return
	}
	isTaken := func(other *member) bool { return other != m && (other.Name == m.Label || other.Label == m.Label) }
	switch {
	case m.owner.table != nil:
		l.fail(m.node.LineOf("label"), "`label` has no effect on a table's column.").hint("Give its header with `from`.")
	case slices.ContainsFunc(m.owner.members, isTaken):
		l.fail(m.node.LineOf("label"), "{label:quoted} is a name of two fields.", m.Label).hint("Keep it for one of them.")
	}
}
