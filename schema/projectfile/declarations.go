package projectfile

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
)

// owner is a table or a struct, with what the file says of it.
type owner struct {
	name string
	node *node
	// One of these two is set.
	table  *schema.Table
	record *schema.Struct
	// reading is how its cells are read, and so its settings that are written as cells.
	reading schema.Reading

	members []*member
	// partial says that some member may be missing, by a mistake that has been reported.
	partial bool
}

// member is a column or a field, with what the file says of it.
type member struct {
	*schema.Column
	owner *owner
	// node has its settings: in the short form, none.
	node *node
	// broken says that its type is unusable, by a mistake that has been reported.
	broken bool
	// refs holds the refs in its type, until they are resolved.
	refs []*pendingRef
}

// unwrap returns the doc and the body of a declaration, in either of its forms.
func unwrap(n *node, key string) (doc string, body *node) {
	given, inner := n.Entry("doc"), n.Entry(key)
	hasDoc := given != nil && given.Value.Kind == yamltree.Scalar && !given.Value.IsNull()
	if hasDoc && inner != nil && inner.Value.Kind != yamltree.Scalar {
		doc, n = docText(given.Value), inner.Value
	}
	if n.Bad {
		return doc, &node{Bad: true}
	}
	return doc, n
}

// mainSetting returns one setting of a map, or the value that is written in place of the map.
func mainSetting(n *node, key string) *node {
	if n.Kind == yamltree.Map {
		return n.Get(key)
	}
	return n
}

func docText(n *node) string { return strings.TrimSpace(n.String()) }

// checkName reports whether something can have that name.
func (l *loader) checkName(what message.Text, name string, line int) bool {
	if name == "" || name != strings.TrimSpace(name) || strings.ContainsFunc(name, unicode.IsControl) {
		l.fail(line, "{name:quoted} cannot name {what}.", name, what).
			hint("A name is not empty, is on one line, and has no spaces around it.")
		return false
	}
	return true
}

// typeSigns are the signs that a type is written with.
const typeSigns = "<>,|?"

func (l *loader) checkTypeName(what message.Text, entry yamltree.Entry) bool {
	_, builtIn := schema.KindNamed(entry.Key)
	_, isEnum := l.enums[entry.Key]
	switch {
	case builtIn || entry.Key == "ref" || entry.Key == "union":
		l.fail(entry.Line, "{name} is a built-in type, so it cannot name {what}.", code(entry.Key), what).hint("Choose another name.")
	case isEnum:
		l.fail(entry.Line, "{name} names both an enum and a struct.", code(entry.Key)).hint("Rename one of them.")
	case strings.ContainsAny(entry.Key, typeSigns):
		l.fail(entry.Line, "{name} cannot name {what}, because types are written with {signs}.", code(entry.Key), what, typeSigns).
			hint("Choose another name.")
	default:
		return l.checkName(what, entry.Key, entry.Line)
	}
	return false
}

func (l *loader) declareMembers(o *owner, n *node) (columns []*schema.Column) {
	l.owners = append(l.owners, o)
	o.partial = n == nil || n.Bad || n.Damaged
	for i, entry := range n.Pairs() {
		l.checkName(message.New("a column or a field"), entry.Key, entry.Line)
		m := &member{Column: &schema.Column{Name: entry.Key, Index: i, Line: entry.Line}, owner: o, node: entry.Value}
		m.Doc = cmp.Or(docText(m.node.Get("doc")), docText(m.node.Get("description")))
		m.broken = m.node.Bad || m.node.Kind == yamltree.Map && m.node.Get("type") == nil
		l.members[m.Column] = m
		o.members = append(o.members, m)
		columns = append(columns, m.Column)
	}
	return columns
}

// eachMember visits every field and column that is not broken.
func (l *loader) eachMember(visit func(*member)) {
	for _, o := range l.owners {
		for _, m := range o.members {
			if !m.broken {
				visit(m)
			}
		}
	}
}

func (l *loader) eachTable(visit func(*owner)) {
	for _, table := range l.spec.Tables {
		visit(l.tables[table.Name])
	}
}

// find returns the member that a setting names, or reports that there is none.
func (l *loader) find(o *owner, name string, line int) *member {
	if at := slices.IndexFunc(o.members, func(m *member) bool { return m.Name == name }); at >= 0 {
		return o.members[at]
	}
	switch {
	case o.partial:
	case o.table != nil:
		names := schema.Names(o.table.Columns)
		l.fail(line, "{table} has no column {name}.", code(o.name), code(name)).
			offer(name, names, "The columns are {names:and}.", names)
	default:
		names := schema.Names(o.record.Fields)
		l.fail(line, "{struct} has no field {name}.", code(o.name), code(name)).offer(name, names, "The fields are {names:and}.", names)
	}
	return nil
}

// findAll returns the columns that a setting names; or nil, unless all are found, once each.
func (l *loader) findAll(o *owner, given *node) []*schema.Column {
	var columns []*schema.Column
	for _, item := range given.Each() {
		m := l.find(o, item.Text, item.Line)
		switch {
		case m == nil:
		case slices.Contains(columns, m.Column):
			l.listedTwice(item.Line, code(m.Name))
		default:
			columns = append(columns, m.Column)
		}
	}
	if given == nil || len(columns) < len(given.Items) {
		return nil
	}
	return columns
}

// findTable returns the table that a setting names, or reports that there is none.
func (l *loader) findTable(name string, line int) *owner {
	o := l.tables[name]
	if tables := l.root.Get("tables"); o == nil && tables != nil {
		l.fail(line, "There is no table {name}.", code(name)).offer(name, keys(tables), "The tables are {names:and}.", keys(tables))
	}
	return o
}

// isSound reports whether all of a table's columns have their types.
func (o *owner) isSound() bool {
	return !o.partial && !slices.ContainsFunc(o.members, func(m *member) bool { return m.broken })
}
