package constraint

import (
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/schema"
)

// A scan tests a whole column of scalars in one tight loop. Most columns pass,
// and those need no look at each value through the general tests.
type scan = func(*schema.Vector) bool

func boundScan(t *schema.Type, compare comparison, bound exact.Rat) scan {
	isSigned := t.IsInteger() && t.Kind != schema.KindUint64
	general := func(value schema.Value) bool { return compare.holds(t.Exact(value), bound) }
	switch step, isWhole := bound.Int64(); {
	case isSigned && isWhole && compare.isMultiple():
		return scanOf((*schema.Vector).IntAt, func(n int64) bool { return n%step == 0 })
	case isSigned && !compare.isMultiple():
		each := scanOf((*schema.Vector).IntAt, func(n int64) bool { return compare.holds(exact.Int(n), bound) })
		return func(column *schema.Vector) bool {
			if low, high, ok := column.IntRange(); ok {
				return general(low) && general(high)
			}
			return each(column)
		}
	case t.Kind == schema.KindFloat && !compare.isMultiple():
		return floatScan(compare, bound, general)
	}
	return scanOf((*schema.Vector).At, general)
}

// floatScan relies on rounding to keep order: only the float nearest to the bound needs an exact look.
func floatScan(compare comparison, bound exact.Rat, general func(schema.Value) bool) scan {
	nearest := bound.Float()
	return func(column *schema.Vector) bool {
		nearestHolds := false
		for row := range column.Len() {
			switch value := column.At(row); {
			case !value.IsSet():
			case value.Float() == nearest:
				if nearestHolds = nearestHolds || general(value); !nearestHolds {
					return false
				}
			case value.Float() < nearest && !compare.allows[0], value.Float() > nearest && !compare.allows[2]:
				return false
			}
		}
		return true
	}
}

// textScan returns nil unless the site's values are stored as their text.
func (s site) textScan(holds func(string) bool) scan {
	if kind := s.types[0].Kind; kind != schema.KindString && kind != schema.KindPath {
		return nil
	}
	return scanOf((*schema.Vector).StrAt, holds)
}

func choiceScan(allowed map[schema.Value]bool) scan {
	return scanOf((*schema.Vector).At, func(value schema.Value) bool { return allowed[value.Bare()] })
}

// scanOf tests one side of each set value.
func scanOf[T any](side func(*schema.Vector, int) T, holds func(T) bool) scan {
	return func(column *schema.Vector) bool {
		allSet := column.Plain()
		for row := range column.Len() {
			if (allSet || column.At(row).IsSet()) && !holds(side(column, row)) {
				return false
			}
		}
		return true
	}
}
