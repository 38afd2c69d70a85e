package constraint

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
)

// comparison is a keyword that takes a bound.
type comparison struct {
	// allows says whether a value may be below, at and above the bound. That of multipleOf allows none.
	allows [3]bool
	says   message.Text
}

var comparisons = map[string]*comparison{
	"minimum":          {[3]bool{false, true, true}, message.New("at least {@bound}")},
	"maximum":          {[3]bool{true, true, false}, message.New("at most {@bound}")},
	"exclusiveMinimum": {[3]bool{false, false, true}, message.New("above {@bound}")},
	"exclusiveMaximum": {[3]bool{true, false, false}, message.New("below {@bound}")},
	"multipleOf":       {says: message.New("a multiple of {@bound}")},
}

func (c *comparison) isRange() bool { return c.allows != [3]bool{} }

func (c *comparison) holds(value, bound exact.Rat) bool {
	if c.isRange() {
		return c.allows[value.Cmp(bound)+1]
	}
	return value.Quo(bound).IsInt()
}

func isTime(t *schema.Type) bool { return t.Kind == schema.KindDate || t.Kind == schema.KindDateTime }

// amount reads a bound for a type, and returns it also as a cell would have it.
func (s site) amount(t *schema.Type, n *node) (amount exact.Rat, shown string, err error) {
	if number, ok := n.Exact(); ok && !isTime(t) {
		if value, err := s.parse(t, number.Text()); err == nil {
			return number, t.Text(value), nil
		}
		return number, number.Text(), nil
	}
	value, err := s.parse(t, n.Text)
	if err != nil {
		return amount, "", err
	}
	return t.Exact(value), t.TextIn(value, s.Zone), nil
}

func (s site) bound(entry yamltree.Entry) *term {
	t, compare := s.first(onNumbers), comparisons[entry.Key]
	bound, shown, err := s.amount(t, entry.Value)
	switch {
	case err != nil:
		s.refuseValue(entry.Key, entry.Line, err)
	case !compare.isRange() && (bound.Sign() <= 0 || isTime(t)):
		s.fail(entry.Line, noHint, "`multipleOf` must be an amount above 0, not {found}.", entry.Value.Describe())
	case t.Kind == schema.KindChance && (bound.Sign() < 0 || bound.Cmp(exact.Int(1)) > 0):
		s.fail(entry.Line, message.New("Write it as a percentage, as in 50%; `scale` applies to cells only."),
			"`{keyword}` is {bound}, but a chance runs from 0 to 1.", entry.Key, entry.Value.Text)
	default:
		s.checkUnit(entry.Key, t, entry.Value)
		result := &term{argument: json.Number(bound.Text()), says: phrase{text: compare.says.With("bound", shown)}}
		isTextInJSON := func(t *schema.Type) bool { return onNumbers.fits(t) && onTexts.fits(t) }
		if _, ends := bound.Decimal(); !ends || slices.ContainsFunc(s.types, isTextInJSON) {
			s.textBounds++
			result.name, result.argument = "x-"+entry.Key, bound.String()
		}
		if isTime(t) {
			instant, _ := s.parse(t, entry.Value.Text)
			result.argument = t.Text(instant)
		}
		nearest := bound.Float()
		result.holds = func(x instance) bool {
			// Rounding keeps order, so only the float nearest to the bound needs its costly exact value.
			if x.t.Kind == schema.KindFloat && compare.isRange() && x.value.Float() != nearest {
				return compare.allows[cmp.Compare(x.value.Float(), nearest)+1]
			}
			return compare.holds(x.t.Exact(x.value), bound)
		}
		result.clears = func(column *schema.Vector) bool {
			if !compare.isRange() || !t.IsInteger() || t.Kind == schema.KindUint64 {
				return false
			}
			low, high, ok := column.IntRange()
			return ok && compare.holds(t.Exact(low), bound) && compare.holds(t.Exact(high), bound)
		}
		return result
	}
	return nil
}

var rangePairs = [][2]string{
	{"minimum", "maximum"}, {"minimum", "exclusiveMaximum"},
	{"exclusiveMinimum", "maximum"}, {"exclusiveMinimum", "exclusiveMaximum"},
	{"minLength", "maxLength"}, {"minItems", "maxItems"}, {"minProperties", "maxProperties"}, {"minContains", "maxContains"},
}

// checkRanges refuses two bounds that no value could lie between.
func (s site) checkRanges(n *node) {
	for _, pair := range rangePairs {
		lowest, highest := n.Get(pair[0]), n.Get(pair[1])
		t := &schema.Type{Kind: schema.KindInt}
		if comparisons[pair[0]] != nil {
			t = s.first(onNumbers)
		}
		if lowest == nil || highest == nil || t == nil {
			continue
		}
		low, _, lowErr := s.amount(t, lowest)
		high, _, highErr := s.amount(t, highest)
		order := low.Cmp(high)
		if lowErr == nil && highErr == nil && (order > 0 || order == 0 && strings.Contains(pair[0]+pair[1], "exclusive")) {
			s.fail(highest.Line, message.New("Change one of the two."),
				"No value of {name} could satisfy both `{lower}: {low}` and `{upper}: {high}`.",
				s.name, pair[0], lowest.Text, pair[1], highest.Text)
		}
	}
}
