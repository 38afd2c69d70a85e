package diff

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// Move is a line of odds that differs. The side that lacks the line is nil.
type Move struct{ Old, New *odds.Line }

// Line returns the new line, or else the old one, to name the move by.
func (m Move) Line() *odds.Line {
	if m.New != nil {
		return m.New
	}
	return m.Old
}

// oddsSide is one side's odds of a table. Its table is nil where that has none.
type oddsSide struct {
	odds  *odds.Odds
	table *schema.Table
	// picked lists the table's rows that the odds are of, unless that is all of them.
	picked []int
}

func newOddsSide(build *schema.Build, rows *schema.Rows) oddsSide {
	if rows == nil || !odds.Has(rows.Table) {
		return oddsSide{}
	}
	return oddsSide{odds: odds.New(build, nil), table: rows.Table}
}

func (s oddsSide) groups() []string {
	if s.table == nil {
		return nil
	}
	return s.odds.Groups(s.table)
}

func (s oddsSide) lines(group string) ([]odds.Line, error) {
	if s.table == nil {
		return nil, nil
	}
	lines, err := s.odds.Group(s.table, group)
	if errors.Is(err, odds.ErrNoGroup) {
		return nil, nil
	}
	for i := range lines {
		if outcome := &lines[i].Outcome; s.picked != nil && outcome.Table == s.table {
			outcome.Row = s.picked[outcome.Row]
		}
	}
	return lines, err
}

// compareOdds adds the moves of a table, to changes that are of it alone.
func (c *Changes) compareOdds(t *Table, oldBuild, newBuild *schema.Build) {
	var r *reach
	// Equal rows are sure to give equal odds, unless a column was not compared or the declaration changed.
	// With `through`, they depend on other tables too.
	if t.Change == Changed && len(c.Notes) == 0 && (t.New.Table.Pool == nil || !t.New.Table.Pool.Through) &&
		rules(t.Old.Table) == rules(t.New.Table) {
		if len(t.Rows) == 0 {
			return
		}
		r = t.reach()
	}
	old, new := newOddsSide(oldBuild, t.Old), newOddsSide(newBuild, t.New)
	if r != nil {
		old, new = r.narrow(0, oldBuild, t.Old), r.narrow(1, newBuild, t.New)
	}
	var faulty []string
	limits := 0
	for _, group := range union(new.groups(), old.groups()) {
		if r != nil && !r.moved[group] {
			continue
		}
		was, oldErr := old.lines(group)
		is, newErr := new.lines(group)
		err := errors.Join(oldErr, newErr)
		switch limit, isLimit := errors.AsType[*diag.Diagnostic](err); {
		case isLimit:
			c.note("{limit} They are not compared.", limit.Message)
			limits++
		case err != nil:
			side := new
			if newErr == nil {
				side = old
			}
			faulty = append(faulty, side.odds.LocalGroup(side.table, group))
		default:
			c.Odds = appendMoves(c.Odds, was, is)
		}
		if limits == maxLimits {
			c.note("Nor are the later groups of {table}.", t.Name)
			return
		}
	}
	if slices.Equal(faulty, []string{""}) {
		c.note("The odds of {table} are not compared: they depend on a cell with an error.", t.Name)
	} else if len(faulty) > 0 {
		c.note("The odds of {groups:quoted:and} in {table} are not compared: they depend on a cell with an error.", faulty, t.Name)
	}
}

// maxLimits is how many groups of a table may pass a limit before the rest are given up.
const maxLimits = 5

func union(first, second []string) []string {
	known := make(map[string]bool, len(first))
	for _, name := range first {
		known[name] = true
	}
	return slices.Concat(first, slices.DeleteFunc(second, func(name string) bool { return known[name] }))
}

func appendMoves(moves []Move, old, new []odds.Line) []Move {
	left := make(map[string]*odds.Line, len(old))
	for i := range old {
		left[old[i].Outcome.Name] = &old[i]
	}
	for i := range new {
		was := left[new[i].Outcome.Name]
		delete(left, new[i].Outcome.Name)
		if !sameFigures(was, &new[i]) {
			moves = append(moves, Move{was, &new[i]})
		}
	}
	for i := range old {
		if left[old[i].Outcome.Name] != nil {
			moves = append(moves, Move{Old: &old[i]})
		}
	}
	return moves
}

func sameFigures(a, b *odds.Line) bool {
	if a == nil || b == nil {
		return a == b
	}
	sameChance := a.Chance == b.Chance || a.Chance != nil && b.Chance != nil && a.Chance.Cmp(*b.Chance) == 0
	return sameChance && a.Expected.Cmp(b.Expected) == 0
}

// rules describes all that a table's declaration adds to its odds.
func rules(t *schema.Table) (text string) {
	roles := []schema.Role{{Name: "key", Columns: t.Key}}
	for _, meaning := range t.Meanings() {
		text += fmt.Sprintf("%s %q\n", meaning.Name, meaning.Settings)
		roles = append(append(roles, meaning.Group), meaning.Roles...)
	}
	for _, role := range roles {
		text += role.Name + "\n"
		for _, c := range role.Columns {
			text += describe(c) + "\n"
		}
	}
	return text
}

// describe gives a column's name, its type, and where it points, which decides what nests.
func describe(c *schema.Column) string {
	text := fmt.Sprintf("%q:%s:%s", c.Name, c.Type, shape(c.Type, nil))
	if ref := c.Type.Ref; ref != nil && ref.By != nil {
		text += " by " + describe(ref.By)
		for _, tagged := range ref.Cases {
			if target := tagged.Target; target != nil {
				text += fmt.Sprintf(" %q>%q.%q", ref.By.Type.Text(tagged.Tag), target.Table.Name, target.Column.Name)
			}
		}
	}
	return text
}
