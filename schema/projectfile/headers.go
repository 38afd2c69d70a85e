package projectfile

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
)

// readHeaders reads `from`.
func (l *loader) readHeaders(m *member) {
	from := m.node.Get("from")
	switch {
	case from == nil:
	case m.owner.table == nil && (strings.Contains(from.Text, header.NumberMark) || strings.Contains(from.Text, header.KeyMark)):
		l.fail(from.Line, "A struct's field has one header, so its `from` cannot gather columns.").
			hint("Repeat the header and set `spread: true`, or put the list in a column of the table.")
	case from.Text == header.FieldMark && !m.hasOwnFields():
		l.fail(from.Line, "{{field}} stands for the fields of a struct or a union, and {column} is {type}.", code(m.Name), m.Type).
			hint("Give the column's header.")
	case from.Kind == yamltree.Map && m.Down && m.Type.Kind == schema.KindMap:
		l.readEntryHeaders(m, from)
	case from.Kind == yamltree.Map:
		l.readFieldHeaders(m, from)
	case from.Kind == yamltree.List:
		l.readCaseHeaders(m, from)
	case strings.Contains(from.Text, header.KeyMark):
		l.readKeyedHeader(m, from)
	case m.Down && !m.isNumbered() && strings.Contains(from.Text, "{n}"):
		l.fail(from.Line, "{column} takes one entry from each row, so numbered columns cannot give its entries too.", code(m.Name)).
			hint("Take out `down` or the {{n}}, or make it a list of lists.")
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
	t := m.rowType()
	if m.isNumbered() || m.Spread && t.Kind == schema.KindList {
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

// readCaseHeaders reads the headers of a union that lies across columns: its case's, and then its fields' by position.
func (l *loader) readCaseHeaders(m *member, from *node) {
	t := m.rowType()
	if m.isNumbered() {
		t = t.Elem
	}
	if t.Kind != schema.KindUnion || m.node.Has("by") || m.Spread {
		l.fail(from.Line, "A list in `from` is for a union with no `by` and no `spread`, and {column} is not one.", code(m.Name)).
			hint("Give one header, in quotes.")
		return
	}
	for _, item := range from.Items {
		if !item.Bad {
			m.FromFields = append(m.FromFields, l.header(item, m.isNumbered()))
		}
	}
}

func (l *loader) readKeyedHeader(m *member, from *node) {
	m.From = l.header(from, false)
	switch {
	case !m.isKeyed():
		l.fail(from.Line, "Headers with {{key}} make a map, and {column} is {type}.", code(m.Name), m.Type).
			hint("Make it a map, or take out the {{key}}.")
	case m.holdsOneEntry(m.Type) && m.Down:
		l.fail(from.Line, "{column} takes one entry from each row, so its headers cannot give its keys.", code(m.Name)).
			hint("Take out `down` or the {{key}}.")
	case strings.Count(m.From, header.KeyMark) > 1:
		l.fail(from.Line, "{header:quoted} has {{key}} more than once.", m.From).hint("Put it where the headers have their key.")
	}
}

// readEntryHeaders reads the headers of the keys and the values of a map that goes down.
func (l *loader) readEntryHeaders(m *member, from *node) {
	m.FromFields = make([]string, len(header.EntryParts))
	for _, entry := range from.Entries {
		if at := slices.Index(header.EntryParts, entry.Key); at < 0 {
			l.fail(entry.Line, "An entry of a map has no part {name}.", code(entry.Key)).hint("Its parts are `key` and `value`.")
		} else if !entry.Value.Bad {
			m.FromFields[at] = l.header(entry.Value, false)
		}
	}
}

// checkHeaders makes sure that no two columns claim one header. Headers that
// differ only as matching allows can both be in a sheet, where the exact one wins.
func (l *loader) checkHeaders(o *owner) {
	claimed := map[string][]*member{}
	for _, m := range o.members {
		headers := m.FromFields
		if headers == nil && (m.From != "" || !m.node.Has("from")) {
			headers = []string{m.Header()}
		}
		for _, header := range headers {
			earlier := lists.Find(claimed[header], m.sharesColumnWith)
			if earlier != nil && header != "" {
				l.fail(m.node.LineOf("from"), "The header {header:quoted} would be read twice: for {earlier}, and for {column}.",
					header, code(earlier.Name), code(m.Name)).
					hint("Give each its own header, or say with `nth` which of several equal headers each reads.")
			}
			claimed[header] = append(claimed[header], m)
		}
	}
}

// sharesColumnWith reports whether two columns of one header would read the same cells. One with no `nth` takes the first.
func (m *member) sharesColumnWith(other *member) bool {
	return max(m.Nth, 1) == max(other.Nth, 1) || m.Spread || other.Spread
}

func (m *member) hasOwnFields() bool {
	return m.rowType().Kind == schema.KindStruct || isUnion(m.rowType())
}
