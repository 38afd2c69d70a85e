package rule

import (
	"math/big"

	"github.com/expr-lang/expr/ast"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

var calculations = map[string]func(a, b exact.Rat) exact.Rat{
	"+": exact.Rat.Add, "-": exact.Rat.Sub, "*": exact.Rat.Mul, "/": exact.Rat.Quo, "%": remainder,
}

func (c *compiler) arithmetic(n *ast.BinaryNode, left, right *expr) *expr {
	if n.Operator == "+" && left.isTextual() && right.isTextual() {
		return concatenation(n, present(left), present(right))
	}
	if left.sort == sortTime && !startsAsDate(right) {
		right = c.coerce(right, durationShape)
	}
	left, right = c.coerceBoth(left, right)
	left, right, ok := c.operands(n, anAmount, left, right)
	if !ok {
		return nil
	}
	s := resultShape(n.Operator, left.shape, right.shape)
	divides := n.Operator == "/" || n.Operator == "%"
	switch {
	case s == nil:
		return c.refuse(message.New(`A date takes a duration, as in start + "7d"; and one date less another is a duration.`),
			"`{part}` cannot be worked out from {leftType} and {rightType}.", n, left.noun(), right.noun())
	case divides && right.literal != nil && right.literal.num.Sign() == 0:
		return c.refuse(noHint, "`{part}` divides by zero.", n)
	}
	if n.Operator != "*" && n.Operator != "/" {
		c.checkUnits(left, right)
	}
	calculate := calculations[n.Operator]
	return derive(n, measured(s, n.Operator, left, right), func(e *env) value {
		a, b := left.eval(e).num, right.eval(e).num
		if divides && b.Sign() == 0 {
			return e.fail("it divides by {divisor}, which is 0", right.source())
		}
		return e.bounded(calculate(a, b))
	}, left, right)
}

// startsAsDate tells "2026-03-04" from "7d", either of which may be taken from a date.
func startsAsDate(x *expr) bool { return x.literal != nil && datePrefix().MatchString(x.literal.text) }

var datePrefix = lazy.Regexp(`^\d+[-/]`)

// bounded ends an evaluation whose numbers have grown past any use.
func (e *env) bounded(number exact.Rat) value {
	const maxBits = 1 << 15
	if _, _, small := number.Parts(); !small {
		bits := number.Big().Num().BitLen() + number.Big().Denom().BitLen()
		e.spend(bits / 16)
		if bits > maxBits {
			return e.fail("its numbers grow to thousands of digits")
		}
	}
	return value{num: number}
}

// resultShape returns nil where the operator makes no sense of a date.
func resultShape(operator string, s, t *shape) *shape {
	isSum := operator == "+" || operator == "-"
	switch {
	case s.sort == sortTime && t.sort == sortTime && operator == "-":
		return durationShape
	case s.sort == sortTime && t.is(schema.KindDuration) && isSum:
		return s.asComputed()
	case t.sort == sortTime && s.is(schema.KindDuration) && operator == "+":
		return t.asComputed()
	case s.sort == sortTime || t.sort == sortTime:
		return nil
	case operator == "/" && t.is(schema.KindDuration):
		return numberShape
	case s.is(schema.KindDuration) || t.is(schema.KindDuration):
		return durationShape
	}
	return numberShape
}

func concatenation(n ast.Node, left, right *expr) *expr {
	const maxBytes = 1 << 20
	return derive(n, textShape, func(e *env) value {
		text := left.eval(e).text + right.eval(e).text
		if len(text) > maxBytes {
			return e.fail("its text grows past a million bytes")
		}
		return value{text: text}
	}, left, right)
}

func floor(r exact.Rat) exact.Rat {
	if num, den, ok := r.Parts(); ok {
		if num%den < 0 {
			return exact.Int(num/den - 1)
		}
		return exact.Int(num / den)
	}
	return exact.FromBig(new(big.Rat).SetInt(new(big.Int).Div(r.Big().Num(), r.Big().Denom())))
}

func ceil(r exact.Rat) exact.Rat { return floor(r.Neg()).Neg() }

// round takes a half away from zero, as a spreadsheet does.
func round(r exact.Rat) exact.Rat {
	if r.Sign() < 0 {
		return round(r.Neg()).Neg()
	}
	return floor(r.Add(exact.New(1, 2)))
}

// remainder has the sign of a, as in Go.
func remainder(a, b exact.Rat) exact.Rat {
	quotient := a.Quo(b)
	if quotient.Sign() < 0 {
		return a.Sub(b.Mul(ceil(quotient)))
	}
	return a.Sub(b.Mul(floor(quotient)))
}
