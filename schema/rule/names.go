package rule

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

func (c *compiler) bound(name string) *binding {
	for _, b := range slices.Backward(c.scope) {
		if b.name == name {
			return &b
		}
	}
	return nil
}

// name compiles a column, a let, or a loop's entry.
func (c *compiler) name(n ast.Node, name string) *expr {
	if b := c.bound(name); b != nil {
		return &expr{shape: b.shape, node: n, slots: 1 << b.slot, eval: func(e *env) value { return e.slots[b.slot] }}
	}
	if field, isField := c.entryField(n, name); isField {
		return field
	}
	return c.ownColumn(n, name)
}

func (c *compiler) ownColumn(n ast.Node, name string) *expr {
	table, column := c.table, c.table.Column(name)
	switch {
	case column == nil:
		return c.refuse(c.nameHint(name), "`{table}` has no column {name:quoted}.", table.Name, name)
	case !c.known.HasType(column):
		return nil
	}
	return &expr{
		shape: shapeOf(column.Type).in(table.Reading.Zone), node: n, columns: []*schema.Column{column},
		eval: func(e *env) value { return e.cell(e.build.Rows(table), e.row, column) },
	}
}

func (c *compiler) nameHint(name string) message.Text {
	loop := c.bound("#")
	isMember := func(e *schema.Enum) bool { return slices.Contains(e.Names(), name) }
	switch lower := strings.ToLower(name); {
	case lower == "null" || lower == "none" || lower == "nil":
		return message.New("A blank is written nil.")
	case lower == "true" || lower == "false":
		return message.New("Write {word}.", lower)
	case loop != nil && loop.shape.sort == sortRow && loop.shape.table.Column(name) != nil:
		return message.New("For the column of {table}, write .{column}.", loop.shape.table.Name, name)
	case slices.ContainsFunc(c.spec.Enums, isMember):
		return message.New("An enum's name goes in quotes: {name:quoted}.", name)
	case c.spec.Table(name) != nil:
		return message.New("For that table, write tables.{table}.", name)
	}
	return offerColumn(name, c.table)
}

// offer gives the nearest valid word, or else the sentence that lists them all.
func offer(word string, valid []string, all message.Text) message.Text {
	if nearest := message.DidYouMean(word, valid); !nearest.IsZero() {
		return nearest
	}
	return all
}

func offerColumn(word string, table *schema.Table) message.Text {
	names := schema.Names(table.Columns)
	return offer(word, names, message.New("The columns are {names:and}.", names))
}

// isSpecial reports whether a node is the word `row` or `tables`, and not a column with parts that has that name.
func (c *compiler) isSpecial(n ast.Node, word string) bool {
	identifier, ok := n.(*ast.IdentifierNode)
	if !ok || identifier.Value != word || c.bound(word) != nil {
		return false
	}
	column := c.table.Column(word)
	return column == nil || c.known.HasType(column) && column.Type.IsScalar()
}

func (c *compiler) member(n *ast.MemberNode) *expr {
	name, isNamed := n.Property.(*ast.StringNode)
	switch {
	case isNamed && c.isSpecial(n.Node, "row"):
		return c.ownColumn(n, name.Value)
	case isNamed && c.isSpecial(n.Node, "tables"):
		return c.tableNamed(n, name.Value)
	}
	base := c.compile(n.Node)
	if base != nil && isNamed {
		base = c.followRef(base)
	}
	switch {
	case base == nil:
		return nil
	case base.sort == sortRow && isNamed:
		return c.columnOf(n, base, name.Value)
	case base.sort == sortRecord && isNamed:
		return c.field(n, base, name.Value)
	case base.whole != nil && isNamed && base.whole.Column(name.Value) != nil && !c.hasTextKey(base.whole):
		return c.refuse(message.New("Choose one by its key, as in tables.{table}[id].{column}; or use any, all, count or sum.",
			base.whole.Name, name.Value), "`{rows}` has many rows, so it has no single {column}.", base.source(), name.Value)
	case base.whole != nil:
		return c.rowByKey(n, base.whole, c.compile(n.Property))
	case base.sort == sortMap:
		return c.mapValue(n, base)
	case base.sort == sortList && !isNamed:
		return c.listEntry(n, base)
	}
	return c.refuse(noHint, "`{operand}` is {type}, which has no part {part}.", base.source(), base.noun(), n.Property)
}

func (c *compiler) hasTextKey(table *schema.Table) bool {
	return len(table.Key) == 1 && c.known.HasType(table.Key[0]) && shapeOf(table.Key[0].Type).isTextual()
}

func (c *compiler) tableNamed(n ast.Node, name string) *expr {
	table := c.spec.Table(name)
	if table == nil {
		names := lists.Map(c.spec.Tables, func(t *schema.Table) string { return t.Name })
		return c.refuse(offer(name, names, message.New("The tables are {names:and}.", names)), "There is no table {name:quoted}.", name)
	}
	c.readsTables = true
	x := &expr{shape: &shape{sort: sortRow, table: table}, node: n, eval: func(e *env) value {
		rows := e.build.Rows(table)
		if rows.Incomplete || table.Constants && rows.Len() == 0 {
			return e.halt(errUnsound)
		}
		return value{rows: rows}
	}}
	if !table.Constants {
		x.shape, x.whole = listOf(x.shape), table
	}
	return x
}
