package luban

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

// declaredEnum is an enum as the project file has it.
type declaredEnum struct {
	name string
	// zero is the member whose number is 0, if any, and members gives each spelling's.
	zero    string
	members map[string]string
}

// declareEnums carries over every enum that has members, since a game's code may use one that no table does.
func (d *draft) declareEnums() {
	for _, e := range d.enumList {
		numbers, err := e.numbers()
		if err != nil {
			d.out.Leave(plan.Area{File: e.file}, "The enum {enum} is not carried over: {reason}.", e.Name, err)
			continue
		}
		declared := &declaredEnum{name: d.out.TypeName(e.Name), members: map[string]string{}}
		var values, whole plan.Map
		for i, m := range e.Members {
			if slices.Index(numbers, numbers[i]) < i {
				continue
			}
			// A later member with the same number can only be another name for this one.
			var spellings []string
			for j := i; j < len(numbers); j++ {
				if numbers[j] == numbers[i] {
					spellings = append(spellings, strings.TrimSpace(e.Members[j].Name), strings.TrimSpace(e.Members[j].Alias))
				}
			}
			spellings = lists.Distinct(lists.Filter(spellings, func(spelling string) bool { return spelling != "" }))
			for _, spelling := range spellings {
				declared.members[spelling] = spellings[0]
			}
			if numbers[i] == 0 {
				declared.zero = spellings[0]
			}
			values.Add(true, spellings[0], memberValue(numbers[i], spellings[1:], m.Comment))
		}
		whole.Add(e.Comment != "", "doc", plan.Quote(e.Comment))
		whole.Add(true, "values", values.InBraces())
		if e.Comment == "" && declared.members["values"] == "" {
			whole = values
		}
		d.out.Enums = append(d.out.Enums, plan.Entry{Name: declared.name, Value: whole.InBraces()})
		d.declaredEnums[e] = declared
	}
}

func memberValue(number int64, aliases []string, doc string) string {
	settings := plan.Map{"value: " + strconv.FormatInt(number, 10)}
	settings.Add(len(aliases) > 0, "aliases", plan.Sequence(aliases))
	settings.Add(doc != "", "doc", plan.Quote(doc))
	if len(settings) == 1 {
		return strconv.FormatInt(number, 10)
	}
	return settings.InBraces()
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
