package projectfile

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/yamltree"
	"github.com/rulesheet/rulesheet/schema"
)

// owner is a table or a struct, with what the file says of it.
type owner struct {
	name string
	node *node
	// One of these two is set.
	table  *schema.Table
	record *schema.Struct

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

func (o *owner) reading(spec *schema.Spec) schema.Reading {
	if o.table != nil {
		return o.table.Reading
	}
	return spec.Reading
}

func (l *loader) declareStructs(n *node) {
	for _, entry := range n.Pairs() {
		if !l.checkTypeName("a struct", entry) {
			continue
		}
		doc, fields := unwrap(entry.Value, "fields")
		record := &schema.Struct{Name: entry.Key, Doc: doc, Line: entry.Line}
		o := &owner{name: entry.Key, node: fields, record: record}
		record.Fields = l.declareMembers(o, fields)
		l.structs[entry.Key], l.spec.Structs = o, append(l.spec.Structs, record)
	}
}

func (l *loader) declareMembers(o *owner, n *node) (columns []*schema.Column) {
	l.owners = append(l.owners, o)
	o.partial = n == nil || n.Bad || n.Damaged
	for i, entry := range n.Pairs() {
		l.checkName("a column or a field", entry.Key, entry.Line)
		m := &member{Column: &schema.Column{Name: entry.Key, Index: i, Line: entry.Line}, owner: o, node: entry.Value}
		if m.Doc = docText(m.node.Get("doc")); m.Doc == "" {
			m.Doc = docText(m.node.Get("description"))
		}
		m.broken = m.node.Bad || m.node.Kind == yamltree.Map && m.node.Get("type") == nil
		l.members[m.Column], o.members, columns = m, append(o.members, m), append(columns, m.Column)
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
	for _, o := range l.owners {
		if o.table != nil {
			visit(o)
		}
	}
}

// find returns the member that a setting names, or reports that there is none.
func (l *loader) find(o *owner, name string, line int) *member {
	if at := slices.IndexFunc(o.members, func(m *member) bool { return m.Name == name }); at >= 0 {
		return o.members[at]
	}
	if o.partial {
		return nil
	}
	noun := "column"
	if o.table == nil {
		noun = "field"
	}
	var names []string
	for _, m := range o.members {
		names = append(names, m.Name)
	}
	l.fail(line, "%s has no %s %s.", code(o.name), noun, code(name)).offer(name, noun+"s", names)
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
			l.fail(item.Line, "%s is listed twice.", code(m.Name)).hint("Keep one of the two.")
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
	if o == nil && l.root.Get("tables") != nil {
		l.fail(line, "There is no table %s.", code(name)).offer(name, "tables", keys(l.root.Get("tables")))
	}
	return o
}

// parts returns the types written inside a type: not a struct's fields.
func parts(t *schema.Type) []*schema.Type {
	var inner []*schema.Type
	for _, part := range []*schema.Type{t.Key, t.Elem} {
		if part != nil {
			inner = append(inner, part)
		}
	}
	if t.Union != nil {
		for _, c := range t.Union.Cases {
			if c.Type != nil {
				inner = append(inner, c.Type)
			}
		}
	}
	return inner
}

// within returns a type and all that are written inside it, outermost first.
func within(t *schema.Type) []*schema.Type {
	all := []*schema.Type{t}
	for i := 0; i < len(all); i++ {
		all = append(all, parts(all[i])...)
	}
	return all
}

// fieldsIn returns the fields of every struct that a member holds, however deeply, once each.
func (l *loader) fieldsIn(m *member) []*member {
	all := []*member{m}
	var seen []*schema.Struct
	for i := 0; i < len(all); i++ {
		if all[i].Type == nil {
			continue
		}
		for _, t := range within(all[i].Type) {
			if t.Struct != nil && !slices.Contains(seen, t.Struct) {
				seen, all = append(seen, t.Struct), append(all, l.structs[t.Struct.Name].members...)
			}
		}
	}
	return all[1:]
}

// maxFields bounds how many fields one value has, since structs that each hold
// two of the next grow as a power of two.
const maxFields = 10_000

func (l *loader) refuseRecursion(m *member) {
	if slices.Contains(l.fieldsIn(m), m) {
		l.fail(m.Line, "The struct %s holds itself, through its field %s.", code(m.owner.name), code(m.Name)).
			hint("Make it a table, and use a ref.")
		m.broken, m.Type = true, nil
	}
}

// spreadBreakage breaks whatever holds a broken field, or too many.
func (l *loader) spreadBreakage() {
	sizes := map[*member]int{}
	var size func(*member) int
	size = func(m *member) int {
		if m.broken || sizes[m] > 0 {
			return sizes[m]
		}
		total := 1
		for _, t := range within(m.Type) {
			if t.Struct == nil {
				continue
			}
			record := l.structs[t.Struct.Name]
			for _, field := range record.members {
				total += size(field)
				m.broken = m.broken || field.broken
			}
			m.broken = m.broken || record.partial
		}
		if total > maxFields && !m.broken {
			l.fail(m.Line, "%s has more than %d fields, with those of the structs inside it.", code(m.Name), maxFields).Limit = true
			m.broken = true
		}
		sizes[m] = min(total, maxFields)
		return sizes[m]
	}
	l.eachMember(func(m *member) { size(m) })
	l.eachMember(func(m *member) {
		if by := selector(m.Type); by != nil && l.members[by].broken {
			m.broken = true
		}
	})
}
