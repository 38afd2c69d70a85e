package luban

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/adopt/carry"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

// declaredEnum is an enum as the project file has it.
type declaredEnum struct {
	name    string
	members []carry.Member
}

// numbered returns the first member that has a number, or "". The later ones are its aliases.
func (e *declaredEnum) numbered(number int64) string {
	if at := slices.IndexFunc(e.members, func(m carry.Member) bool { return m.Number == number }); at >= 0 {
		return e.members[at].Name
	}
	return ""
}

// spelt returns the member that a name or an alias stands for, or else the text.
func (e *declaredEnum) spelt(text string) string {
	if at := slices.IndexFunc(e.members, func(m carry.Member) bool { return m.Name == text || m.Alias == text }); at >= 0 {
		return e.numbered(e.members[at].Number)
	}
	return text
}

// declareEnums carries over every enum that has members, since a game's code may use one that no table does.
func (d *draft) declareEnums() {
	for _, e := range d.enumList {
		numbers, err := e.numbers()
		scalar := &carry.Scalar{Name: e.Name, Doc: e.Comment}
		for i, number := range numbers {
			m := e.Members[i]
			scalar.Members = append(scalar.Members,
				carry.Member{Name: carry.Line(m.Name), Alias: carry.Line(m.Alias), Doc: m.Comment, Number: number})
		}
		if scalar.IsAmbiguous() {
			err = message.Error("one member's alias is another's number, so a cell could mean either")
		}
		if err != nil {
			d.out.Leave(plan.Area{File: e.file}, "The enum {enum} is not carried over: {reason}.", e.Name, err)
			continue
		}
		d.declaredEnums[e] = &declaredEnum{d.types.Declare(scalar), scalar.Members}
	}
}

// numbers counts from 0. A member of flags may be earlier ones together, as in "READ|WRITE".
func (e *enum) numbers() (numbers []int64, err error) {
	if len(e.Members) == 0 || slices.ContainsFunc(e.Members, func(m member) bool { return strings.TrimSpace(m.Name) == "" }) {
		return nil, message.Error("it has no members, or one with no name")
	}
	last := int64(-1)
	for i, m := range e.Members {
		value, base := strings.ToLower(strings.TrimSpace(m.Value)), 10
		if digits, isHex := strings.CutPrefix(value, "0x"); isHex {
			value, base = digits, 16
		}
		number, err := strconv.ParseInt(value, base, 64)
		switch {
		case value == "":
			last++
			number = last
		case err == nil:
			last = number
		default:
			number = 0
			for _, name := range split(m.Value, "|") {
				at := slices.IndexFunc(e.Members[:i], func(earlier member) bool { return earlier.Name == name })
				if at < 0 {
					return nil, message.Error("{member} has the value {value:quoted}, which is no number", m.Name, m.Value)
				}
				number |= numbers[at]
			}
		}
		numbers = append(numbers, number)
	}
	return numbers, nil
}
