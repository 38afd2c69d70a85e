package projectfile

import (
	"maps"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
)

const tallestHeader = 20

// withLayout adds the settings that say how a table lies in its sheets.
func withLayout(known settings) settings {
	maps.Copy(known, settings{
		"layout": choice([]any{"rows", "constants", "record", "matrix"},
			"With constants, the sheet has a name and a value column, and each declared column is one of its rows. A record has exactly one row. A matrix has labels at the left and on top."),
		"transpose":  flag("The names run down a column, and each further column is a row. The row settings then count columns."),
		"headerRow":  counting(lastRow, "The number of the header's row. By default it is looked for in the top 20."),
		"headerRows": counting(tallestHeader, "How many rows the header has. A column's cells in them are joined with a dot."),
		"firstRow":   counting(lastRow, "The number of the first row of data. The default is the one under the header."),
		"from": record("The headers of a sheet of constants, where they are not name and value.",
			settings{"name": text("The header of the names."), "value": text("The header of the values.")}),
		"skipRows": named("Headers, each with the text or the list of texts that makes a row no data. Null is a blank.",
			cell("").orList(cell("")).filled()).filled(),
	})
	return known
}

// memberLayoutSettings say how a column, or a struct's field, lies in a sheet.
func memberLayoutSettings() settings {
	return settings{
		"spread":     flag("The value takes every column that has its header, repeated or merged, from left to right."),
		"down":       flag("A list or a map takes one entry from each row of a record."),
		"skipBlanks": flag("With `down`: a row with no entry is passed over."),
		"fill":       flag("A blank cell takes the value above it."),
	}
}

func (l *loader) readLayout(table *schema.Table, given *node) {
	layout := given.Get("layout").String()
	table.Record = layout == "record"
	table.Constants = layout == "constants" || table.Record
	table.Matrix = layout == "matrix"
	table.Transpose = given.Get("transpose").IsTrue()
	table.HeaderRows = int(integer(given.Get("headerRows")))
	table.NameHeader = strings.TrimSpace(given.Get("from").Get("name").String())
	table.ValueHeader = strings.TrimSpace(given.Get("from").Get("value").String())
	if given.Get("from") != nil && layout != "constants" {
		l.fail(given.LineOf("from"), "A table's `from` has no effect without `layout: constants`.").
			hint("Put it on a column, or name the sheet with `source`.")
	}
	if table.FirstRow > 0 && table.FirstRow < max(table.HeaderRow, 1)+max(table.HeaderRows, 1) {
		l.fail(given.LineOf("firstRow"), "`firstRow` is {row}, which is not below the header.", table.FirstRow).
			hint("Give the number of the first row of data.")
	}
	for _, entry := range given.Get("skipRows").Pairs() {
		rule := schema.SkipRule{Header: strings.TrimSpace(entry.Key)}
		if rule.Header == "" {
			l.fail(entry.Line, "A header in `skipRows` is blank.").hint("Give the header of the column to look in.")
		}
		items := entry.Value.Items
		if entry.Value.Kind != yamltree.List {
			items = []*node{entry.Value}
		}
		for _, item := range items {
			text := strings.TrimSpace(item.Text)
			if item.IsNull() {
				text = ""
			}
			rule.Texts = append(rule.Texts, text)
		}
		table.SkipRows = append(table.SkipRows, rule)
	}
}

// readMatrixKey makes the two labels the key.
func (l *loader) readMatrixKey(o *owner) {
	table := o.table
	switch {
	case o.partial:
	case len(table.Columns) != 3:
		l.fail(o.node.LineOf("layout"), "A matrix has three columns, and {table} declares {count}.", code(o.name), len(table.Columns)).
			hint("Declare the label at the left, the label on top and the value, in that order.")
	case table.Key != nil && !slices.Equal(table.Key, table.Columns[:2]):
		l.fail(o.node.LineOf("key"), "The key of a matrix is its two labels, {left} and {top}.",
			code(table.Columns[0].Name), code(table.Columns[1].Name)).
			hint("Take out `key`.")
	default:
		table.Key = slices.Clone(table.Columns[:2])
	}
}

// isKeyless reports whether a table is known to have no key.
func (o *owner) isKeyless() bool { return o.node.Lacks("key") && !o.table.Matrix }

func (l *loader) readMemberLayout(m *member) {
	m.Nth = int(integer(m.node.Get("nth")))
	m.Spread = m.node.Get("spread").IsTrue()
	m.Down = m.node.Get("down").IsTrue()
	m.SkipBlanks = m.node.Get("skipBlanks").IsTrue()
	fill, from := m.node.Get("fill").IsTrue(), m.node.Get("from").String()
	isPattern := strings.Contains(from, header.NumberMark) || strings.Contains(from, header.KeyMark)
	switch t := m.rowType(); {
	case m.Down && m.Type.Kind != schema.KindList && m.Type.Kind != schema.KindMap:
		l.fail(m.node.LineOf("down"), "`down` gathers a list or a map, and {column} is {type}.", code(m.Name), m.Type).
			hint("Make it a list, or take out `down`.")
		m.Down = false
	case m.Spread && !hasEntries(t) && !hasFields(t):
		l.fail(m.node.LineOf("spread"), "`spread` is for a value with parts, and a row of {column} holds one {type}.", code(m.Name), t).
			hint("Make it a list, or take out `spread`. To read one of several equal headers, use `nth`.")
		m.Spread = false
	case m.Spread && isPattern:
		l.fail(m.node.LineOf("spread"), "`spread` has no effect on {column}, whose `from` already gathers its columns.", code(m.Name)).
			hint("Take it out.")
	case m.Nth > 0 && (m.Spread || isPattern):
		l.fail(m.node.LineOf("nth"), "`nth` picks one column, and {column} takes all that fit its header.", code(m.Name)).
			hint("Take it out.")
	case m.SkipBlanks && !m.Down:
		l.fail(m.node.LineOf("skipBlanks"), "`skipBlanks` has no effect without `down`.").hint("Take it out, or add `down: true`.")
	case fill && !m.Down && m.owner.table == nil:
		l.fail(m.node.LineOf("fill"), "`fill` has no effect on a struct's field without `down`.").hint("Put it on the table's column.")
	case fill && m.SkipBlanks:
		l.fail(m.node.LineOf("skipBlanks"), "`fill` repeats the entry above a blank, and `skipBlanks` leaves the blank out.").
			hint("Keep one of the two.")
	case fill && m.Down && m.Type.Kind == schema.KindMap:
		l.fail(m.node.LineOf("fill"), "`fill` could only ever repeat a key of the map {column}.", code(m.Name)).
			hint("Use `skipBlanks` to allow blank rows.")
	}
}

// checkLayout refuses the settings that a table's layout has no use for.
func (l *loader) checkLayout(o *owner) {
	refuse := func(n *node, settings ...string) {
		for _, setting := range settings {
			if given := n.Get(setting); given != nil && !given.IsFalse() {
				l.fail(n.LineOf(setting), "{setting} has no effect with `layout: {layout}`.", code(setting), o.node.Get("layout").String()).
					hint("Take it out.")
			}
		}
	}
	for _, m := range o.members {
		if m.Fill && l.hasDownField(m) {
			l.fail(m.node.LineOf("fill"), "`fill` repeats one row, and {column} has a field that goes down several.", code(m.Name)).
				hint("Take it out.")
		}
	}
	l.checkRecordHead(o)
	if !o.table.Matrix && (!o.table.Constants || o.table.Record) {
		return
	}
	refuse(o.node, "headerRows")
	for _, m := range o.members {
		refuse(m.node, "down", "omissible")
		if o.table.Matrix {
			refuse(m.node, "from", "nth", "spread", "fill")
		}
		for _, field := range l.fieldsIn(m) {
			if field.Down {
				l.fail(m.Line, "The field {field} goes down several rows, which {column} cannot with `layout: {layout}`.",
					code(field.Name), code(m.Name), o.node.Get("layout").String()).
					hint("Use a struct without `down`.")
			}
		}
	}
}

func (l *loader) hasDownField(m *member) bool {
	return slices.ContainsFunc(l.fieldsIn(m), func(field *member) bool { return field.Down })
}

// checkRecordHead refuses a meaning for a blank in the one column that starts a record, where a blank continues the last.
func (l *loader) checkRecordHead(o *owner) {
	heads := lists.Filter(o.members, func(m *member) bool { return !m.Down })
	if o.partial || o.table.Constants || len(heads) == len(o.members) {
		return
	}
	if o.table.Key != nil {
		heads = lists.Filter(heads, func(m *member) bool { return slices.Contains(o.table.Key, m.Column) })
	}
	if len(heads) != 1 || heads[0].Type == nil || !heads[0].Type.IsScalar() {
		return
	}
	head, setting := heads[0], "default"
	if head.Fill && o.table.Key == nil {
		setting = "fill"
	}
	if head.node.Has(setting) {
		l.fail(head.node.LineOf(setting), "{setting} has no effect on {column}, where a blank continues the record above.",
			code(setting), code(head.Name)).
			hint("Take it out.")
	}
}
