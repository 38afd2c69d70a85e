package constraint

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// comparison is a numeric keyword.
type comparison struct {
	says string
	// allows says whether a value may be below, at and above the bound.
	allows [3]bool
}

var comparisons = map[string]comparison{
	"minimum":          {"at least", [3]bool{false, true, true}},
	"maximum":          {"at most", [3]bool{true, true, false}},
	"exclusiveMinimum": {"above", [3]bool{false, false, true}},
	"exclusiveMaximum": {"below", [3]bool{true, false, false}},
	"multipleOf":       {says: "a multiple of"},
}

func (c comparison) isMultiple() bool { return c.allows == [3]bool{} }

func (c comparison) holds(value, bound exact.Rat) bool {
	if c.isMultiple() {
		return value.Quo(bound).IsInt()
	}
	return c.allows[value.Cmp(bound)+1]
}

func isTime(t *schema.Type) bool { return t.Kind == schema.KindDate || t.Kind == schema.KindDateTime }

// parse reads a keyword's argument as a cell, but a bare number as in JSON: with no scale, and in seconds.
func (s site) parse(t *schema.Type, text string) (schema.Value, error) {
	bare := *t
	bare.Optional, bare.Scale, bare.Unit, bare.KeepSpaces = false, 1, time.Second, true
	if t.Kind == schema.KindString || t.Kind == schema.KindPath {
		return schema.StringValue(text), nil
	}
	return bare.ParseText(strings.TrimSpace(text), schema.Reading{Zone: s.Zone})
}

func (s site) refuseValue(entry yamltree.Entry, line int, err error) {
	message, hint := err.Error(), ""
	if d, ok := errors.AsType[*diag.Diagnostic](err); ok {
		message, hint = d.Message, d.Hint
	}
	s.fail(line, hint, "`%s` does not suit %s. %s", entry.Key, s.subject(), message)
}

// amount reads a bound for a type, and returns it also as a message shows it.
func (s site) amount(t *schema.Type, n *node) (amount exact.Rat, shown string, err error) {
	if digits, ok := n.Number(); ok && !isTime(t) {
		if amount, ok = exact.Parse(string(digits)); ok {
			if value, err := s.parse(t, amount.Text()); err == nil {
				return amount, t.Text(value), nil
			}
			return amount, amount.Text(), nil
		}
	}
	value, err := s.parse(t, n.Text)
	if err != nil {
		return amount, "", err
	}
	return t.Exact(value), t.Text(value), nil
}

func (s site) measured() *schema.Type {
	if at := slices.IndexFunc(s.types, onNumbers.fits); at >= 0 {
		return s.types[at]
	}
	return nil
}

func (s site) bound(entry yamltree.Entry) *term {
	t, compare := s.measured(), comparisons[entry.Key]
	bound, shown, err := s.amount(t, entry.Value)
	switch {
	case err != nil:
		s.refuseValue(entry, entry.Line, err)
	case compare.isMultiple() && (bound.Sign() <= 0 || isTime(t)):
		s.fail(entry.Line, "", "`multipleOf` must be an amount above 0, not %s.", entry.Value.Describe())
	case t.Kind == schema.KindChance && (bound.Sign() < 0 || bound.Cmp(exact.Int(1)) > 0):
		s.fail(entry.Line, "Write it as a percentage, as in 50%; `scale` applies to cells only.",
			"`%s` is %s, but a chance runs from 0 to 1.", entry.Key, entry.Value.Text)
	default:
		result := &term{name: entry.Key, argument: json.Number(bound.Text()), says: phrase{text: compare.says + " " + shown}}
		if _, ends := bound.Decimal(); !ends || slices.ContainsFunc(s.types, func(t *schema.Type) bool { return t.IsMeasurable() && jsonKind(t) == "string" }) {
			result.name, result.argument, result.private = "x-"+entry.Key, bound.String(), true
			if isTime(t) {
				result.argument = shown
			}
		}
		result.holds = where(onNumbers, func(x instance) bool { return compare.holds(x.t.Exact(x.value), bound) })
		result.clears = boundScan(t, compare, bound)
		return result
	}
	return nil
}

// checkRanges refuses two bounds that no value could lie between.
func (s site) checkRanges(n *node) {
	for _, pair := range [][2]string{
		{"minimum", "maximum"}, {"minimum", "exclusiveMaximum"}, {"exclusiveMinimum", "maximum"}, {"exclusiveMinimum", "exclusiveMaximum"},
		{"minLength", "maxLength"}, {"minItems", "maxItems"}, {"minProperties", "maxProperties"}, {"minContains", "maxContains"},
	} {
		lowest, highest, t := n.Get(pair[0]), n.Get(pair[1]), &schema.Type{Kind: schema.KindInt}
		if _, isBound := comparisons[pair[0]]; isBound {
			t = s.measured()
		}
		if lowest == nil || highest == nil || t == nil {
			continue
		}
		low, _, lowErr := s.amount(t, lowest)
		high, _, highErr := s.amount(t, highest)
		order := low.Cmp(high)
		if lowErr == nil && highErr == nil && (order > 0 || order == 0 && strings.Contains(pair[0]+pair[1], "exclusive")) {
			s.fail(highest.Line, "Change one of the two.", "No value of %s could satisfy both %s.", s.name,
				fmt.Sprintf("`%s: %s` and `%s: %s`", pair[0], lowest.Text, pair[1], highest.Text))
		}
	}
}
