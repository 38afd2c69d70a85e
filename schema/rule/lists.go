package rule

import (
	"github.com/expr-lang/expr/ast"

	"github.com/rulesheet/rulesheet/internal/base/words"
)

func (c *compiler) array(n *ast.ArrayNode) *expr {
	entries := make([]*expr, len(n.Nodes))
	sound := true
	for i, node := range n.Nodes {
		entries[i] = c.compile(node)
		sound = sound && entries[i] != nil
	}
	if !sound {
		return nil
	}
	return arrayOf(n, entries)
}

func arrayOf(n ast.Node, entries []*expr) *expr {
	elem := &shape{sort: sortNil}
	for _, entry := range entries {
		if elem = either(elem, entry.shape); elem == nil {
			return &expr{shape: &shape{sort: sortMixed}, node: n, entries: entries, eval: func(*env) value { return value{} }}
		}
	}
	x := derive(n, listOf(elem), func(e *env) value {
		items := make([]value, len(entries))
		for i, entry := range entries {
			items[i] = entry.eval(e)
		}
		return value{items: items}
	}, entries...)
	x.entries = entries
	return x
}

// span compiles a..b, the whole numbers from a to b.
func (c *compiler) span(n *ast.BinaryNode, left, right *expr) *expr {
	const longest = 100_000
	left, right, ok := c.operands(n, aNumber, left, right)
	if !ok {
		return nil
	}
	return derive(n, listOf(numberShape), func(e *env) value {
		first, last := left.eval(e).num, right.eval(e).num
		length, fits := last.Sub(first).Int64()
		if !first.IsInt() || !fits || length >= longest {
			return e.fail("%s..%s is not a range of at most %s whole numbers", first.Text(), last.Text(), words.Number(longest))
		}
		var items []value
		for i := 0; int64(i) <= length && e.spend(1); i++ {
			items = append(items, value{num: first.Add(whole(i).num)})
		}
		return value{items: items}
	}, left, right)
}
