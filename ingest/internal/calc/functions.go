package calc

import (
	"math"
	"strings"
)

// function takes from least to most arguments, unevaluated.
type function struct {
	least, most int
	call        func(e *evaluator, args []*node) Value
}

const many = 255

// functions is filled in init because they call back into the evaluator.
var functions map[string]function

func init() {
	functions = map[string]function{
		"IF": {2, 3, ifThen}, "IFS": {2, many, ifs}, "CHOOSE": {2, many, choose},
		"IFERROR": {2, 2, catching("")}, "IFNA": {2, 2, catching("#N/A")},
		"AND":  {1, many, counting(func(yes, all int) bool { return yes == all })},
		"OR":   {1, many, counting(func(yes, _ int) bool { return yes > 0 })},
		"NOT":  {1, 1, func(e *evaluator, args []*node) Value { return boolean(!e.truth(args[0])) }},
		"TRUE": constant(boolean(true)), "FALSE": constant(boolean(false)), "PI": constant(number(math.Pi)),
		"ISBLANK": is(Blank), "ISNUMBER": is(Number), "ISTEXT": is(Text), "ISERROR": is(Error),

		"ABS": unary(math.Abs), "SQRT": unary(math.Sqrt), "EXP": unary(math.Exp), "LN": unary(math.Log),
		"INT": unary(func(x float64) float64 { return math.Floor(significant(x)) }),
		"LOG": {1, 2, logarithm}, "LOG10": unary(math.Log10), "POWER": binary((*evaluator).power), "MOD": binary(modulo),
		"ROUND": {2, 2, rounding(nearest)}, "ROUNDUP": {2, 2, rounding(outward)},
		"ROUNDDOWN": {2, 2, rounding(inward)}, "TRUNC": {1, 2, rounding(inward)},
		"FLOOR": multiple(downward), "CEILING": multiple(upward), "MROUND": multiple(nearest),
		"DATE": {3, 3, date},

		"SUM": folding(add), "MIN": folding(math.Min), "MAX": folding(math.Max),
		"PRODUCT": folding(func(a, b float64) float64 { return a * b }),
		"AVERAGE": {1, many, average}, "SUMPRODUCT": {1, many, sumProduct},
		"COUNT": {1, many, count(Number, Number)}, "COUNTA": {1, many, count(Number, Error)},
		"SUMIF": {2, 3, sumIf}, "SUMIFS": {3, many, sumIfs}, "COUNTIF": {2, 2, countIfs}, "COUNTIFS": {2, many, countIfs},

		"VLOOKUP": {3, 4, lookup(Place{Col: 1})}, "HLOOKUP": {3, 4, lookup(Place{Row: 1})},
		"MATCH": {2, 3, match}, "INDEX": {2, 3, index},
		"ROW": position(func(p Place) int { return p.Row }), "COLUMN": position(func(p Place) int { return p.Col }),

		"CONCATENATE": {1, many, concatenate}, "CONCAT": {1, many, concatenate},
		"LEFT": {1, 2, left}, "RIGHT": {1, 2, right}, "MID": {3, 3, mid}, "LEN": {1, 1, length}, "TEXT": {2, 2, padded},
		"UPPER": rewriting(strings.ToUpper), "LOWER": rewriting(strings.ToLower), "TRIM": rewriting(trim),
		"SUBSTITUTE": {3, 3, substitute},
	}
}

func (e *evaluator) call(name string, args []*node) Value {
	f, known := functions[name]
	if !known || len(args) < f.least || len(args) > f.most {
		return e.giveUp()
	}
	return f.call(e, args)
}

func constant(v Value) function {
	return function{0, 0, func(*evaluator, []*node) Value { return v }}
}

func ifThen(e *evaluator, args []*node) Value {
	switch {
	case e.truth(args[0]):
		return e.value(args[1])
	case len(args) == 3:
		return e.value(args[2])
	}
	return boolean(false)
}

func ifs(e *evaluator, args []*node) Value {
	for ; len(args) >= 2; args = args[2:] {
		if e.truth(args[0]) {
			return e.value(args[1])
		}
	}
	return e.raise("#N/A")
}

func choose(e *evaluator, args []*node) Value {
	if i := e.integer(args[0]); 0 < i && i < len(args) {
		return e.value(args[i])
	}
	return e.raise("#VALUE!")
}

// attempt returns an error as a value, instead of failing with it.
func (e *evaluator) attempt(n *node) Value {
	v := e.value(n)
	if e.failure.Kind == Error {
		v, e.failure = e.failure, Value{}
	}
	return v
}

func catching(name string) func(*evaluator, []*node) Value {
	return func(e *evaluator, args []*node) Value {
		if v := e.attempt(args[0]); v.Kind != Error || name != "" && v.Text != name {
			return v
		}
		return e.value(args[1])
	}
}

func is(kind Kind) function {
	return function{1, 1, func(e *evaluator, args []*node) Value { return boolean(e.attempt(args[0]).Kind == kind) }}
}

func counting(verdict func(yes, all int) bool) func(*evaluator, []*node) Value {
	return func(e *evaluator, args []*node) Value {
		yes := 0
		for _, arg := range args {
			if v := e.value(arg); v.Kind != Number && v.Kind != Bool {
				e.giveUp()
			} else if v.Number != 0 {
				yes++
			}
		}
		return boolean(verdict(yes, len(args)))
	}
}
