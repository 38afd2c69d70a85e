package projectfile

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
)

func hasEntries(t *schema.Type) bool {
	return t.Kind == schema.KindList || t.Kind == schema.KindFlags || t.Kind == schema.KindMap
}

func hasFields(t *schema.Type) bool {
	return t.Kind == schema.KindStruct || t.Kind == schema.KindUnion || t.Kind == schema.KindMap
}

// rowType returns the part of a member's type that one row holds. For a map that goes down it is the map, with one entry.
func (m *member) rowType() *schema.Type {
	if m.Down && m.Type.Kind == schema.KindList {
		return m.Type.Elem
	}
	return m.Type
}

// isNumbered reports whether a list's entries each have a column of their own.
func (m *member) isNumbered() bool {
	from := m.node.Get("from")
	return from != nil && m.rowType().Kind == schema.KindList &&
		((from.Kind == yamltree.Map || from.Kind == yamltree.List) && !m.Spread || strings.Contains(from.Text, header.NumberMark))
}

// isKeyed reports whether a map's entries each have a column of their own.
func (m *member) isKeyed() bool {
	return m.rowType().Kind == schema.KindMap && strings.Contains(m.node.Get("from").String(), header.KeyMark)
}

// cellType returns the part of a member's type that one cell holds, or nil if each field has its own.
func (m *member) cellType() *schema.Type {
	t := m.rowType()
	switch from := m.node.Get("from"); {
	case from != nil && (from.Kind == yamltree.Map || from.Kind == yamltree.List):
		return nil
	case m.isNumbered(), m.isKeyed():
		return t.Elem
	case !m.Spread:
		return t
	case t.Kind == schema.KindMap && m.node.Has("fieldSep"):
		return t
	case t.Elem == nil, t.Elem.Kind == schema.KindStruct && !m.node.Has("fieldSep") && !m.node.Has("format"):
		return nil
	}
	return t.Elem
}

// holdsOneEntry reports whether a type is a map whose entries are not parted by a separator.
func (m *member) holdsOneEntry(t *schema.Type) bool {
	return t.Kind == schema.KindMap && (m.Down && t == m.Type || m.Spread && t == m.rowType())
}

// readSeparators gives each separator to the next type that has a use for one, from the outside in.
func (l *loader) readSeparators(m *member) {
	splits := func(t *schema.Type) bool { return hasEntries(t) && !m.holdsOneEntry(t) }
	l.assignSeparators(m, "sep", splits, func(t *schema.Type, sep string) { t.Sep = sep })
	l.assignSeparators(m, "fieldSep", hasFields, func(t *schema.Type, sep string) {
		t.FieldSep = sep
		if t.Union != nil {
			for _, record := range parts(t) {
				record.FieldSep = sep
			}
		}
	})
}

func (l *loader) assignSeparators(m *member, key string, fits func(*schema.Type) bool, apply func(*schema.Type, string)) {
	given := m.node.Get(key).Each()
	total := len(given)
	if at := slices.IndexFunc(given, func(n *node) bool { return n.Text == "" && !n.Bad }); at >= 0 {
		l.fail(given[at].Line, "A separator in {setting} is empty.", code(key)).hint("Give each level its own, in quotes.")
		return
	}
	for t := m.cellType(); t != nil && len(given) > 0; t = t.Elem {
		if fits(t) {
			apply(t, given[0].Text)
			given = given[1:]
		}
	}
	switch {
	case len(given) == 0:
	case len(given) < total:
		l.fail(given[0].Line, "{setting} gives {given} separators, and {column} has a use for {needed}.",
			code(key), total, code(m.Name), total-len(given)).
			hint("Take out the rest.")
	case m.cellType() != m.Type:
		l.fail(given[0].Line, "{setting} has no effect on {column}, whose parts each have their own column.", code(key), code(m.Name)).
			hint("Take it out.")
	default:
		l.fail(given[0].Line, "{setting} has no effect on {column}.", code(key), code(m.Name)).
			hint("`sep` is for a list, a map or flags, and `fieldSep` for a struct, a union or a map. For a struct's field, put it on that field.")
	}
}

// checkSeparators makes sure that a cell can be split in one way only.
func (l *loader) checkSeparators(m *member) {
	l.checkCaseNames(m)
	t := m.cellType()
	if t != nil && m.holdsOneEntry(t) {
		t = t.Elem
	}
	// A struct may be laid out in dotted columns, where its own separator plays no part.
	if t == nil || (t == m.Type || m.Down || m.isKeyed()) && t.Kind == schema.KindStruct && t.FieldSep == "" {
		return
	}
	if outer, inner := clash(t, nil); outer != "" {
		mistake := l.fail(m.Line, "A cell of {column} cannot be split: {separator:quoted} would part two levels of it.",
			code(m.Name), outer)
		if inner != outer {
			mistake.Message = message.New("A cell of {column} cannot be split: {outer:quoted} would cut {inner:quoted} in two.",
				code(m.Name), outer, inner)
		}
		mistake.hint("Give each level its own separator with `sep` or `fieldSep`, as in sep: \";\".")
	}
}

// clash returns an enclosing separator that would cut one inside it, and that one.
func clash(t *schema.Type, enclosing []string) (outer, inner string) {
	if t.JSON || t.Luban {
		return "", ""
	}
	var own []string
	if hasEntries(t) {
		own = append(own, t.Separator())
	}
	if t.Kind == schema.KindMap || t.Kind == schema.KindStruct && len(t.Struct.Fields) > 1 || t.Union != nil && t.Union.By == nil {
		own = append(own, t.FieldSeparator())
	}
	enclosing = slices.Clip(enclosing)
	for _, sep := range own {
		if at := slices.IndexFunc(enclosing, func(e string) bool { return strings.Contains(sep, e) }); at >= 0 {
			return enclosing[at], sep
		}
		enclosing = append(enclosing, sep)
	}
	inside := parts(t)
	switch t.Kind {
	case schema.KindMap:
		// An entry is cut at its first separator only, so the value may hold more.
		enclosing = enclosing[:len(enclosing)-1]
	case schema.KindUnion:
		// So is a name, and each case's struct has its own turn.
		enclosing = enclosing[:len(enclosing)-len(own)]
	case schema.KindStruct:
		for _, field := range t.Struct.Fields {
			inside = append(inside, field.Type)
		}
	default:
	}
	for _, part := range inside {
		if outer, inner := clash(part, enclosing); outer != "" {
			return outer, inner
		}
	}
	return "", ""
}
