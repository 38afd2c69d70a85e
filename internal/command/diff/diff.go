// Package diff compares two versions of a project's tables: their rows, by key, and their odds.
package diff

import (
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/parallel"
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
	Notes []message.Text
}

// Compare finds what changed. The builds may have errors, and need not share a
// project file; old is nil where the project did not exist.
func Compare(old, new *schema.Build) *Changes {
	return compare(old, new, pairTables(old, new))
}

// pair is one table on both sides. A side that lacks it is nil.
type pair struct {
	name     string
	old, new *schema.Rows
}

func compare(old, new *schema.Build, pairs []pair) *Changes {
	all := &Changes{}
	for _, c := range parallel.Map(pairs, func(p pair) Changes { return p.compare(old, new) }) {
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
	switch {
	case p.old != nil && p.old.Incomplete:
		c.note("Table {table} is not compared: its old sheet cannot be read in full.", p.name)
		return c
	case p.new != nil && p.new.Incomplete:
		c.note("Table {table} is not compared: its new sheet cannot be read in full.", p.name)
		return c
	}
	table := compareTable(p)
	if table.Change != Changed || len(table.Columns)+len(table.Rows) > 0 {
		c.Tables = []*Table{table}
	}
	c.Notes = table.notes
	c.compareOdds(table, old, new)
	return c
}

func (c *Changes) note(template message.Template, args ...any) {
	c.Notes = append(c.Notes, message.New(template, args...))
}
