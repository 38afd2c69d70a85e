package calc

import (
	"strconv"
	"strings"
)

const wildcards = "*?~"

// find returns the offset of a value in a row or column: of the first that is
// equal or, if sorted, of the last that is not greater.
func (e *evaluator) find(wanted Value, line Area, sorted bool) (found Place) {
	if wanted.Kind == Blank || strings.ContainsAny(wanted.Text, wildcards) || sorted && wanted.Kind != Number {
		e.giveUp()
	}
	var previous Value
	ok := false
	for offset, v := range e.cells(line) {
		switch {
		case v.Kind != wanted.Kind:
		case isBlurred(v.Number, wanted.Number):
			e.giveUp() // Excel looks up by every bit, and LibreOffice does not
		case !sorted && e.holds("=", v, wanted):
			return offset
		case !sorted:
		case previous.Kind == Number && v.Number < previous.Number:
			e.giveUp() // the answer depends on how Excel searches
		case e.holds("<=", v, wanted):
			found, ok, previous = offset, true, v
		default:
			previous = v
		}
	}
	if !ok {
		e.raise("#N/A")
	}
	return found
}

// lookup makes VLOOKUP or HLOOKUP; across is the step from a key toward its result.
func lookup(across Place) func(*evaluator, []*node) Value {
	return func(e *evaluator, args []*node) Value {
		wanted, table, steps := e.value(args[0]), e.area(args[1]), e.integer(args[2])-1
		keys, size := table, table.size()
		keys.Last = Place{keys.Last.Row - across.Row*(size.Row-1), keys.Last.Col - across.Col*(size.Col-1)}
		found := e.find(wanted, keys, len(args) == 3 || e.truth(args[3]))
		return e.within(table, Place{found.Row + across.Row*steps, found.Col + across.Col*steps})
	}
}

func (e *evaluator) within(area Area, offset Place) Value {
	switch size := area.size(); {
	case offset.Row < 0 || offset.Col < 0:
		return e.giveUp()
	case offset.Row >= size.Row || offset.Col >= size.Col:
		return e.raise("#REF!")
	}
	return e.read(area.cell(offset))
}

func match(e *evaluator, args []*node) Value {
	wanted, line, mode := e.value(args[0]), e.area(args[1]), 1.0
	if len(args) == 3 {
		mode = e.number(args[2])
	}
	if size := line.size(); mode < 0 || size.Row > 1 && size.Col > 1 {
		return e.giveUp()
	}
	found := e.find(wanted, line, mode > 0)
	return number(float64(found.Row + found.Col + 1))
}

func index(e *evaluator, args []*node) Value {
	area, first := e.area(args[0]), e.integer(args[1])-1
	switch size := area.size(); {
	case len(args) == 3:
		return e.within(area, Place{first, e.integer(args[2]) - 1})
	case size.Col == 1:
		return e.within(area, Place{Row: first})
	case size.Row == 1:
		return e.within(area, Place{Col: first})
	}
	return e.giveUp()
}

func position(part func(Place) int) function {
	return function{0, 1, func(e *evaluator, args []*node) Value {
		area := Area{First: e.place, Last: e.place}
		if len(args) == 1 {
			area = e.area(args[0])
		}
		if area.First != area.Last {
			return e.giveUp()
		}
		return number(float64(part(area.First)))
	}}
}

// condition is a criterion of SUMIF, COUNTIF and the like, with the area that it tests.
type condition struct {
	area     Area
	operator string
	operand  Value
}

// conditions reads pairs of an area and a criterion. None of them takes a blank cell.
func (e *evaluator) conditions(model Area, args []*node) (list []condition) {
	for ; len(args) >= 2; args = args[2:] {
		c := condition{e.areaLike(model, args[0]), "=", e.value(args[1])}
		for _, operator := range []string{"<>", "<=", ">=", "<", ">", "="} {
			if rest, ok := strings.CutPrefix(c.operand.Text, operator); ok {
				c.operator, c.operand = operator, text(rest)
				break
			}
		}
		word := strings.ToUpper(c.operand.Text)
		isSpecial := word < "A" || word == "TRUE" || word == "FALSE" || strings.ContainsAny(word, wildcards)
		if x, err := strconv.ParseFloat(word, 64); err == nil && strings.Trim(word, "-.0123456789") == "" {
			c.operand = number(x)
		} else if c.operand.Kind == Text && isSpecial {
			e.giveUp() // Excel may read it as a date, a percentage, an error or a pattern
		}
		if c.operator == "<>" || c.operand.Kind == Blank {
			e.giveUp()
		}
		list = append(list, c)
	}
	if len(args) > 0 {
		e.giveUp()
	}
	return list
}

func (e *evaluator) meets(list []condition, offset Place) bool {
	for _, c := range list {
		v := e.read(c.area.cell(offset))
		if v.Kind == Text && c.operand.Kind == Number && c.operator == "=" && strings.ContainsAny(v.Text, "0123456789") {
			e.giveUp() // Excel counts a text that looks like the number
		}
		if v.Kind == Number && isBlurred(v.Number, c.operand.Number) {
			e.giveUp()
		}
		if v.Kind != c.operand.Kind || !e.holds(c.operator, v, c.operand) {
			return false
		}
	}
	return true
}

func sumIf(e *evaluator, args []*node) Value {
	summed := args[0]
	if len(args) == 3 {
		summed = args[2]
	}
	return sumIfs(e, []*node{summed, args[0], args[1]})
}

func sumIfs(e *evaluator, args []*node) Value {
	area, sum := e.area(args[0]), 0.0
	list := e.conditions(area, args[1:])
	for offset, v := range e.cells(area) {
		if e.meets(list, offset) {
			sum = add(sum, onlyNumber(e.checked(v)))
		}
	}
	return number(sum)
}

func countIfs(e *evaluator, args []*node) Value {
	area, total := e.area(args[0]), 0.0
	list := e.conditions(area, args)
	for offset := range e.cells(area) {
		if e.meets(list, offset) {
			total++
		}
	}
	return number(total)
}
