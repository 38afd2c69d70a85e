package projectfile

import (
	"strings"

	"github.com/rulesheet/rulesheet/schema"
)

func wonFromShape() *shape {
	const about = "Each value must be something that can be won from this table's pool. A list makes several such demands."
	return record(about, settings{
		"table":   text("The table with the pool."),
		"group":   cell("The group, or list of groups, one of which must give it. The default is any.").orList(cell("")).filled(),
		"groupIn": text("The column that names the group: one of the same row, or table.column for any of that column's values."),
		"when":    typed("string", "An expression over the row's columns. The demand holds only where it is true."),
		"message": text("What to tell a designer whose value cannot be won."),
	}, "table").or("string")
}

func (l *loader) readWonFrom(m *member) {
	for _, given := range m.node.Get("wonFrom").Each() {
		if demand := l.wonFrom(m, given); demand != nil {
			m.WonFrom = append(m.WonFrom, demand)
		}
	}
}

func (l *loader) wonFrom(m *member, given *node) *schema.WonFrom {
	name := mainSetting(given, "table")
	if name == nil {
		return nil
	}
	o := l.findTable(name.Text, name.Line)
	switch {
	case o == nil:
	case o.node.Lacks("pool"):
		l.fail(name.Line, "Nothing can be won from {table}, which has no `pool`.", code(o.name)).
			hint("Name the table that declares the pool.")
	case !holdsNames(m.Type):
		l.fail(name.Line, "`wonFrom` needs ids or names, or a list of them, and {column} is {type}.", code(m.Name), m.Type).
			hint("Take it out, or change the type.")
	case m.owner.table == nil && (given.Has("when") || given.Has("groupIn") && !strings.Contains(given.Get("groupIn").Text, ".")):
		l.fail(name.Line, "{column} is a field of a struct, so its `wonFrom` has no row to look at.", code(m.Name)).
			hint("Take out `when`, and give `groupIn` as table.column.")
	case given.Has("group") && given.Has("groupIn"):
		l.fail(given.LineOf("groupIn"), "`group` and `groupIn` both say which group must give the value.").hint("Take one of them out.")
	case (given.Has("group") || given.Has("groupIn")) && o.node.Get("pool").Lacks("group") && o.node.Get("pool").Lacks("entries"):
		l.fail(name.Line, "The pool of {table} has no groups.", code(o.name)).hint("Write `wonFrom: {table}`.", o.name)
	default:
		demand := &schema.WonFrom{Table: o.table, GroupIn: l.groupIn(m, given.Get("groupIn")), Line: name.Line}
		for _, group := range given.Get("group").Each() {
			if group.IsNull() {
				group = &node{}
			}
			demand.Groups = append(demand.Groups, group.Text)
		}
		demand.Message = given.Get("message").String()
		demand.Unless = l.unless(m.owner, given.Get("when"))
		demand.When = oneLine(given.Get("when").String())
		return demand
	}
	return nil
}

func holdsNames(t *schema.Type) bool {
	if t.Kind == schema.KindList {
		t = t.Elem
	}
	return isComparable(t)
}

func (l *loader) groupIn(m *member, name *node) *schema.RefTarget {
	if name == nil {
		return nil
	}
	var found *member
	sameRow := m.owner.table != nil && m.owner.table.Column(name.Text) != nil || !strings.Contains(name.Text, ".")
	if sameRow {
		found = l.find(m.owner, name.Text, name.Line)
	} else {
		found = l.targetColumn(name)
	}
	if found == nil || found.broken {
		return nil
	}
	if !holdsNames(found.Type) {
		l.fail(name.Line, "`groupIn` needs the names of groups, and {column} is {type}.", code(found.Name), found.Type).
			hint("Name another column.")
	}
	if sameRow {
		return &schema.RefTarget{Column: found.Column}
	}
	return &schema.RefTarget{Table: found.owner.table, Column: found.Column}
}

// unless compiles the opposite of a condition, because a rule holds where it cannot be sure.
func (l *loader) unless(o *owner, when *node) schema.Rule {
	if when == nil || l.compileRule(o, when) == nil {
		return nil
	}
	return l.compileRule(o, &node{Line: when.Line, Text: "!(" + when.Text + "\n)"})
}
