package rule

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

var (
	loopNames     = []string{"all", "any", "none", "one", "count", "sum", "filter", "map"}
	functionNames = slices.Concat(loopNames, []string{
		"len", "min", "max", "abs", "floor", "ceil", "round", "lower", "upper", "keys", "values", "uniq", "date", "duration",
		"meanWorth", "chanceOf",
	})
	// demands holds what a function of one value needs of it.
	demands = map[string]demand{
		"len": aSized, "lower": aText, "upper": aText, "keys": aMap, "values": aMap, "uniq": aList,
		"abs": aNumber, "floor": aNumber, "ceil": aNumber, "round": aNumber,
	}
)

func (c *compiler) call(n ast.Node, name string, arguments []ast.Node) *expr {
	switch {
	case !slices.Contains(functionNames, name):
		return c.refuse(offer(name, functionNames, message.New("The functions are {names:commas}.", functionNames)),
			"A rule has no function `{name}`.", name)
	case name == "meanWorth" || name == "chanceOf":
		return c.oddsCall(n, name, arguments)
	case slices.Contains(loopNames, name) && len(arguments) > 0:
		return c.loop(n, name, arguments)
	case (name == "min" || name == "max") && len(arguments) > 0:
		return c.extreme(n, name, arguments)
	case len(arguments) != 1:
		return c.refuse(noHint, "`{function}` takes one value, not {count}.", name, len(arguments))
	}
	x := c.compile(arguments[0])
	if wanted, ok := demands[name]; ok {
		x = c.operand(x, wanted, code(name))
	}
	if x == nil {
		return nil
	}
	switch name {
	case "len":
		return c.length(n, x)
	case "lower", "upper":
		change := map[string]func(string) string{"lower": strings.ToLower, "upper": strings.ToUpper}[name]
		return apply(n, textShape, x, func(_ *env, v value) value { return value{text: change(v.text)} })
	case "keys":
		return c.memoized(mapSide(n, x, x.key, (*value).at))
	case "values":
		return c.memoized(mapSide(n, x, x.elem, (*value).mapValue))
	case "uniq":
		return c.distinct(n, x)
	case "date", "duration":
		return c.typedLiteral(n, name, x)
	}
	change := map[string]func(exact.Rat) exact.Rat{"abs": exact.Rat.Abs, "floor": floor, "ceil": ceil, "round": round}[name]
	return apply(n, x.asComputed(), x, func(_ *env, v value) value { return value{num: change(v.num)} })
}

// apply compiles a function of one value.
func apply(n ast.Node, s *shape, x *expr, f func(*env, value) value) *expr {
	return derive(n, s, func(e *env) value { return f(e, x.eval(e)) }, x)
}

func (c *compiler) length(n ast.Node, x *expr) *expr {
	return noted(c.memoized(apply(n, numberShape, x, func(_ *env, v value) value {
		if x.isTextual() {
			return whole(utf8.RuneCountInString(v.text))
		}
		return whole(v.size())
	})))
}

// mapSide compiles the list of a map's keys, or of its values.
func mapSide(n ast.Node, x *expr, s *shape, side func(*value, int) value) *expr {
	return apply(n, listOf(s), x, func(e *env, pairs value) value {
		e.spend(pairs.size())
		items := make([]value, pairs.size())
		for i := range items {
			items[i] = side(&pairs, i)
		}
		return value{items: items}
	})
}

func (c *compiler) distinct(n ast.Node, x *expr) *expr {
	if !canEqual(x.elem, x.elem) {
		return c.refuse(noHint, "`uniq` cannot compare the entries of `{list}`.", x.source())
	}
	return c.memoized(apply(n, listOf(x.elem), x, func(e *env, list value) value {
		var items []value
		seen := map[string]bool{}
		for i := 0; i < list.size() && e.spend(1); i++ {
			if key := string(x.elem.appendKey(nil, list.at(i))); !seen[key] {
				seen[key] = true
				items = append(items, list.at(i))
			}
		}
		return value{items: items}
	}))
}

func (c *compiler) typedLiteral(n ast.Node, name string, x *expr) *expr {
	switch {
	case x.literal == nil || x.sort != sortText:
		return c.refuse(noHint, "`{function}` needs text in quotes, not `{operand}`.", name, x.source())
	case name == "duration":
		return c.coerce(x, durationShape)
	case strings.Contains(x.literal.text, ":"):
		return c.parsed(n, &schema.Type{Kind: schema.KindDateTime}, x.literal.text)
	}
	return c.parsed(n, &schema.Type{Kind: schema.KindDate}, x.literal.text)
}

// extreme compiles min and max, of several values or of one list.
func (c *compiler) extreme(n ast.Node, name string, arguments []ast.Node) *expr {
	given := arguments[0]
	if len(arguments) > 1 {
		given = &ast.ArrayNode{Nodes: arguments}
	}
	list := c.compile(given)
	if list != nil && len(list.entries) > 0 {
		list = c.coerce(list, listOf(list.entries[0].shape))
	}
	if list != nil {
		c.checkUnitsAmong(list.entries)
	}
	list = c.operand(list, demand{message.New("a list, or several values that are alike"), aList.sorts}, code(name))
	if list == nil {
		return nil
	}
	if !slices.Contains(inOrder.sorts, list.elem.sort) {
		return c.refuse(message.New("For a table's column, write {function}(map(tables.items, .price)).", name),
			"`{function}` needs {wanted}, not {type}.", name, inOrder.name, list.elem.noun())
	}
	better := map[string]int{"min": -1, "max": 1}[name]
	return noted(c.memoized(apply(n, list.elem.asComputed(), list, func(e *env, entries value) value {
		if entries.size() == 0 {
			return e.fail("{list} is empty, so it has no {function}", list.source(), name)
		}
		best := entries.at(0)
		for i := 0; i < entries.size() && e.spend(1); i++ {
			if entry := entries.at(i); entry.null {
				return e.fail("{list} has a blank", list.source())
			} else if list.elem.compare(entry, best) == better {
				best = entry
			}
		}
		return best
	})))
}
