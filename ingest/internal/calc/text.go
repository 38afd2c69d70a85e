package calc

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

func concatenate(e *evaluator, args []*node) Value {
	joined := text("")
	for _, arg := range args {
		joined = e.checked(text(joined.Text + e.text(arg)))
	}
	return joined
}

// characters gives up on emoji and the like, which Excel's versions count differently.
func (e *evaluator) characters(n *node) []rune {
	runes := []rune(e.text(n))
	if slices.ContainsFunc(runes, func(r rune) bool { return r > math.MaxUint16 }) {
		e.giveUp()
	}
	return runes
}

// amount returns an optional count of characters, at most limit.
func (e *evaluator) amount(args []*node, limit int) int {
	n := 1
	if len(args) > 0 {
		n = e.integer(args[0])
	}
	if n < 0 {
		e.raise("#VALUE!")
	}
	return max(0, min(n, limit))
}

func left(e *evaluator, args []*node) Value {
	runes := e.characters(args[0])
	return text(string(runes[:e.amount(args[1:], len(runes))]))
}

func right(e *evaluator, args []*node) Value {
	runes := e.characters(args[0])
	return text(string(runes[len(runes)-e.amount(args[1:], len(runes)):]))
}

func mid(e *evaluator, args []*node) Value {
	runes, start := e.characters(args[0]), e.integer(args[1])
	if start < 1 {
		return e.raise("#VALUE!")
	}
	runes = runes[min(start-1, len(runes)):]
	return text(string(runes[:e.amount(args[2:], len(runes))]))
}

func length(e *evaluator, args []*node) Value { return number(float64(len(e.characters(args[0])))) }

func rewriting(f func(string) string) function {
	return function{1, 1, func(e *evaluator, args []*node) Value { return text(f(e.text(args[0]))) }}
}

func trim(s string) string {
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return r == ' ' }), " ")
}

func substitute(e *evaluator, args []*node) Value {
	within, old, replacement := e.text(args[0]), e.text(args[1]), e.text(args[2])
	if old == "" || strings.Count(within, old)*len(replacement) > longestText {
		return e.giveUp()
	}
	return text(strings.ReplaceAll(within, old, replacement))
}

// padded is TEXT, for formats of nothing but zeros.
func padded(e *evaluator, args []*node) Value {
	x, format := math.Round(significant(e.number(args[0]))), e.text(args[1])
	if format == "" || len(format) > 30 || strings.Trim(format, "0") != "" || x < 0 || x >= 1e15 {
		return e.giveUp()
	}
	return text(fmt.Sprintf("%0*d", len(format), int64(x)))
}
