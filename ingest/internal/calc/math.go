package calc

import (
	"math"
	"time"
)

func unary(f func(float64) float64) function {
	return function{1, 1, func(e *evaluator, args []*node) Value { return number(f(e.number(args[0]))) }}
}

func binary(f func(e *evaluator, a, b float64) float64) function {
	return function{2, 2, func(e *evaluator, args []*node) Value {
		return number(f(e, e.number(args[0]), e.number(args[1])))
	}}
}

func logarithm(e *evaluator, args []*node) Value {
	x, base := e.number(args[0]), 10.0
	if len(args) == 2 {
		base = e.number(args[1])
	}
	if base <= 0 {
		return e.raise("#NUM!")
	}
	return number(significant(e.divide(math.Log(x), math.Log(base))))
}

// modulo gives up where binary noise decides the answer, as in MOD(1,0.1), or shows in it.
func modulo(e *evaluator, a, b float64) float64 {
	quotient := e.divide(a, b)
	rest := math.Mod(a, b)
	if rest != 0 && (rest < 0) != (b < 0) {
		rest += b
	}
	isExact := rest == 0 || a == math.Trunc(a) && b == math.Trunc(b)
	// The conversion keeps the product from being fused with the subtraction, which only some processors do.
	subtracted := a - float64(b*math.Floor(quotient))
	isNoisy := isNear(quotient, math.Round(quotient)) || significant(rest) != significant(subtracted)
	if math.Abs(quotient) > 1e12 || !isExact && isNoisy {
		e.giveUp()
	}
	return rest
}

func awayFromZero(x float64) float64 { return math.Copysign(math.Ceil(math.Abs(x)), x) }

// direction is a way to round.
type direction struct {
	whole func(float64) float64
	// edge is the fraction at which its answer changes.
	edge float64
}

var (
	nearest, outward, inward = direction{math.Round, 0.5}, direction{awayFromZero, 0}, direction{math.Trunc, 0}
	downward, upward         = direction{math.Floor, 0}, direction{math.Ceil, 0}
)

// isAtEdge reports whether x is on a point where the answer changes, or within the noise that some programs clear away.
func (d direction) isAtEdge(x float64) bool {
	distance := math.Abs(x - (math.Round(x-d.edge) + d.edge))
	return distance <= min(1e-11*math.Abs(x), 1e-3)
}

// round gives up on a number that misses an edge by too much for Excel to clear away, but not for LibreOffice.
func (e *evaluator) round(d direction, x float64) float64 {
	x = significant(x)
	if _, fraction := math.Modf(math.Abs(x)); fraction != d.edge && d.isAtEdge(x) {
		e.giveUp()
	}
	return d.whole(x)
}

func rounding(d direction) func(*evaluator, []*node) Value {
	return func(e *evaluator, args []*node) Value {
		x, places := e.number(args[0]), 0
		if len(args) == 2 {
			places = e.integer(args[1])
		}
		switch {
		case places > 20 || places < -20:
			return e.giveUp()
		case places == 0 && d.edge != 0 && d.whole(x) != d.whole(significant(x)):
			return e.giveUp() // ROUND(50*1.15,0) is 58 to Excel, and 57 to LibreOffice
		case places < 0:
			return number(e.round(d, significant(x)/math.Pow10(-places)) * math.Pow10(-places))
		}
		return number(e.round(d, significant(x)*math.Pow10(places)) / math.Pow10(places))
	}
}

// multiple rounds to a multiple. Excel's versions differ on negative numbers.
func multiple(d direction) function {
	return binary(func(e *evaluator, x, step float64) float64 {
		// MROUND goes either way from a midpoint that binary fractions cannot hold.
		if x < 0 || step <= 0 || d.edge != 0 && d.isAtEdge(x/step) && 2*math.Mod(x, step) != step {
			e.giveUp()
		}
		return significant(e.round(d, x/step) * step)
	})
}

func date(e *evaluator, args []*node) Value {
	year, month, day := e.integer(args[0]), e.integer(args[1]), e.integer(args[2])
	moment := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	start := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	if min(year, moment.Year()) < 1905 || max(year, moment.Year()) > 9999 {
		return e.giveUp()
	}
	if e.book.Uses1904() {
		start = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	return number(float64((moment.Unix() - start.Unix()) / (24 * 60 * 60)))
}

// fold combines the numbers among the arguments. In a reference, only number cells count.
func (e *evaluator) fold(args []*node, combine func(a, b float64) float64) (result float64, count int) {
	take := func(x float64) {
		count++
		if count > 1 {
			x = combine(result, x)
		}
		result = x
	}
	for _, arg := range args {
		if !isReference(arg) {
			// A function such as INDEX may return a reference, whose text or blank would not count.
			if v := e.value(arg); v.Kind == Number {
				take(v.Number)
			} else {
				e.giveUp()
			}
			continue
		}
		for _, v := range e.cells(e.area(arg)) {
			if e.checked(v).Kind == Number {
				take(v.Number)
			}
		}
	}
	return result, count
}

func folding(combine func(a, b float64) float64) function {
	return function{1, many, func(e *evaluator, args []*node) Value {
		result, _ := e.fold(args, combine)
		return number(result)
	}}
}

func average(e *evaluator, args []*node) Value {
	sum, count := e.fold(args, add)
	return number(e.divide(sum, float64(count)))
}

func count(from, to Kind) func(*evaluator, []*node) Value {
	return func(e *evaluator, args []*node) Value {
		total := 0.0
		for _, arg := range args {
			for _, v := range e.cells(e.area(arg)) {
				if from <= v.Kind && v.Kind <= to {
					total++
				}
			}
		}
		return number(total)
	}
}

func sumProduct(e *evaluator, args []*node) Value {
	first := e.area(args[0])
	var others []Area
	for _, arg := range args[1:] {
		others = append(others, e.areaLike(first, arg))
		e.fold([]*node{arg}, add) // an error anywhere in it is the result
	}
	sum := 0.0
	for offset, v := range e.cells(first) {
		product := onlyNumber(e.checked(v))
		for _, other := range others {
			product *= onlyNumber(e.read(other.cell(offset)))
		}
		sum = add(sum, product)
	}
	return number(sum)
}

func onlyNumber(v Value) float64 {
	if v.Kind != Number {
		return 0
	}
	return v.Number
}

// areaLike returns an area that must have the size of another.
func (e *evaluator) areaLike(model Area, n *node) Area {
	area := e.area(n)
	if area.size() != model.size() {
		e.giveUp()
	}
	return area
}
