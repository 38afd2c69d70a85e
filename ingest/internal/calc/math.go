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

func modulo(e *evaluator, a, b float64) float64 {
	quotient := e.divide(a, b)
	if math.Abs(quotient) > 1e12 || quotient != math.Trunc(quotient) && significant(quotient) == math.Round(quotient) {
		e.giveUp() // Excel's answer here is its own binary noise
	}
	rest := math.Mod(a, b)
	if rest != 0 && (rest < 0) != (b < 0) {
		rest += b
	}
	return rest
}

func awayFromZero(x float64) float64 { return math.Copysign(math.Ceil(math.Abs(x)), x) }

func rounding(whole func(float64) float64) func(*evaluator, []*node) Value {
	return func(e *evaluator, args []*node) Value {
		x, places := significant(e.number(args[0])), 0
		if len(args) == 2 {
			places = e.integer(args[1])
		}
		switch {
		case places > 20 || places < -20:
			return e.giveUp()
		case places < 0:
			return number(whole(significant(x/math.Pow10(-places))) * math.Pow10(-places))
		}
		return number(whole(significant(x*math.Pow10(places))) / math.Pow10(places))
	}
}

// multiple rounds to a multiple. Excel's versions differ on negative numbers.
func multiple(whole func(float64) float64) function {
	return binary(func(e *evaluator, x, step float64) float64 {
		if x < 0 || step <= 0 {
			e.giveUp()
		}
		return significant(whole(significant(x/step)) * step)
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
