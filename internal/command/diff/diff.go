// Package diff compares two versions of a project's tables: their rows, by key, and their odds.
package diff

import (
	"fmt"
	"sync"

	"github.com/rulesheet/rulesheet/schema"
)

// Change says how a table, column or row differs.
type Change string

// The changes.
const (
	Added   Change = "added"
	Removed Change = "removed"
	Changed Change = "changed"
)

// ClaimsName stands for the sheet of published odds, which has no name.
const ClaimsName = "(claims)"

// Changes is all that differs between two builds.
type Changes struct {
	// Edition is set if these are an edition's changes, beyond the plain build's.
	Edition string
	// Tables holds those that differ, in the new project file's order, then the removed ones.
	Tables []*Table
	// Odds holds every line that moved, in the same order.
	Odds []Move
	// Notes says what could not be compared.
	Notes []string
}

// Compare finds what changed. The builds may have errors, and need not share a
// project file; old is nil where the project did not exist.
func Compare(old, new *schema.Build) *Changes {
	return compare(old, new, func(pair) bool { return true })
}

// pair is one table on both sides. A side that lacks it is nil.
type pair struct {
	name     string
	old, new *schema.Rows
}

func compare(old, new *schema.Build, wanted func(pair) bool) *Changes {
	pairs := pairTables(old, new)
	found := make([]Changes, len(pairs))
	var work sync.WaitGroup
	for i, p := range pairs {
		if wanted(p) {
			work.Go(func() { found[i] = p.compare(old, new) })
		}
	}
	work.Wait()
	all := &Changes{}
	for _, c := range found {
		all.Tables = append(all.Tables, c.Tables...)
		all.Odds = append(all.Odds, c.Odds...)
		all.Notes = append(all.Notes, c.Notes...)
	}
	return all
}

func pairTables(old, new *schema.Build) []pair {
	if old == nil {
		old = &schema.Build{Spec: &schema.Spec{}}
	}
	var pairs []pair
	for _, rows := range new.Tables {
		p := pair{name: rows.Table.Name, new: rows}
		if table := old.Spec.Table(p.name); table != nil {
			p.old = old.Rows(table)
		}
		pairs = append(pairs, p)
	}
	for _, rows := range old.Tables {
		if new.Spec.Table(rows.Table.Name) == nil {
			pairs = append(pairs, pair{name: rows.Table.Name, old: rows})
		}
	}
	if old.Claims != nil || new.Claims != nil {
		pairs = append(pairs, pair{ClaimsName, old.Claims, new.Claims})
	}
	return pairs
}

func (p pair) compare(old, new *schema.Build) (c Changes) {
	for i, rows := range []*schema.Rows{p.old, p.new} {
		if rows != nil && rows.Incomplete {
			c.Notes = append(c.Notes, fmt.Sprintf("Table %s is not compared: its %s sheet cannot be read in full.", p.name, sideNames[i]))
			return c
		}
	}
	table := compareTable(p)
	if table.Change != Changed || len(table.Columns)+len(table.Rows) > 0 {
		c.Tables = []*Table{table}
	}
	c.Odds, c.Notes = compareOdds(table, old, new)
	c.Notes = append(table.notes, c.Notes...)
	return c
}

var sideNames = [2]string{"old", "new"}

// Empty reports whether nothing differs.
func (c *Changes) Empty() bool { return len(c.Tables)+len(c.Odds) == 0 }
