// Package calc computes Excel formulas, and gives up wherever it cannot be sure
// of Excel's answer.
//
// excelize has a far larger calculator, but it is wrong in silence on everyday
// formulas: it takes IF(2,…) as false, ROUNDUP(1.1*100,0) as 111, and 1000000&"x" as "1e+06x".
package calc

import (
	"iter"
	"math"
	"strconv"

	"github.com/xuri/efp"
)

// Kind is the type of a value.
type Kind uint8

// The kinds. Excel orders numbers before texts, and texts before booleans.
const (
	Blank Kind = iota
	Number
	Text
	Bool
	Error
	// Unknown is the value of a formula that cannot be computed.
	Unknown
)

// longestText is the most that a cell of Excel holds, at three bytes a character.
const longestText = 3 * 32_767

// Value is a cell's value. A Bool's Number is 0 or 1, and an Error's Text is its name.
type Value struct {
	Kind   Kind
	Number float64
	Text   string
}

// Agrees reports whether two values are the same, but for binary noise in a number that is not whole.
func (v Value) Agrees(other Value) bool {
	isWhole := v.Number == math.Trunc(v.Number) && other.Number == math.Trunc(other.Number)
	return v == other || v.Kind == Number && other.Kind == Number && !isWhole && isNear(v.Number, other.Number)
}

// Place is a cell, counted from 1.
type Place struct{ Row, Col int }

// Area is a range of cells on a tab, both corners included.
type Area struct {
	Tab         int
	First, Last Place
}

func (a Area) size() Place { return Place{a.Last.Row - a.First.Row + 1, a.Last.Col - a.First.Col + 1} }

// cell returns one cell of the area, by its offset from the first.
func (a Area) cell(offset Place) Area {
	place := Place{a.First.Row + offset.Row, a.First.Col + offset.Col}
	return Area{a.Tab, place, place}
}

// Book is the workbook around a formula.
type Book interface {
	// Resolve reads a reference or a name, as written on a tab.
	Resolve(tab int, reference string) (Area, bool)
	// Cells yields the area's cells that are not blank, in reading order, by their offsets in it.
	Cells(area Area) iter.Seq2[Place, Value]
	// Uses1904 reports whether dates count from 1904.
	Uses1904() bool
}

// Compute returns the value of the formula in a cell. It is never Blank.
func Compute(book Book, tab int, place Place, formula string) Value {
	tree, ok := parse(formula)
	if !ok {
		return Value{Kind: Unknown}
	}
	e := &evaluator{book: book, tab: tab, place: place}
	value := e.result(tree)
	if !e.clearedNoise {
		return value
	}
	// LibreOffice makes 0 of 0.5-0.4-0.1 anywhere, but Excel only as a formula's last step.
	noisy := (&evaluator{book: book, tab: tab, place: place, keepsNoise: true}).result(tree)
	if value == noisy || value.Kind == Number && noisy.Kind == Number && math.Abs(value.Number-noisy.Number) < 1e-9 {
		return value
	}
	return Value{Kind: Unknown}
}

func (e *evaluator) result(tree *node) Value {
	switch value := e.value(tree); {
	case e.failed():
		return e.failure
	case value.Kind == Blank:
		return number(0)
	default:
		return value
	}
}

// evaluator keeps the first failure, so that functions need not test each step.
type evaluator struct {
	book    Book
	tab     int
	place   Place
	failure Value
	// clearedNoise says that + or - has made 0 of a tiny remainder, which keepsNoise forbids.
	clearedNoise, keepsNoise bool
}

func (e *evaluator) failed() bool { return e.failure.Kind != Blank }

func (e *evaluator) fail(failure Value) Value {
	if !e.failed() {
		e.failure = failure
	}
	return Value{}
}

func (e *evaluator) giveUp() Value { return e.fail(Value{Kind: Unknown}) }

func (e *evaluator) raise(name string) Value { return e.fail(Value{Kind: Error, Text: name}) }

// checked passes a value on, unless it is a failure or is not fit for a cell.
func (e *evaluator) checked(v Value) Value {
	switch {
	case v.Kind >= Error:
		return e.fail(v)
	case math.IsNaN(v.Number) || math.IsInf(v.Number, 0):
		return e.raise("#NUM!")
	case len(v.Text) > longestText:
		return e.giveUp()
	}
	return v
}

func (e *evaluator) value(n *node) Value {
	if e.failed() {
		return Value{}
	}
	switch n.token.TType {
	case "":
		return Value{}
	case efp.TokenTypeOperand:
		return e.checked(e.operand(n))
	case efp.TokenTypeOperatorPrefix:
		return number(-e.number(n.args[0]))
	case efp.TokenTypeOperatorPostfix:
		return number(e.number(n.args[0]) / 100)
	case efp.TokenTypeOperatorInfix:
		return e.checked(e.operate(n.token.TValue, e.value(n.args[0]), e.value(n.args[1])))
	}
	return e.checked(e.call(n.token.TValue, n.args))
}

func (e *evaluator) operand(n *node) Value {
	switch written := n.token.TValue; n.token.TSubType {
	case efp.TokenSubTypeText:
		return text(written)
	case efp.TokenSubTypeLogical:
		return boolean(written == "TRUE")
	case efp.TokenSubTypeError:
		return Value{Kind: Error, Text: written}
	case efp.TokenSubTypeNumber:
		if x, err := strconv.ParseFloat(written, 64); err == nil && written[0] <= '9' {
			return number(x)
		}
	}
	// A range where one value is wanted spills or intersects, by Excel's version.
	if area := e.area(n); area.First == area.Last {
		return e.read(area)
	}
	return e.giveUp()
}

func isReference(n *node) bool { return n.token.TSubType == efp.TokenSubTypeRange }

func (e *evaluator) area(n *node) Area {
	area, ok := e.book.Resolve(e.tab, n.token.TValue)
	if !ok || !isReference(n) {
		e.giveUp()
	}
	return area
}

// cells yields an area's values, errors too, until something fails.
func (e *evaluator) cells(area Area) iter.Seq2[Place, Value] {
	return func(yield func(Place, Value) bool) {
		if e.failed() {
			return
		}
		for offset, v := range e.book.Cells(area) {
			if v.Kind == Unknown {
				e.giveUp()
			}
			if e.failed() || !yield(offset, v) {
				return
			}
		}
	}
}

func (e *evaluator) read(cell Area) Value {
	for _, v := range e.cells(cell) {
		return v
	}
	return Value{}
}
