package projectfile

import (
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
)

// readHeaders reads `from`.
func (l *loader) readHeaders(m *member) {
	from := m.node.Get("from")
	switch {
	case from == nil:
	case from.Kind == yamltree.Map:
		l.readFieldHeaders(m, from)
	case m.Type.Kind != schema.KindList && strings.Contains(from.Text, "{n}"):
		l.fail(from.Line, "Numbered columns make a list, and {column} is {type}.", code(m.Name), m.Type).
			hint("Make it a list, or take out the {{n}}.")
	default:
		m.From = l.header(from, m.isNumbered())
	}
}

func (l *loader) header(given *node, numbered bool) string {
	header := strings.TrimSpace(given.Text)
	switch marks := strings.Count(header, "{n}"); {
	case header == "":
		l.fail(given.Line, "`from` is blank.").hint("Give the column's header.")
	case marks > 1:
		l.fail(given.Line, "{header:quoted} has {{n}} more than once.", header).hint("Put it where the headers have their number.")
	case numbered && marks == 0:
		l.fail(given.Line, "{header:quoted} has no {{n}}, so it cannot fill a list.", header).
			hint("Put {{n}} where the headers have their number, as in \"Item{{n}}\".")
	case !numbered && marks > 0:
		l.fail(given.Line, "Numbered columns such as {header:quoted} make a list.", header).
			hint("Make the type a list, or take out the {{n}}.")
	}
	return header
}

func (l *loader) readFieldHeaders(m *member, from *node) {
	t := m.Type
	if m.isNumbered() {
		t = t.Elem
	}
	if t.Kind != schema.KindStruct {
		l.fail(from.Line, "A map in `from` gives the headers of a struct's fields, and {column} is {type}.", code(m.Name), m.Type).
			hint("Give one header, in quotes.")
		return
	}
	record, before := l.structs[t.Struct.Name], len(l.mistakes)
	m.FromFields = make([]string, len(record.members))
	for _, entry := range from.Entries {
		if field := l.find(record, entry.Key, entry.Line); field != nil && !entry.Value.Bad {
			m.FromFields[field.Index] = l.header(entry.Value, m.isNumbered())
		}
	}
	misspelt := len(l.mistakes) > before
	for _, field := range record.members {
		if m.isNumbered() && !misspelt && from.Lacks(field.Name) {
			l.fail(from.Line, "`from` has no header for the field {field}.", code(field.Name)).
				hint("Add one, such as {field}: \"{field}{{n}}\".", field.Name)
		}
	}
}

// checkHeaders makes sure that no two columns claim one header. Headers that
// differ only as matching allows can both be in a sheet, where the exact one wins.
func (l *loader) checkHeaders(o *owner) {
	claimed := map[string]*member{}
	for _, m := range o.members {
		headers := m.FromFields
		if headers == nil && (m.From != "" || !m.node.Has("from")) {
			headers = []string{m.Header()}
		}
		for _, header := range headers {
			if earlier := claimed[header]; earlier != nil && header != "" {
				l.fail(m.node.LineOf("from"), "The header {header:quoted} would be read twice: for {earlier}, and for {column}.",
					header, code(earlier.Name), code(m.Name)).
					hint("Give each its own header.")
			}
			claimed[header] = m
		}
	}
}
