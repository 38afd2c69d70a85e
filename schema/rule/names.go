package rule

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/rulesheet/rulesheet/internal/words"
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

// followRef turns a ref to one table's key into the row that it names.
func (c *compiler) followRef(x *expr) *expr {
	if x.origin == nil || x.computed || x.origin.Kind != schema.KindRef {
		return x
	}
	targets := x.origin.Ref.Targets
	if len(targets) != 1 || !targets[0].IsKey() {
		return x
	}
	return c.rowByKey(x.node, targets[0].Table, x)
}

// part compiles a look inside a value. After `?.` a null gives a null, and otherwise ends the evaluation.
func part(n *ast.MemberNode, base *expr, s *shape, look func(*env, value) value, others ...*expr) *expr {
	if !isOptional(n) {
		base = present(base)
	}
	return derive(n, s.orNull(s.nullable || base.nullable), func(e *env) value {
		whole := base.eval(e)
		if whole.null || e.stop != nil {
			return value{null: true}
		}
		return look(e, whole)
	}, append([]*expr{base}, others...)...)
}

func isOptional(n ast.Node) bool {
	m, ok := n.(*ast.MemberNode)
	return ok && (m.Optional || isOptional(m.Node))
}

func (c *compiler) columnOf(n *ast.MemberNode, base *expr, name string) *expr {
	column := base.table.Column(name)
	switch {
	case column == nil && c.known.HasOutline(base.table):
		return c.refuse(offer(name, "columns", schema.Names(base.table.Columns)), "`%s` has no column %s.", base.table.Name, words.Quote(name))
	case column == nil || !c.known.HasType(column):
		return nil
	}
	return noted(part(n, base, shapeOf(column.Type), func(e *env, row value) value { return e.cell(row.rows, row.row, column) }))
}

// field compiles a struct's field. A union's is null in the rows whose struct lacks it.
func (c *compiler) field(n *ast.MemberNode, base *expr, name string) *expr {
	var s *shape
	var names []string
	lacking := false
	for _, record := range structsOf(base.origin) {
		names = append(names, schema.Names(record.Fields)...)
		switch field := record.Field(name); {
		case field == nil:
			lacking = true
		case s == nil:
			s = shapeOf(field.Type)
		default:
			if s = either(s, shapeOf(field.Type)); s == nil {
				return c.refuse("Give the fields one type, or different names.", "The structs of `%s` differ in the type of their %s.", base.source(), name)
			}
		}
	}
	if s == nil {
		slices.Sort(names)
		return c.refuse(offer(name, "fields", slices.Compact(names)), "`%s` has no field %s.", base.source(), words.Quote(name))
	}
	return part(n, base, s.orNull(s.nullable || lacking), func(_ *env, record value) value {
		if field := record.stored.Struct.Field(name); field != nil {
			return fromCell(field.Type, record.cell.Part(field.Index))
		}
		return value{null: true}
	})
}

func structsOf(t *schema.Type) (structs []*schema.Struct) {
	if t.Kind == schema.KindStruct {
		return []*schema.Struct{t.Struct}
	}
	for _, selected := range t.Union.Cases {
		if selected.Type != nil && !slices.Contains(structs, selected.Type.Struct) {
			structs = append(structs, selected.Type.Struct)
		}
	}
	return structs
}
