package constraint

import (
	"github.com/rulesheet/rulesheet/internal/exact"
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
		return scanOf(schema.Value.Int, func(n int64) bool { return n%step == 0 })
	case isSigned && !compare.isMultiple():
		each := scanOf(schema.Value.Int, func(n int64) bool { return compare.holds(exact.Int(n), bound) })
		return func(column *schema.Vector) bool {
			if low, high, ok := column.IntRange(); ok {
				return general(low) && general(high)
			}
			return each(column)
		}
	case t.Kind == schema.KindFloat && !compare.isMultiple():
		return floatScan(compare, bound, general)
	}
	return scanOf(schema.Value.Bare, general)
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
	return scanOf(schema.Value.Str, holds)
}

func choiceScan(allowed map[schema.Value]bool) scan {
	return scanOf(schema.Value.Bare, func(value schema.Value) bool { return allowed[value] })
}

// scanOf tests one side of each set value. A run of equal values is tested once.
func scanOf[T comparable](side func(schema.Value) T, holds func(T) bool) scan {
	return func(column *schema.Vector) bool {
		var last T
		tested := false
		for row := range column.Len() {
			value := column.At(row)
			if !value.IsSet() {
				continue
			}
			if next := side(value); !tested || next != last {
				if last, tested = next, true; !holds(next) {
					return false
				}
			}
		}
		return true
	}
}
