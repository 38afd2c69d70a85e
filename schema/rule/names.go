package rule

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
)

func (c *compiler) bound(name string) *binding {
	for i, b := range slices.Backward(c.scope) {
		if b.name == name {
			return &c.scope[i]
		}
	}
	return nil
}

// name compiles a column, a let, or a loop's entry.
func (c *compiler) name(n ast.Node, name string) *expr {
	if b := c.bound(name); b != nil {
		slot := b.slot
		return &expr{shape: b.shape, node: n, slots: 1 << slot, eval: func(e *env) value { return e.slots[slot] }}
	}
	return c.ownColumn(n, name)
}

func (c *compiler) ownColumn(n ast.Node, name string) *expr {
	table, column := c.table, c.table.Column(name)
	switch {
	case column == nil:
		return c.refuse(c.nameHint(name), "`%s` has no column %s.", table.Name, words.Quote(name))
	case !c.known.HasType(column):
		return nil
	}
	return &expr{
		shape: shapeOf(column.Type), node: n, columns: []*schema.Column{column},
		eval: func(e *env) value { return e.cell(e.build.Rows(table), e.row, column) },
	}
}

func (c *compiler) nameHint(name string) string {
	loop := c.bound("#")
	isMember := func(e *schema.Enum) bool { return slices.Contains(e.Names(), name) }
	switch lower := strings.ToLower(name); {
	case lower == "null" || lower == "none" || lower == "nil":
		return "A blank is written nil."
	case lower == "true" || lower == "false":
		return "Write " + lower + "."
	case loop != nil && loop.shape.sort == sortRow && loop.shape.table.Column(name) != nil:
		return "For the column of " + loop.shape.table.Name + ", write ." + name + "."
	case slices.ContainsFunc(c.spec.Enums, isMember):
		return "An enum's name goes in quotes: " + words.Quote(name) + "."
	case c.spec.Table(name) != nil:
		return "For that table, write tables." + name + "."
	}
	return offer(name, "columns", schema.Names(c.table.Columns))
}

// offer gives the nearest valid word, or else all of them.
func offer(word, plural string, valid []string) string {
	if nearest := words.DidYouMean(word, valid); nearest != "" {
		return nearest
	}
	return "The " + plural + " are " + words.And(valid) + "."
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
	if base == nil {
		return nil
	}
	if isNamed {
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
		return c.refuse("Choose one by its key, as in tables."+base.whole.Name+"[id]."+name.Value+"; or use any, all, count or sum.",
			"`%s` has many rows, so it has no single %s.", base.source(), name.Value)
	case base.whole != nil:
		return c.rowByKey(n, base.whole, c.compile(n.Property))
	case base.sort == sortMap:
		return c.mapValue(n, base)
	case base.sort == sortList && !isNamed:
		return c.listEntry(n, base)
	}
	return c.refuse("", "`%s` is %s, which has no part %s.", base.source(), base.shape, n.Property)
}

func (c *compiler) hasTextKey(table *schema.Table) bool {
	return len(table.Key) == 1 && c.known.HasType(table.Key[0]) && shapeOf(table.Key[0].Type).isTextual()
}

func (c *compiler) tableNamed(n ast.Node, name string) *expr {
	table := c.spec.Table(name)
	if table == nil {
		var names []string
		for _, t := range c.spec.Tables {
			names = append(names, t.Name)
		}
		return c.refuse(offer(name, "tables", names), "There is no table %s.", words.Quote(name))
	}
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
