// Package diff compares two versions of a project's tables: their rows, by key, and their odds.
package diff

import (
	"github.com/rulesheet/rulesheet/internal/base/lists"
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
	// Renamed is said of a table or a column, beside any other change to it.
	Renamed Change = "renamed"
)

// ClaimsName stands for the sheet of published odds, which has no name.
const ClaimsName = "(claims)"

// Changes is all that differs between two builds.
type Changes struct {
	// Edition is set if these are an edition's changes, beyond the plain build's.
	Edition string
	// Enums holds those whose members differ. An edition has none.
	Enums []Enum
	// Breaks is set on the first changes of a result, if they were asked for. It is then not nil.
	Breaks []Break
	// Tables holds those that differ, in the new project file's order, then the removed ones.
	Tables []*Table
	// Odds holds every line that moved, in the same order. A table's mean worths come after its other lines.
	Odds []Move
	// Notes says what could not be compared.
	Notes []message.Text
}

// Compare finds what changed. The builds may have errors, and need not share a
// project file; old is nil where the project did not exist.
func Compare(old, new *schema.Build) *Changes {
	return compare(old, new, pairTables(old, new))
}

func compare(old, new *schema.Build, tables []*Table) *Changes {
	all := &Changes{}
	for _, c := range parallel.Map(tables, func(t *Table) Changes { return t.compare(old, new) }) {
		all.Tables = append(all.Tables, c.Tables...)
		all.Odds = append(all.Odds, c.Odds...)
		all.Notes = append(all.Notes, c.Notes...)
	}
	return all
}

// pairTables returns the tables of both builds, not yet compared.
func pairTables(old, new *schema.Build) (tables []*Table) {
	if old == nil {
		old = &schema.Build{Spec: &schema.Spec{}}
	}
	earlier, gone := follow(old.Spec.Tables, new.Spec.Tables, tableHistory)
	for _, rows := range new.Tables {
		t := &Table{Name: rows.Table.Name, New: rows}
		if table := earlier[new.Spec.Tables[rows.Table.Index]]; table != nil {
			t.Old = old.Rows(table)
			if table.Name != t.Name {
				t.Was = table.Name
			}
		}
		tables = append(tables, t)
	}
	for _, table := range gone {
		tables = append(tables, &Table{Name: table.Name, Old: old.Rows(table)})
	}
	if old.Claims != nil || new.Claims != nil {
		tables = append(tables, &Table{Name: ClaimsName, Old: old.Claims, New: new.Claims})
	}
	return tables
}

func (t *Table) compare(old, new *schema.Build) (c Changes) {
	switch {
	case t.Old != nil && t.Old.Incomplete:
		c.note("Table {table} is not compared: its old sheet cannot be read in full.", t.Name)
		return c
	case t.New != nil && t.New.Incomplete:
		c.note("Table {table} is not compared: its new sheet cannot be read in full.", t.Name)
		return c
	case t.Old == nil:
		t.Change = Added
		t.listRows(nil, lists.UpTo(t.New.Len()), nil)
	case t.New == nil:
		t.Change = Removed
		t.listRows(lists.UpTo(t.Old.Len()), nil, nil)
	default:
		t.Change = Changed
		c.pairColumns(t)
		t.matchRows()
	}
	if t.Change != Changed || t.Was != "" || len(t.Columns)+len(t.Rows) > 0 {
		c.Tables = []*Table{t}
	}
	c.compareOdds(t, old, new)
	c.compareWorths(t, old, new)
	return c
}

func (c *Changes) note(template message.Template, args ...any) {
	c.Notes = append(c.Notes, message.New(template, args...))
}
