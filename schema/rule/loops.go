package rule

import (
	"github.com/expr-lang/expr/ast"

	"github.com/rulesheet/rulesheet/internal/base/exact"
)

// loop is a function that evaluates a body for each entry of a list, or row of a table.
type loop struct {
	list, body *expr
	slot       int
	// plan, if set, leaves out the rows that make no difference.
	plan *plan
}

func (c *compiler) loop(n ast.Node, name string, arguments []ast.Node) *expr {
	user := "`" + name + "`"
	list := c.compile(arguments[0])
	if list != nil && list.sort == sortMap {
		return c.refuse("Write keys("+list.source()+") or values("+list.source()+").", "%s needs %s, and `%s` is a map.", user, aList.name, list.source())
	}
	if list = c.operand(list, aList, user); list == nil {
		return nil
	}
	var body ast.Node = &ast.PointerNode{}
	if predicate, ok := arguments[len(arguments)-1].(*ast.PredicateNode); ok {
		body = predicate.Node
	}
	l := &loop{list: list}
	switch l.body, l.slot = c.bind("#", list.elem, body); name {
	case "map":
	case "sum":
		l.body = c.operand(l.body, aNumber, user)
	default:
		if l.body = c.operand(l.body, aBool, user); l.body != nil && list.whole != nil {
			l.plan = planFor(l.body, l.slot, name != "all")
		}
	}
	if l.body == nil {
		return nil
	}
	s, eval := l.result(name)
	x := derive(n, s, eval, list, l.body)
	x.slots &^= 1 << l.slot
	if s.sort == sortList {
		return c.remembered(x)
	}
	return noted(c.remembered(x))
}

func (l *loop) result(name string) (*shape, func(*env) value) {
	switch name {
	case "all":
		return boolShape, func(e *env) value { return boolean(!l.finds(e, false, "it fails for ")) }
	case "any":
		return boolShape, func(e *env) value { return boolean(l.finds(e, true, "")) }
	case "none":
		return boolShape, func(e *env) value { return boolean(!l.finds(e, true, "it fails for ")) }
	case "one":
		return boolShape, func(e *env) value { return boolean(l.count(e) == 1) }
	case "count":
		return numberShape, func(e *env) value { return whole(l.count(e)) }
	case "sum":
		return l.body.asComputed(), l.sum
	case "filter":
		return listOf(l.list.elem), l.filter
	}
	return listOf(l.body.shape), l.mapped
}

// each gives visit the body's value for each entry in turn, until it returns false.
func (l *loop) each(e *env, visit func(result value) bool) {
	list := l.list.eval(e)
	rows, doubtful, narrowed := l.plan.narrow(e, list.rows)
	size := list.size()
	if narrowed {
		size = len(rows)
	}
	for i := 0; i < size && e.spend(1); i++ {
		if narrowed {
			e.slots[l.slot] = list.at(int(rows[i]))
		} else {
			e.slots[l.slot] = list.at(i)
		}
		if result := l.body.eval(e); e.stop != nil || !visit(result) {
			return
		}
	}
	if doubtful {
		e.halt(errUnsound)
	}
}

// finds reports whether the body has that outcome for some entry. With a remark, an explanation names it.
func (l *loop) finds(e *env, outcome bool, remark string) (found bool) {
	l.each(e, func(result value) bool {
		found = result.isTrue() == outcome
		return !found
	})
	if found && e.explaining && remark != "" {
		e.note(remark + l.list.elem.show(e.slots[l.slot]))
	}
	return found
}

func (l *loop) count(e *env) (n int) {
	l.each(e, func(result value) bool {
		if result.isTrue() {
			n++
		}
		return true
	})
	return n
}

func (l *loop) sum(e *env) value {
	var total exact.Rat
	l.each(e, func(result value) bool {
		total = e.bounded(total.Add(result.num)).num
		return true
	})
	return value{num: total}
}

func (l *loop) filter(e *env) (kept value) {
	l.each(e, func(result value) bool {
		if result.isTrue() {
			kept.items = append(kept.items, e.slots[l.slot])
		}
		return true
	})
	return kept
}

func (l *loop) mapped(e *env) (results value) {
	l.each(e, func(result value) bool {
		results.items = append(results.items, result)
		// Lists of lists are kept, so they count for the memory that they hold.
		return e.spend(64 * len(result.items))
	})
	return results
}
