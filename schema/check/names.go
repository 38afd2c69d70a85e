package check

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// checkNames makes sure that each row's constant is its own in every language, whatever that does to letter case and signs.
func checkNames(p *Pass, repeatedKeys map[int]int) {
	column := p.Table.Names
	isUnique := slices.ContainsFunc(p.Table.Unique, func(set []*schema.Column) bool { return len(set) == 1 && set[0] == column })
	firsts := map[string]int{}
	for row := range p.Rows.Len() {
		value := p.Rows.At(row, column)
		name := column.Type.Text(value)
		if _, repeated := repeatedKeys[row]; repeated || !value.IsSet() || name == "" {
			continue
		}
		letters := strings.Map(letterOfName, name)
		first, taken := firsts[letters]
		switch {
		case letters == "":
			p.report(row, column, problem.Problem{
				Code: diag.Unique, Value: name, Hint: message.New("Use letters or digits, or leave it blank for no constant."),
				Message: message.New("{name:quoted} has no letter or digit, so it cannot tell this row's constant from another's.", name),
			})
		case !taken:
			firsts[letters] = row
		case !value.Equal(p.Rows.At(first, column)):
			place, earlier := p.Rows.OwnPlace(row, column), p.Rows.OwnPlace(first, column)
			p.report(row, column, problem.Problem{
				Code: diag.Unique, Place: place, Value: name,
				Message: message.New("{name:quoted} would give its constant the same name as {other:quoted} at {row}.",
					name, column.Type.Text(p.Rows.At(first, column)), earlier.From(place)),
				Hint:    message.New("Make them differ in more than letter case, spaces and signs."),
				Related: []problem.Related{{Message: message.New("first here"), Place: earlier}},
			})
		case !isUnique:
			reportRepeat(p, diag.Unique, []*schema.Column{column}, row, first)
		}
	}
}

func letterOfName(r rune) rune {
	if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
		return -1
	}
	return unicode.ToLower(unicode.ToUpper(r))
}
