package projectfile

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/message"
)

// readEarlierNames reads each `was`, once all the present names are known.
func (l *loader) readEarlierNames() {
	tables := map[string]string{}
	for _, table := range l.spec.Tables {
		tables[table.Name] = table.Name
	}
	for _, o := range l.owners {
		if o.table != nil {
			o.table.Was = l.earlierNames(o.name, o.node.Get("was"), tables)
		}
		members := map[string]string{}
		for _, m := range o.members {
			members[m.Name] = m.Name
		}
		for _, m := range o.members {
			m.Was = l.earlierNames(m.Name, m.node.Get("was"), members)
		}
	}
}

// earlierNames takes a map from each name in use to what has or had it, and adds to that.
func (l *loader) earlierNames(name string, given *node, holders map[string]string) (was []string) {
	for _, item := range given.Each() {
		switch holder, taken := holders[item.Text]; {
		case !l.checkName(message.New("a table, a column or a field"), item.Text, item.Line):
		case item.Text == name:
			l.fail(item.Line, "`was` gives {name} the name that it already has.", code(name)).
				hint("Write the name that it had before, or take `was` out.")
		case slices.Contains(was, item.Text):
			l.listedTwice(item.Line, code(item.Text))
		case holder == item.Text:
			l.fail(item.Line, "{name} cannot have been {earlier}, since that name is still in use.", code(name), code(item.Text)).
				hint("An older program could not tell the two apart. Give the other one a new name.")
		case taken:
			l.fail(item.Line, "{first} and {second} cannot both have been {earlier}.", code(holder), code(name), code(item.Text)).
				hint("Keep `was` on the one that has its values.")
		default:
			holders[item.Text] = name
			was = append(was, item.Text)
		}
	}
	return was
}

func (l *loader) readPermanent(o *owner) {
	o.table.Permanent = o.node.Get("permanent").IsTrue()
	if o.table.Permanent && !o.table.Constants && o.isKeyless() {
		l.fail(o.node.LineOf("permanent"), "`permanent` keeps a table's keys, and {table} has no `key`.", code(o.name)).
			hint("Name the column that saves hold as its `key`, or take `permanent` out.")
	}
}
