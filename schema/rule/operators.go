package rule

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/rulesheet/rulesheet/internal/base/message"
)

func (c *compiler) unary(n *ast.UnaryNode) *expr {
	if n.Operator == "!" || n.Operator == "not" {
		inner := c.operand(c.compile(n.Node), aBool, code(n.Operator))
		if inner == nil {
			return nil
		}
		return condition(n, "!", func(e *env) value { return boolean(!inner.eval(e).isTrue()) }, inner)
	}
	inner := c.operand(c.compile(n.Node), aNumber, code(n.Operator))
	switch {
	case inner == nil || n.Operator == "+":
		return inner
	case inner.literal != nil:
		return constant(n, inner.shape, value{num: inner.literal.num.Neg()})
	}
	return derive(n, inner.asComputed(), func(e *env) value { return value{num: inner.eval(e).num.Neg()} }, inner)
}

func (c *compiler) binary(n *ast.BinaryNode) *expr {
	if n.Operator == "in" {
		return c.in(n)
	}
	left, right := c.compile(n.Left), c.compile(n.Right)
	if left == nil || right == nil {
		return nil
	}
	switch n.Operator {
	case "&&", "and":
		return c.logical(n, "&&", left, right)
	case "||", "or":
		return c.logical(n, "||", left, right)
	case "==", "!=":
		return c.equality(n, left, right)
	case "<", "<=", ">", ">=":
		return c.order(n, left, right)
	case "+", "-", "*", "/", "%":
		return c.arithmetic(n, left, right)
	case "contains", "startsWith", "endsWith", "matches":
		return c.textTest(n, left, right)
	case "??":
		return c.fallback(n, left, right)
	case "..":
		return c.hoisted(c.span(n, left, right))
	}
	return c.refuse(noHint, "A rule has no operator `{operator}`.", n.Operator)
}

func (c *compiler) operands(n *ast.BinaryNode, wanted demand, left, right *expr) (*expr, *expr, bool) {
	left, right = c.operand(left, wanted, code(n.Operator)), c.operand(right, wanted, code(n.Operator))
	return left, right, left != nil && right != nil
}

func (c *compiler) logical(n *ast.BinaryNode, operator string, left, right *expr) *expr {
	left, right, ok := c.operands(n, aBool, left, right)
	if !ok {
		return nil
	}
	decisive := operator == "||"
	return condition(n, operator, func(e *env) value {
		if left.eval(e).isTrue() == decisive || e.stop != nil {
			return boolean(decisive)
		}
		return right.eval(e)
	}, left, right)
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

var textTests = map[string]func(text, part string) bool{
	"contains": strings.Contains, "startsWith": strings.HasPrefix, "endsWith": strings.HasSuffix,
}

func (c *compiler) textTest(n *ast.BinaryNode, left, right *expr) *expr {
	if n.Operator == "contains" && left.sort == sortList {
		return c.refuse(message.New("Write {entry} in {list}.", right.source(), left.source()),
			"`contains` is for text, and `{list}` is a list.", left.source())
	}
	left, right, ok := c.operands(n, aText, left, right)
	if !ok {
		return nil
	}
	test := textTests[n.Operator]
	if n.Operator == "matches" {
		if right.literal == nil {
			return c.refuse(noHint, "`matches` needs a pattern in quotes, not `{operand}`.", right.source())
		}
		pattern, err := regexp.Compile(right.literal.text)
		if invalid, ok := errors.AsType[*syntax.Error](err); ok {
			return c.refuse(message.New("Patterns are in RE2's syntax."), "{pattern:quoted} is not a valid pattern: {reason}: `{part}`.",
				right.literal.text, invalid.Code, invalid.Expr)
		}
		test = func(text, _ string) bool { return pattern.MatchString(text) }
	}
	return derive(n, boolShape, func(e *env) value { return boolean(test(left.eval(e).text, right.eval(e).text)) }, left, right)
}

// alternatives returns two expressions that may stand in each other's place, and their common shape or nil.
func (c *compiler) alternatives(a, b *expr) (*expr, *expr, *shape) {
	a, b = c.coerceBoth(a, b)
	if a == nil {
		return nil, nil, nil
	}
	c.checkUnits(a, b)
	s := either(a.shape, b.shape)
	if s == nil {
		c.refuse(message.New("Make them alike."), "`{left}` is {leftType}, but `{right}` is {rightType}.",
			a.source(), a.noun(), b.source(), b.noun())
	}
	return a, b, s
}

func (c *compiler) fallback(n *ast.BinaryNode, left, right *expr) *expr {
	left, right, s := c.alternatives(left, right)
	if s == nil {
		return nil
	}
	return derive(n, s.orNull(right.nullable), func(e *env) value {
		if v := left.eval(e); !v.null {
			return v
		}
		return right.eval(e)
	}, left, right)
}

func (c *compiler) conditional(n *ast.ConditionalNode) *expr {
	if n.Cond == n.Exp1 {
		return c.refuse(message.New("For a value in place of a blank, write a ?? b."), "`?:` needs a value on each side of its colon.")
	}
	test := c.operand(c.compile(n.Cond), aBool, code("?"))
	then, otherwise, s := c.alternatives(c.compile(n.Exp1), c.compile(n.Exp2))
	if test == nil || s == nil {
		return nil
	}
	return derive(n, s, func(e *env) value {
		if test.eval(e).isTrue() {
			return then.eval(e)
		}
		return otherwise.eval(e)
	}, test, then, otherwise)
}
