package projectfile

import (
	"go/token"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
)

func (l *loader) declareTables(n *node) {
	for i, entry := range n.Pairs() {
		given := entry.Value
		if given.Bad {
			given = &node{Line: entry.Line, Bad: true}
		}
		table := &schema.Table{
			Name: entry.Key, Index: i, Line: entry.Line, Doc: docText(given.Get("doc")),
			RowName:   l.rowName(given.Get("row")),
			Sources:   l.sources(given.Get("source")),
			Reading:   l.reading(given, l.spec.Reading),
			HeaderRow: int(integer(given.Get("headerRow"))),
			FirstRow:  int(integer(given.Get("firstRow"))),
			Tags:      strings.TrimSpace(given.Get("tags").String()),
			Used:      given.Get("used").IsTrue(),
			Severity:  l.severities(given.Get("severity")),
			Only:      l.only(given.Get("only")),
		}
		if l.checkName(message.New("a table"), entry.Key, entry.Line) && strings.ContainsAny(entry.Key, typeSigns+`/\`) {
			l.fail(entry.Line, "{name} cannot name a table, since types and files are named after it.", code(entry.Key)).
				hint(`Leave out / \ and {signs}.`, typeSigns)
		}
		l.readLayout(table, given)
		o := &owner{name: entry.Key, node: given, table: table, reading: table.Reading}
		table.Columns = l.declareMembers(o, given.Get("columns"))
		l.tables[entry.Key] = o
		l.spec.Tables = append(l.spec.Tables, table)
	}
}

func (l *loader) rowName(given *node) string {
	if given == nil {
		return ""
	}
	if !token.IsIdentifier("X" + given.Text) {
		l.fail(given.Line, "{text} cannot name a type in generated code.", code(given.Text)).
			hint("Use letters and digits, as in ShopItem.")
	}
	if at := slices.IndexFunc(l.spec.Tables, func(t *schema.Table) bool { return t.RowName == given.Text }); at >= 0 {
		l.fail(given.Line, "{text} already names the rows of {table}.", code(given.Text), code(l.spec.Tables[at].Name)).
			hint("Give each table its own `row`.")
	}
	return given.Text
}

func (l *loader) readKey(o *owner) {
	o.table.Key = l.findAll(o, o.node.Get("key"))
	if o.table.Matrix {
		l.readMatrixKey(o)
	}
}

// readLookups reads the ways in which rows are told apart and found.
func (l *loader) readLookups(o *owner) {
	table := o.table
	l.checkHeaders(o)
	l.checkColumns(table.Key, o.node.LineOf("key"), "key", aKey)
	if len(table.Key) == 1 && table.Key[0].Fill {
		l.fail(l.members[table.Key[0]].node.LineOf("fill"), "`fill` could only ever repeat the key {column}.", code(table.Key[0].Name)).
			hint("Take it out, or add a column to the key.")
	}
	l.readNames(o)
	for _, m := range o.members {
		if m.node.Get("unique").IsTrue() {
			table.Unique = append(table.Unique, []*schema.Column{m.Column})
		}
	}
	unique := o.node.Get("unique").Each()
	if len(unique) > 1 && !slices.ContainsFunc(unique, func(n *node) bool { return n.Kind == yamltree.List }) {
		l.fail(o.node.LineOf("unique"), "`unique` could mean that these columns are unique together, or that each is.").
			hint("Write [[{first}, {second}]] for together, or [[{first}], [{second}]] for each.", unique[0].Text, unique[1].Text)
	}
	for _, given := range unique {
		table.Unique = addOnce(table.Unique, l.findAll(o, given), sameSet)
	}
	// The key is checked as the key, and each cause is reported once.
	table.Unique = slices.DeleteFunc(table.Unique, func(set []*schema.Column) bool { return sameSet(set, table.Key) })
	for _, given := range o.node.Get("index").Each() {
		columns := l.findAll(o, given)
		l.checkColumns(columns, given.Line, "index", aGroup)
		table.Indexes = addOnce(table.Indexes, columns, slices.Equal)
	}
}

var (
	aName     = requirement{needs: message.New("strings or enums"), fits: isName, nullable: true}
	aNamedKey = requirement{
		needs: message.New("a key of ints, strings or enums"), nullable: true,
		fits: func(t *schema.Type) bool { return isName(t) || t.IsInteger() },
	}
)

func isName(t *schema.Type) bool {
	return slices.Contains([]schema.Kind{schema.KindString, schema.KindPath, schema.KindEnum}, t.Plain().Kind)
}

func (l *loader) readNames(o *owner) {
	table, line := o.table, o.node.LineOf("names")
	table.Names = l.columnFor(o, o.node, "names", aName)
	switch {
	case table.Names == nil:
	case o.isKeyless() || len(table.Key) > 1:
		l.fail(line, "`names` makes a constant of each row's key, so the table needs a key of one column.").
			hint("Give it such a `key`, or take out `names`.")
	default:
		l.checkColumns(table.Key, line, "names", aNamedKey)
	}
}

func addOnce(sets [][]*schema.Column, set []*schema.Column, same func(a, b []*schema.Column) bool) [][]*schema.Column {
	if set == nil || slices.ContainsFunc(sets, func(other []*schema.Column) bool { return same(set, other) }) {
		return sets
	}
	return append(sets, set)
}

func sameSet(a, b []*schema.Column) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(c *schema.Column) bool { return !slices.Contains(b, c) })
}
