package diff

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/words"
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

// narrowSide is newOddsSide for some whole groups of a pool.
func narrowSide(build *schema.Build, table *schema.Table, picked []int) oddsSide {
	return oddsSide{odds.New(build.Subset(table, picked), nil), table, picked}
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

func compareOdds(t *Table, oldBuild, newBuild *schema.Build) (moves []Move, notes []string) {
	sameRules := t.keepsItsRules()
	if sameRules && len(t.Rows) == 0 {
		return nil, nil
	}
	old, new := newOddsSide(oldBuild, t.Old), newOddsSide(newBuild, t.New)
	var unmoved map[string]bool
	if r := t.reach(sameRules); r != nil {
		if unmoved = r.unmoved(); namesStandAlone(t.New.Table.Pool) {
			old, new = narrowSide(oldBuild, t.Old.Table, r.needed(0)), narrowSide(newBuild, t.New.Table, r.needed(1))
		}
	}
	var faulty []string
	for _, group := range union(new.groups(), old.groups()) {
		if unmoved[group] {
			continue
		}
		was, oldErr := old.lines(group)
		is, newErr := new.lines(group)
		err := errors.Join(oldErr, newErr)
		if limit, ok := errors.AsType[*diag.Diagnostic](err); ok {
			if notes = append(notes, limit.Message+" They are not compared."); len(notes) == maxLimits {
				return moves, append(notes, "Nor are the later groups of "+t.Name+".")
			}
		} else if err != nil {
			faulty = append(faulty, group)
		} else {
			moves = appendMoves(moves, was, is)
		}
	}
	if len(faulty) > 0 {
		notes = append(notes, faultyNote(t.Name, faulty))
	}
	return moves, notes
}

// maxLimits is how many groups of a table may pass a limit before the rest are given up.
const maxLimits = 5

func faultyNote(table string, groups []string) string {
	if len(groups) > 1 || groups[0] != "" {
		for i := range groups {
			groups[i] = words.Quote(groups[i])
		}
		table = words.And(groups) + " in " + table
	}
	return fmt.Sprintf("The odds of %s are not compared: they depend on a cell with an error.", table)
}

func union(first, second []string) []string {
	if slices.Equal(first, second) {
		return first
	}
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
	return sameChance(a.Chance, b.Chance) && a.Expected.Cmp(b.Expected) == 0
}

func sameChance(a, b *exact.Rat) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Cmp(*b) == 0
}
