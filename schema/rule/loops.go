package rule

import (
	"github.com/expr-lang/expr/ast"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

// loop is a function that evaluates a body for each entry of a list, or row of a table.
type loop struct {
	list, body *expr
	// plan has the entry's slot; and its tests, if any, leave out the rows that make no difference.
	plan
}

func (c *compiler) loop(n ast.Node, name string, arguments []ast.Node) *expr {
	list := c.compile(arguments[0])
	if list != nil && list.sort == sortMap {
		return c.refuse(message.New("Write keys({map}) or values({map}).", list.source()),
			"`{function}` needs a list or a table, and `{map}` is a map.", name, list.source())
	}
	list = c.operand(list, aList, code(name))
	if list == nil {
		return nil
	}
	var body ast.Node = &ast.PointerNode{}
	if predicate, ok := arguments[len(arguments)-1].(*ast.PredicateNode); ok {
		body = predicate.Node
	}
	l := &loop{list: list}
	l.body, l.slot = c.bind("#", list.elem, body)
	switch name {
	case "map":
	case "sum":
		l.body = c.operand(l.body, aNumber, code(name))
	default:
		l.body = c.operand(l.body, aBool, code(name))
		if l.body != nil {
			l.collect(l.body, name != "all")
		}
	}
	if l.body == nil {
		return nil
	}
	s, eval := l.result(name)
	x := derive(n, s, eval, list, l.body)
	x.slots &^= 1 << l.slot
	if name != "sum" && name != "count" {
		return c.memoized(x)
	}
	return noted(c.memoized(x))
}

func (l *loop) result(name string) (*shape, func(*env) value) {
	switch name {
	case "all":
		return boolShape, func(e *env) value { return boolean(!l.failsFor(e, false)) }
	case "any":
		return boolShape, func(e *env) value { return boolean(l.finds(e, true)) }
	case "none":
		return boolShape, func(e *env) value { return boolean(!l.failsFor(e, true)) }
	case "one":
		return boolShape, l.one
	case "count":
		return numberShape, l.sum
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
	rows, incomplete, narrowed := l.narrow(e, l.list, list)
	size := list.size()
	if narrowed {
		size = len(rows)
	}
	for i := 0; i < size && e.spend(1); i++ {
		if narrowed {
			e.set(l.slot, list.at(int(rows[i])))
		} else {
			e.set(l.slot, list.at(i))
		}
		if result := l.body.eval(e); e.stop != nil || !visit(result) {
			return
		}
	}
	if incomplete {
		e.halt(errUnsound)
	}
}

// finds reports whether the body has that outcome for some entry.
func (l *loop) finds(e *env, outcome bool) (found bool) {
	if e.digesting {
		return l.decisive(e, outcome)
	}
	l.each(e, func(result value) bool {
		found = result.isTrue() == outcome
		return !found
	})
	return found
}

// failsFor is finds for an outcome that breaks the rule, so an explanation names the entry.
func (l *loop) failsFor(e *env, outcome bool) bool {
	found := l.finds(e, outcome)
	if found && e.explaining {
		entry := l.list.elem.show(e.slots[l.slot])
		e.note(entry.ID(), message.New("it fails for {entry}", entry))
	}
	return found
}

func (l *loop) one(e *env) value {
	facts := e.facts
	count := l.sum(e)
	if e.digesting {
		e.facts = facts + digest(numberShape, count)
	}
	return boolean(count.num.Cmp(exact.Int(1)) == 0)
}

// sum also counts, since true is 1.
func (l *loop) sum(e *env) value {
	var total exact.Rat
	l.each(e, func(result value) bool {
		total = e.bounded(total.Add(result.num)).num
		return true
	})
	return value{num: total}
}

func (l *loop) filter(e *env) (kept value) {
	facts := e.facts
	l.each(e, func(result value) bool {
		e.facts = facts
		if result.isTrue() {
			kept.items = append(kept.items, e.slots[l.slot])
		}
		return true
	})
	return kept
}

func (l *loop) mapped(e *env) (results value) {
	facts := e.facts
	l.each(e, func(result value) bool {
		e.facts = facts
		results.items = append(results.items, result)
		// Lists of lists are kept, so they count for the memory that they hold.
		return e.spend(64 * len(result.items))
	})
	return results
}
