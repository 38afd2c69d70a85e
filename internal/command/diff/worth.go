package diff

import (
	"errors"

	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/odds"
)

func hasWorth(rows *schema.Rows) bool {
	return rows != nil && rows.Table.Pool != nil && rows.Table.Pool.Worth != nil
}

// readsOthers reports whether a table's odds or worths can move while its rows stay.
func readsOthers(rows *schema.Rows) bool {
	return hasWorth(rows) || rows != nil && rows.Table.Pool != nil && rows.Table.Pool.Through
}

func newWorthSide(build *schema.Build, rows *schema.Rows) oddsSide {
	if !hasWorth(rows) {
		return oddsSide{}
	}
	return newOddsSide(build, rows)
}

func (s oddsSide) worth(group string) ([]odds.Line, error) {
	if s.table == nil {
		return nil, nil
	}
	line, err := s.odds.MeanWorth(s.table, group)
	if errors.Is(err, odds.ErrNoGroup) {
		return nil, nil
	}
	return []odds.Line{line}, err
}

// compareWorths adds the moves of a pool's mean worths. It looks at every group, since a price in any table can move one.
func (c *Changes) compareWorths(t *Table, oldBuild, newBuild *schema.Build) {
	old, new := newWorthSide(oldBuild, t.Old), newWorthSide(newBuild, t.New)
	unknown := 0
	for _, group := range union(new.groups(), old.groups()) {
		was, oldErr := old.worth(group)
		is, newErr := new.worth(group)
		if oldErr != nil || newErr != nil {
			unknown++
			continue
		}
		c.Odds = appendMoves(c.Odds, was, is)
	}
	if unknown > 0 {
		c.note("The worth of {groups:# group|# groups} in {table} is not compared: it cannot be worked out.", unknown, t.Name)
	}
}
