package rule

import (
	"slices"

	"github.com/expr-lang/expr/ast"
)

func (c *compiler) array(n *ast.ArrayNode) *expr {
	entries := make([]*expr, len(n.Nodes))
	for i, node := range n.Nodes {
		entries[i] = c.compile(node)
	}
	return arrayOf(n, entries)
}

func arrayOf(n ast.Node, entries []*expr) *expr {
	if slices.Contains(entries, nil) {
		return nil
	}
	elem := &shape{sort: sortNil}
	for _, entry := range entries {
		elem = either(elem, entry.shape)
		if elem == nil {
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
			return e.fail("{first}..{last} is not a range of at most {limit:grouped} whole numbers", first.Text(), last.Text(), longest)
		}
		var items []value
		for i := 0; int64(i) <= length && e.spend(1); i++ {
			items = append(items, value{num: first.Add(whole(i).num)})
		}
		return value{items: items}
	}, left, right)
}
