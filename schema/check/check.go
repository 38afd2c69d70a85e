// Package check proves a build's tables sound. Each check is a value, in a file of its own.
//
// It is a stage of the compiler. Programs call schema/project.
package check

import (
	"slices"
	"sync"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/parallel"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// Phase orders the checks, so that one can skip what an earlier one found at fault.
type Phase int

// The phases, in order.
const (
	// Cells checks each value, and the keys.
	Cells Phase = iota
	// Rules checks rows and groups: asserts, row schemas and meanings.
	Rules
	// Whole checks what needs sound tables, such as their odds.
	Whole
)

// Check is one test of a table.
type Check struct {
	Codes []diag.Code
	Phase Phase
	// Run is called for each table, in parallel.
	Run func(*Pass)
	// Claims has Run called for the sheet of claims instead, if there is one.
	Claims bool

	// meaning has Run called only for the tables that declare it.
	meaning string
	// A meaning that has odds gives their kind, and what a message calls the figure that a claim is about.
	odds       odds.Meaning
	nameFigure func(isChance bool, outcome, group message.Text) message.Text
}

func (c *Check) appliesTo(build *schema.Build, rows *schema.Rows) bool {
	if c.meaning != "" {
		return slices.ContainsFunc(rows.Table.Meanings(), func(m schema.Meaning) bool { return m.Name == c.meaning })
	}
	return c.Claims == (rows == build.Claims)
}

// Run checks a build, given what went wrong in reading it, and returns those
// faults with its own, unsorted. An error that is excused does not hide the
// ones that may follow from it, since nobody is about to fix it.
func Run(build *schema.Build, faults []diag.Diagnostic, excused func(*diag.Diagnostic) bool) []diag.Diagnostic {
	shared := &run{excused: excused, failed: map[string]bool{}, unread: map[string]bool{}, faulty: map[cell]bool{}}
	tables := slices.Clone(build.Tables)
	if build.Claims != nil {
		tables = append(tables, build.Claims)
	}
	for i, fault := range faults {
		if fault.Severity == diag.Error {
			shared.failed[fault.Table] = true
			shared.unread[fault.Table] = shared.unread[fault.Table] || !excused(&faults[i])
		}
	}
	for phase := range Whole + 1 {
		var passes []*Pass
		for _, rows := range tables {
			for _, c := range All() {
				if c.Phase == phase && c.appliesTo(build, rows) {
					passes = append(passes, &Pass{Build: build, Rows: rows, Table: rows.Table, check: c, run: shared})
				}
			}
		}
		for _, pass := range parallel.Map(passes, (*Pass).runCheck) {
			faults = append(faults, pass.found...)
			shared.failed[pass.Table.Name] = shared.failed[pass.Table.Name] || pass.failed
			for _, c := range pass.faulty {
				shared.faulty[c] = true
			}
		}
	}
	return faults
}

// run is what the passes share. Apart from memos, only the step between two phases changes it.
type run struct {
	excused func(*diag.Diagnostic) bool
	// failed holds the tables with an error so far, and unread those with an error in reading that no baseline excuses.
	failed, unread map[string]bool
	faulty         map[cell]bool
	// memos holds what a check works out once for all tables.
	memos sync.Map
}

type cell struct {
	table       *schema.Table
	row, column int
}
