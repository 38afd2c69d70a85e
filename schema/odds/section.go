package odds

import (
	"fmt"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// source works out the odds of one meaning of a table. Its lines lack their table and group.
type source interface {
	meaning() Meaning
	grouping() *Grouping
	groupCount() int
	// row returns a row of the group.
	row(group int) int
	// sound reports whether the group's odds are defined. The methods below need that.
	sound(group int) bool
	outcomeNames(group int) []string
	lines(group int) ([]Line, *limit)
	// line returns nil if the group has no such outcome.
	line(group int, outcome string) (*Line, *limit)
}

// limit says which limit was passed: if neither of these, that on work.
type limit struct{ tooLong, tooMany bool }

// tableOdds has a section for each of a table's meanings, the pool's first.
type tableOdds struct {
	rows     *schema.Rows
	sections []*section
	pool     *poolOdds
}

type section struct {
	source
	build *schema.Build
	names *names
}

func (o *Odds) table(t *schema.Table) *tableOdds {
	if table := o.tables[t]; table != nil {
		return table
	}
	table := &tableOdds{rows: o.build.Rows(t)}
	add := func(s source) {
		table.sections = append(table.sections, &section{s, o.build, nameGroups(table.rows, s.grouping().By, s.groupCount(), s.row)})
	}
	if t.Pool != nil {
		table.pool = newPoolOdds(o, NewPool(table.rows, o.sound))
		add(table.pool)
	}
	if t.Chain != nil {
		chain := &chainOdds{Chain: NewChain(table.rows, o.sound), climbs: map[int]*climb{}}
		for _, rows := range chain.Groups {
			if chain.prefix == "" && slices.ContainsFunc(rows, func(row int) bool { return table.poolWins(chain.stepName(row)) }) {
				chain.prefix = "step "
			}
		}
		add(chain)
	}
	if t.Pity != nil {
		pity := &pityOdds{Pity: NewPity(table.rows, o.sound), hit: "hit"}
		if table.poolWins(pity.hit) {
			pity.hit = "pity hit"
		}
		add(pity)
	}
	o.tables[t] = table
	return table
}

func (t *tableOdds) poolWins(outcome string) bool {
	if t.pool == nil {
		return false
	}
	_, wins := t.pool.outcomes.names.find(outcome)
	return wins
}

// admitsAll counts the lines of the table's pool, so that too many are refused at once.
func (t *tableOdds) admitsAll() error {
	if t.pool == nil {
		return nil
	}
	for group := range t.pool.Groups {
		if t.pool.sound(group) && !t.pool.census.admits(group) {
			return t.sections[0].limitError(group, t.pool.census.passed())
		}
	}
	return nil
}

// each calls visit for the group of that name in each section that has one.
func (t *tableOdds) each(name string, visit func(s *section, group int) error) error {
	missing := ErrNoGroup
	for _, s := range t.sections {
		if group, ok := s.names.find(name); ok {
			if err := visit(s, group); err != nil {
				return err
			}
			missing = nil
		} else if missing != nil && s.grouping().MayLack(name) {
			missing = ErrUnsound
		}
	}
	return missing
}

func (s *section) label(group int) string {
	g := s.grouping()
	return rowRecord(s.build, g.Rows, s.row(group)).describe(g.By, s.names.list[group]).Label
}

func (s *section) linesOf(group int) ([]Line, error) {
	if !s.sound(group) {
		return nil, ErrUnsound
	}
	lines, passed := s.lines(group)
	if passed != nil {
		return nil, s.limitError(group, passed)
	}
	label := s.label(group)
	for i := range lines {
		s.complete(&lines[i], group, label)
	}
	return lines, nil
}

func (s *section) lineOf(group int, outcome string) (*Line, error) {
	if !s.sound(group) {
		return nil, ErrUnsound
	}
	line, passed := s.line(group, outcome)
	if passed != nil {
		return nil, s.limitError(group, passed)
	}
	if line != nil {
		s.complete(line, group, s.label(group))
	}
	return line, nil
}

func (s *section) complete(line *Line, group int, label string) {
	line.Table, line.Meaning = s.grouping().Rows.Table, s.meaning()
	line.Group, line.GroupLabel = s.names.list[group], label
}

func (s *section) limitError(group int, passed *limit) error {
	rows, name := s.grouping().Rows, s.names.list[group]
	subject := rows.Table.Name
	if name != "" {
		subject = words.Quote(name) + " in " + subject
	}
	d := &diag.Diagnostic{
		Code: diag.Limit, Severity: diag.Error, Place: rows.RowPlace(s.row(group)), Table: rows.Table.Name, Subject: name,
		Message: fmt.Sprintf("The exact odds of %s take more arithmetic than is allowed for one group.", subject),
		Hint:    "Use rounder chances, fewer steps or less nesting there, or ask for the odds of another table or group.",
	}
	switch {
	case passed.tooLong:
		d.Message = fmt.Sprintf("The exact odds of %s need a number of more than %s digits.", subject, words.Number(MaxDigits))
	case passed.tooMany:
		d.Message = fmt.Sprintf("With %s, the table has more than %s lines of odds.", subject, words.Number(MaxLines))
		d.Hint = "Ask for the odds of one group at a time."
	}
	return d
}
