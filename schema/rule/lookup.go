package rule

import (
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

func (c *compiler) listEntry(n *ast.MemberNode, list *expr) *expr {
	position := c.operand(c.compile(n.Property), aNumber, message.New("a place in a list"))
	if position == nil {
		return nil
	}
	optional := isOptional(n)
	return part(n, list, list.elem.orNull(list.elem.nullable || optional), func(e *env, entries value) value {
		given, size := position.eval(e).num, int64(entries.size())
		switch at, isWhole := given.Int64(); {
		case isWhole && -size <= at && at < size:
			return entries.at(int((at + size) % size))
		case optional:
			return value{null: true}
		}
		return e.fail("{list} has no entry {position}: it has {count}, counted from 0", list.source(), given.Text(), size)
	}, position)
}

func (c *compiler) mapValue(n *ast.MemberNode, base *expr) *expr {
	key := c.sought(c.compile(n.Property), base.key, keysOf(base.source()))
	if key == nil {
		return nil
	}
	if !isOptional(n) {
		base = present(base)
	}
	keys, table := newSearch(base, base.key, key.shape), c.table
	x := derive(n, base.elem.orNull(true), func(e *env) value {
		// After `?.` the key is not worked out for a map that is null.
		if base.nullable && base.eval(e).null {
			return value{null: true}
		}
		pairs, at := keys.find(e, table, key.eval(e))
		if at < 0 || e.stop != nil {
			return value{null: true}
		}
		v := pairs.mapValue(at)
		if e.digesting {
			e.facts += digest(base.elem, v)
		}
		return v
	}, base, key)
	x.absent = func(e *env) error {
		return message.Error("{map} has no value for {key}", base.source(), key.show(key.eval(e)))
	}
	return x
}

func keysOf(name string) message.Text { return message.New("the keys of `{name}`", name) }

// sought prepares a value to be looked for among others of a shape.
func (c *compiler) sought(x *expr, among *shape, what message.Text) *expr {
	x = c.coerce(x, among)
	if x != nil && !canEqual(x.shape, among) {
		return c.refuse(mismatchHint(x.shape, among),
			"`{operand}` is {type}, so it could never be among {values}: each is {otherType}.",
			x.source(), x.noun(), what, among.noun())
	}
	if x == nil {
		return nil
	}
	c.checkUnit(x, among)
	return asDateOf(x, among)
}

// rowByKey compiles the row that has a key, or null. A key of several columns is a list in brackets.
func (c *compiler) rowByKey(n ast.Node, table *schema.Table, key *expr) *expr {
	lacksType := func(column *schema.Column) bool { return !c.known.HasType(column) }
	switch {
	case key == nil || !c.known.HasOutline(table) || slices.ContainsFunc(table.Key, lacksType):
		return nil
	case len(table.Key) == 0:
		return c.refuse(message.New("Give it a `key`, or use any(tables.{table}, …).", table.Name),
			"`{table}` has no key to find a row by.", table.Name)
	}
	given := []*expr{key}
	if len(table.Key) > 1 {
		given = slices.Clone(key.entries)
	}
	if len(given) != len(table.Key) {
		return c.refuse(message.New("Write tables.{table}[[{columns:commas}]].", table.Name, schema.Names(table.Key)),
			"The key of `{table}` has {count} columns.", table.Name, len(table.Key))
	}
	c.readsTables = true
	p := &plan{slot: spareSlot}
	for i, column := range table.Key {
		s := shapeOf(column.Type).in(table.Reading.Zone)
		given[i] = c.sought(given[i], s, keysOf(table.Name))
		if given[i] == nil {
			return nil
		}
		p.tests = append(p.tests, keyTest{probe: given[i], indexed: &expr{shape: s, eval: func(e *env) value {
			return e.cell(e.slots[p.slot].rows, e.slots[p.slot].row, column)
		}}})
	}
	if len(table.Key) == 1 {
		p.key = table.Key[0]
	}
	find := func(e *env) value { return p.find(e, e.build.Rows(table)) }
	x := derive(n, &shape{sort: sortRow, table: table, nullable: true}, find, given...)
	x.absent = func(e *env) error {
		shown := lists.Map(given, func(part *expr) message.Text { return part.show(part.eval(e)) })
		return message.Error("{table} has no row whose key is {key:and}", table.Name, shown)
	}
	return x
}

// find returns the first row that a key's plan gives, or null.
func (p *plan) find(e *env, rows *schema.Rows) value {
	if p.key != nil && p.key.Type.Plain().Kind == schema.KindInt {
		// The table already has an index of its ids.
		wanted := p.tests[0].probe.eval(e)
		if id, isWhole := wanted.num.Int64(); isWhole && !wanted.null {
			if row, ok := rows.Column(p.key).Index().Find(schema.IntValue(id)); ok {
				return value{rows: rows, row: row}
			}
		}
	}
	found, incomplete := p.candidates(e, value{rows: rows})
	switch {
	case len(found) > 0:
		return value{rows: rows, row: int(found[0])}
	case incomplete || rows.Incomplete:
		return e.halt(errUnsound)
	}
	return value{null: true}
}

// in compiles a test of membership: in a list, a map's keys, a table's keys or a range.
func (c *compiler) in(n *ast.BinaryNode) *expr {
	if span, ok := n.Right.(*ast.BinaryNode); ok && span.Operator == ".." {
		return c.compile(&ast.BinaryNode{
			Operator: "&&",
			Left:     &ast.BinaryNode{Operator: ">=", Left: n.Left, Right: span.Left},
			Right:    &ast.BinaryNode{Operator: "<=", Left: n.Left, Right: span.Right},
		})
	}
	wanted, among := c.compile(n.Left), c.compile(n.Right)
	if wanted == nil || among == nil {
		return nil
	}
	if among.whole != nil {
		row := c.rowByKey(n, among.whole, wanted)
		if row == nil {
			return nil
		}
		return derive(n, boolShape, func(e *env) value { return boolean(!row.eval(e).null) }, row)
	}
	if among.entries != nil {
		for _, entry := range among.entries {
			c.checkUnit(entry, wanted.shape)
		}
		among = c.coerce(among, listOf(wanted.shape))
	}
	among = c.operand(among, aCollection, code("in"))
	if among == nil {
		return nil
	}
	each := among.elem
	if among.sort == sortMap {
		each = among.key
	}
	wanted = c.sought(wanted, each, message.New("the entries of `{name}`", among.source()))
	if wanted == nil {
		return nil
	}
	entries, table := newSearch(among, each, wanted.shape), c.table
	return condition(n, "in", func(e *env) value {
		_, at := entries.find(e, table, wanted.eval(e))
		return boolean(at >= 0)
	}, wanted, among)
}
