package calc

import (
	"cmp"
	"math"
	"strconv"
	"strings"
)

func number(x float64) Value { return Value{Kind: Number, Number: x} }

func text(s string) Value { return Value{Kind: Text, Text: s} }

func boolean(b bool) Value {
	if b {
		return Value{Kind: Bool, Number: 1}
	}
	return Value{Kind: Bool}
}

// digits spells x at the 15 digits by which Excel compares, rounds and prints.
func digits(x float64) string { return strconv.FormatFloat(x, 'e', 14, 64) }

func significant(x float64) float64 {
	if x == math.Trunc(x) && math.Abs(x) < 1e15 {
		return x
	}
	rounded, _ := strconv.ParseFloat(digits(x), 64)
	return rounded
}

// isNear reports whether two numbers differ by no more than the noise that some arithmetic leaves.
func isNear(a, b float64) bool { return math.Abs(a-b) <= 1e-12*math.Abs(a) }

// isBlurred reports whether two numbers differ, but only by noise, which each program treats in its own way.
func isBlurred(a, b float64) bool {
	return a != b && isNear(a, b) && (a != math.Trunc(a) || b != math.Trunc(b))
}

func (e *evaluator) number(n *node) float64 { return e.asNumber(e.value(n)) }

func (e *evaluator) text(n *node) string { return e.asText(e.value(n)) }

// integer cuts a count or an index to a whole number. It gives up where the way of cutting decides it, as in 0.3/0.1.
func (e *evaluator) integer(n *node) int {
	x := e.number(n)
	if math.Abs(x) > 1e9 || math.Trunc(x) != math.Floor(significant(x)) {
		e.giveUp()
		return 0
	}
	return int(x)
}

func (e *evaluator) truth(n *node) bool {
	v := e.value(n)
	if v.Kind == Text {
		e.giveUp()
	}
	return v.Number != 0
}

// asNumber converts a text only if it is an integer: the rest depend on the region.
func (e *evaluator) asNumber(v Value) float64 {
	if v.Kind != Text {
		return v.Number
	}
	n, err := strconv.ParseInt(v.Text, 10, 48)
	if err != nil {
		e.giveUp()
	}
	return float64(n)
}

func (e *evaluator) asText(v Value) string {
	switch {
	case v.Kind == Bool:
		return strings.ToUpper(strconv.FormatBool(v.Number != 0))
	case v.Kind != Number:
		return v.Text
	case v.Number == 0:
		return "0"
	}
	plain := strconv.FormatFloat(significant(v.Number), 'f', -1, 64)
	if len(plain) > 20 { // Excel would use an exponent
		e.giveUp()
	}
	return plain
}

func (e *evaluator) operate(operator string, left, right Value) Value {
	switch operator {
	case "&":
		return text(e.asText(left) + e.asText(right))
	case "=", "<>", "<", ">", "<=", ">=":
		return boolean(e.holds(operator, left, right))
	}
	a, b := e.asNumber(left), e.asNumber(right)
	switch operator {
	case "+":
		return number(e.plus(a, b))
	case "-":
		return number(e.plus(a, -b))
	case "*":
		return number(a * b)
	case "/":
		return number(e.divide(a, b))
	}
	return number(e.power(a, b))
}

func (e *evaluator) plus(a, b float64) float64 {
	if e.keepsNoise {
		return a + b
	}
	sum := add(a, b)
	e.clearedNoise = e.clearedNoise || sum == 0 && a != -b
	return sum
}

// add gives 0 where only binary noise is left, as Excel does.
func add(a, b float64) float64 {
	if math.Abs(a+b) < math.Abs(a)*1e-14 && significant(a) == -significant(b) {
		return 0
	}
	return a + b
}

func (e *evaluator) divide(a, b float64) float64 {
	if b == 0 {
		return e.raise("#DIV/0!").Number
	}
	return a / b
}

func (e *evaluator) power(a, b float64) float64 {
	if a == 0 && b <= 0 || a < 0 && b != math.Trunc(b) {
		e.giveUp()
	}
	return math.Pow(a, b)
}

func (e *evaluator) holds(operator string, a, b Value) bool {
	// A blank is 0, "" or FALSE, to suit the other side.
	if a.Kind == Blank {
		a.Kind = b.Kind
	} else if b.Kind == Blank {
		b.Kind = a.Kind
	}
	// Excel takes numbers for equal if 15 digits agree, and LibreOffice if 48 bits do.
	x, y := significant(a.Number), significant(b.Number)
	if isBlurred(a.Number, b.Number) && (x == y) != (math.Abs(a.Number-b.Number) < math.Abs(a.Number)*0x1p-48) {
		e.giveUp()
	}
	order := cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(x, y))
	if order == 0 && !strings.EqualFold(a.Text, b.Text) {
		order = 1
		if operator != "=" && operator != "<>" { // the order of texts depends on the region
			e.giveUp()
		}
	}
	return strings.Contains(operator, "<=>"[order+1:order+2])
}
