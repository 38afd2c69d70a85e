package rule

import (
	"time"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/internal/times"
)

// Warnings lists what a rule may well not mean, though it compiles.
func Warnings(r schema.Rule) []Mistake {
	if rule, ok := r.(*compiled); ok {
		return rule.warnings
	}
	return nil
}

// typedAs returns the type of the cells whose `unit` or `scale` a designer would think of a value in, or nil.
func (s *shape) typedAs() *schema.Type {
	switch {
	case s.measure != nil:
		return s.measure
	case s.is(schema.KindChance), s.is(schema.KindDuration) && s.origin.Plain().Unit != 0:
		return s.origin.Plain()
	}
	return nil
}

// measured gives the result of arithmetic its operands' unit. A chance that is multiplied has been given another.
func measured(result *shape, operator string, left, right *expr) *shape {
	keepsChance := operator == "+" || operator == "-" || operator == "/" && mayCount(right)
	for _, operand := range []*expr{left, right} {
		t := operand.typedAs()
		if t != nil && (result.is(schema.KindDuration) || t.Kind == schema.KindChance && keepsChance) {
			result = result.asComputed()
			result.measure = t
			break
		}
	}
	return result
}

// mayCount reports whether dividing by a value may be taking a mean, and not changing the unit.
func mayCount(x *expr) bool {
	if x.literal != nil {
		return x.literal.num.Cmp(exact.Int(1)) > 0
	}
	return x.measure == nil && (x.origin == nil || x.origin.IsInteger())
}

// checkUnits warns of a bare number on either side that seems to be in the unit of the other side's cells.
func (c *compiler) checkUnits(left, right *expr) {
	c.checkUnit(left, right.shape)
	c.checkUnit(right, left.shape)
}

// checkUnitsAmong does the same for values that stand in for one another, as those of min and max do.
func (c *compiler) checkUnitsAmong(values []*expr) {
	if typed := lists.Find(values, func(x *expr) bool { return x.typedAs() != nil }); typed != nil {
		for _, x := range values {
			c.checkUnit(x, typed.shape)
		}
	}
}

func (c *compiler) checkUnit(x *expr, meets *shape) {
	t := meets.typedAs()
	if t == nil || x.literal == nil || x.sort != sortNumber || x.origin != nil || x.literal.num.Sign() == 0 {
		return
	}
	number := x.literal.num
	warn := func(text, hint message.Text) { c.warnings = append(c.warnings, newMistake(text, hint)) }
	scale := exact.Int(t.Scale)
	if t.Scale == 0 {
		scale = exact.Int(100)
	}
	percent := func(share exact.Rat) string { return share.Mul(exact.Int(100)).Text() + "%" }
	switch {
	case t.Kind == schema.KindDuration && t.Unit != time.Second:
		unit := times.UnitName(t.Unit)
		warn(message.New("In a rule, {number} is in seconds, though the column's cells have `unit: {unit}`.", number.Text(), unit),
			message.New(`Write its unit, in quotes: "{number}{unit}" or "{number}s".`, number.Text(), unit))
	case t.Kind != schema.KindChance:
	case t.Scale > 1 && number.Cmp(exact.Int(1)) > 0:
		warn(message.New("In a rule, {number} is {percent}, though the column's cells have `scale: {scale}`.",
			number.Text(), percent(number), t.Scale),
			message.New(`Write it as a percentage, in quotes: "{meant}" or "{percent}".`, percent(number.Quo(scale)), percent(number)))
	case t.Scale == 0 && number.Cmp(exact.Int(10)) >= 0:
		warn(message.New("In a rule, {number} is {percent}, since a chance runs from 0 to 1.", number.Text(), percent(number)),
			message.New(`Write it as a percentage, in quotes: "{meant}" or "{percent}".`, percent(number.Quo(scale)), percent(number)))
	}
}
