package odds

import (
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// source works out the odds of one meaning of a table. Its lines lack their table and group.
type source interface {
	// row returns a row of the group.
	row(group int) int
	// sound reports whether the group's odds are defined. The methods below need that.
	sound(group int) bool
	outcomeNames(group int) []string
	lines(group int) ([]Line, limit)
	// line returns the line of one outcome, or none if the group has no such outcome.
	line(group int, outcome string) ([]Line, limit)
}

// section is a source with the names of its groups.
type section struct {
	source
	meaning  Meaning
	grouping *Grouping
	build    *schema.Build
	// local is names, with times as the sheet writes them.
	names, local *names
}

// sections holds one for each of a table's meanings that has odds.
type sections []*section

func (o *Odds) newSection(s source, grouping *Grouping, groups int) *section {
	stored := grouping.nameGroups(groups, s.row)
	return &section{source: s, grouping: grouping, build: o.build, names: stored, local: grouping.localNames(stored, s.row)}
}

// find returns the group that has a name of either kind.
func (s *section) find(name string) (group int, ok bool) {
	if group, ok := s.names.find(name); ok {
		return group, true
	}
	return s.local.find(name)
}

// find returns the lines that a query gives for the group of that name, in each section that has one.
func (t sections) find(name string, ask query) ([]Line, error) {
	var lines []Line
	missing := ErrNoGroup
	for _, s := range t {
		if group, ok := s.find(name); ok {
			more, err := s.answer(group, ask)
			if err != nil {
				return lines, err
			}
			lines = append(lines, more...)
			missing = nil
		} else if missing != nil && s.grouping.MayLack(name) {
			missing = ErrUnsound
		}
	}
	return lines, missing
}

// label returns what players call the group of a row, which has that name; or "".
func (g *Grouping) label(build *schema.Build, row int, name string) string {
	value := func(c *schema.Column) schema.Value { return g.Rows.At(row, c) }
	return record{build, g.Rows, row, value}.describe(g.By, name).Label
}

// query asks a source for some lines of a sound group.
type query func(s source, group int) ([]Line, limit)

func (s *section) answer(group int, ask query) ([]Line, error) {
	if !s.sound(group) {
		return nil, ErrUnsound
	}
	lines, passed := ask(s.source, group)
	if passed != noLimit {
		return nil, s.limitError(group, passed)
	}
	return s.named(group, lines), nil
}

// named gives a group's lines their table and the group's names.
func (s *section) named(group int, lines []Line) []Line {
	label := s.grouping.label(s.build, s.row(group), s.names.list[group])
	for i := range lines {
		lines[i].Table, lines[i].Meaning = s.grouping.Rows.Table, s.meaning
		lines[i].Group, lines[i].GroupLabel, lines[i].LocalGroup = s.names.list[group], label, s.local.list[group]
	}
	return lines
}

func (s *section) limitError(group int, passed limit) error {
	return passed.errorAt(s.grouping.Rows, s.row(group), s.names.list[group])
}

// errorAt says that the group of a row, which has that name, has passed the limit.
func (passed limit) errorAt(rows *schema.Rows, row int, name string) error {
	where := message.New("{?{group:quoted} in }{table}", name, rows.Table.Name)
	found := problem.Problem{
		Code: diag.Limit, Place: rows.RowPlace(row), Table: rows.Table.Name, Subject: name,
		Hint: message.New("Use rounder chances, fewer steps or less nesting there, or ask for the odds of another table or group."),
	}
	switch passed {
	case digitLimit:
		found.Message = message.New("The exact odds of {group} need a number of more than {digits:grouped} digits.", where, MaxDigits)
	case lineLimit:
		found.Message = message.New("With {group}, the table has more than {lines:grouped} lines of odds.", where, MaxLines)
		found.Hint = message.New("Ask for the odds of one group at a time.")
	default:
		found.Message = message.New("The exact odds of {group} take more arithmetic than is allowed for one group.", where)
	}
	return found.Err()
}
