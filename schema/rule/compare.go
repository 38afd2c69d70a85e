package rule

import (
	"errors"
	"strings"
	"time"

	"github.com/expr-lang/expr/ast"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// coerce reads a text in quotes as the other operand's type: an enum's name, a
// date, a duration, a percentage or a fraction. It also makes a date an instant beside a datetime.
func (c *compiler) coerce(x *expr, meets *shape) *expr {
	if x == nil {
		return nil
	}
	if x.entries != nil && meets.sort == sortList {
		return arrayOf(x.node, lists.Map(x.entries, func(entry *expr) *expr { return c.coerce(entry, meets.elem) }))
	}
	if x.literal == nil || x.sort != sortText {
		return onClockOf(x, meets)
	}
	switch text := x.literal.text; {
	case meets.sort == sortEnum:
		return c.parsed(x.node, &schema.Type{Kind: schema.KindEnum, Enum: meets.enum()}, text)
	case meets.sort == sortTime:
		return c.parsed(x.node, &schema.Type{Kind: meets.origin.Plain().Kind}, text)
	case meets.is(schema.KindDuration):
		return c.parsed(x.node, &schema.Type{Kind: schema.KindDuration, Unit: time.Second}, text)
	case meets.sort == sortNumber && strings.ContainsAny(text, "%/"):
		return c.parsed(x.node, &schema.Type{Kind: schema.KindFigure}, text)
	}
	return x
}

func (c *compiler) parsed(n ast.Node, t *schema.Type, text string) *expr {
	cell, err := t.ParseText(text, schema.Reading{Zone: c.table.Reading.Zone, DateOrder: c.table.Reading.DateOrder})
	if d, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return c.refuse(message.Verbatim(d.Hint), "In the rule: {mistake}", message.Worded(d.Message, d.MessageID))
	}
	return constant(n, shapeOf(t).asComputed().in(c.table.Reading.Zone), fromCell(t, cell))
}

// coerceBoth reads each operand as the other's type. If either has a mistake, both are nil.
func (c *compiler) coerceBoth(a, b *expr) (*expr, *expr) {
	if a != nil && b != nil {
		a, b = c.coerce(a, b.shape), c.coerce(b, a.shape)
	}
	if a == nil || b == nil {
		return nil, nil
	}
	return a, b
}

func mismatchHint(s, t *shape) message.Text {
	for _, pair := range [][2]*shape{{s, t}, {t, s}} {
		switch one, other := pair[0], pair[1]; {
		case one.sort == sortEnum && other.sort == sortNumber:
			return message.New("An enum is compared by its name, in quotes.")
		case one.sort == sortTime && other.sort == sortNumber:
			return message.New("Put a date in quotes: \"2026-03-04\".")
		case one.sort == sortList && other.sort != sortList:
			return message.New("To test a list's entries, use in, any or all.")
		case one.sort == sortText && other.sort == sortNumber:
			return message.New("Text goes in quotes, and a number does not.")
		}
	}
	return noHint
}

func (c *compiler) mismatch(left, right *expr) *expr {
	return c.refuse(mismatchHint(left.shape, right.shape),
		"`{left}` is {leftType} and `{right}` is {rightType}, so they cannot be compared.",
		left.source(), left.noun(), right.source(), right.noun())
}

func (c *compiler) equality(n *ast.BinaryNode, left, right *expr) *expr {
	left, right = c.coerceBoth(left, right)
	switch {
	case left == nil:
		return nil
	case !canEqual(left.shape, right.shape):
		return c.mismatch(left, right)
	case c.refuseConstant(n, left, right) || c.refuseConstant(n, right, left):
		return nil
	}
	c.checkUnits(left, right)
	want := n.Operator == "=="
	return condition(n, n.Operator, func(e *env) value {
		return boolean(equal(left.shape, right.shape, left.eval(e), right.eval(e)) == want)
	}, left, right)
}

func (c *compiler) order(n *ast.BinaryNode, left, right *expr) *expr {
	left, right = c.coerceBoth(left, right)
	left, right, ok := c.operands(n, inOrder, left, right)
	switch {
	case !ok:
		return nil
	case left.sort != right.sort || left.sort == sortEnum && left.enum() != right.enum():
		return c.mismatch(left, right)
	case c.refuseConstant(n, left, right) || c.refuseConstant(n, right, left):
		return nil
	}
	c.checkUnits(left, right)
	// Whether the left may be below, at and above the right.
	allows := [3]bool{n.Operator[0] == '<', len(n.Operator) == 2, n.Operator[0] == '>'}
	test := func(e *env) value { return boolean(allows[left.compare(left.eval(e), right.eval(e))+1]) }
	return derive(n, boolShape, test, left, right)
}

// refuseConstant refuses a comparison whose result no cell could change, and reports whether it did.
func (c *compiler) refuseConstant(n *ast.BinaryNode, x, other *expr) bool {
	isStored := x.origin != nil && !x.computed
	isEquality := n.Operator == "==" || n.Operator == "!="
	useNil := message.New("Compare it with nil.")
	switch literal := other.literal; {
	case literal == nil && x.literal == nil && isStored && x.origin == other.origin && x.source() == other.source():
		c.refuse(noHint, "`{test}` would come out the same in every row: it compares `{name}` with itself.", n, x.source())
	case literal == nil || !isStored:
		return false
	case literal.null && !x.nullable && (x.sort == sortList || x.sort == sortMap):
		c.refuse(message.New("Test its len."),
			"`{test}` would come out the same in every row: a blank `{name}` is empty, not nil.", n, x.source())
	case literal.null && !x.nullable && n.Operator == "==":
		c.refuse(message.New("Only a type that ends in ?, or a column with `none`, can be."),
			"`{test}` would come out the same in every row: `{name}` is never nil.", n, x.source())
	case other.sort == sortText && literal.text == "" && x.origin.Optional && isEquality:
		c.refuse(useNil, "`{test}` would come out the same in every row: a blank `{name}` is nil, not \"\".", n, x.source())
	case isEquality && x.origin.None != "" &&
		(x.origin.None == literal.text || other.sort == sortNumber && x.origin.None == literal.num.Text()):
		c.refuse(useNil, "`{test}` would come out the same in every row: a cell of {none} makes `{name}` nil.", n,
			x.origin.None, x.source())
	case other.sort != sortNumber:
		return false
	case x.is(schema.KindChance) && (literal.num.Sign() < 0 || literal.num.Cmp(exact.Int(1)) > 0):
		c.refuse(message.New(`Write half as 0.5 or "50%".`),
			"`{test}` would come out the same in every row: a chance runs from 0 to 1, whatever its `scale`.", n)
	case isEquality && x.origin.IsInteger() && !literal.num.IsInt():
		c.refuse(noHint, "`{test}` would come out the same in every row: `{name}` is a whole number.", n, x.source())
	case isEquality && x.origin.Kind == schema.KindRef && x.origin.Ref.None == literal.num.Text():
		c.refuse(useNil, "`{test}` would come out the same in every row: a cell of {none} makes `{name}` nil.",
			n, x.origin.Ref.None, x.source())
	default:
		return false
	}
	return true
}
