// Package check proves a build's tables sound. Each check is a value, in a file of its own.
//
// It is a stage of the compiler and may change in any release.
package check

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/parallel"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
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
}

// Run checks a build, given what went wrong in reading it, and returns those
// faults with its own, unsorted. An error that is excused does not hide the
// ones that may follow from it, since nobody is about to fix it.
func Run(build *schema.Build, faults []diag.Diagnostic, excused func(*diag.Diagnostic) bool) []diag.Diagnostic {
	shared := &run{excused: excused, tables: map[*schema.Table]*findings{}}
	tables := slices.Clone(build.Tables)
	if build.Claims != nil {
		tables = append(tables, build.Claims)
	}
	unread, toMend := map[string]bool{}, map[string]bool{}
	for i, fault := range faults {
		if fault.Severity == diag.Error {
			unread[fault.Table] = true
			toMend[fault.Table] = toMend[fault.Table] || !excused(&faults[i])
		}
	}
	for _, rows := range tables {
		shared.tables[rows.Table] = &findings{failed: unread[rows.Table.Name], toMend: toMend[rows.Table.Name]}
	}
	for phase := range Whole + 1 {
		var passes []*Pass
		for _, rows := range tables {
			for _, c := range All() {
				if c.Phase == phase && c.Claims == (rows == build.Claims) {
					passes = append(passes, &Pass{Build: build, Rows: rows, Table: rows.Table, check: c, run: shared})
				}
			}
		}
		for _, pass := range parallel.Map(passes, func(p *Pass) *Pass { p.check.Run(p); return p }) {
			faults = append(faults, pass.found...)
			shared.tables[pass.Table].absorb(pass)
			shared.anyFaulty = shared.anyFaulty || pass.faulty != nil
		}
	}
	return faults
}

// run is what the passes share. Only the step between two phases changes it.
type run struct {
	excused func(*diag.Diagnostic) bool
	tables  map[*schema.Table]*findings
	// anyFaulty spares sound projects a look in tables for each cell.
	anyFaulty bool
	// memos holds what a check works out once for all tables.
	memos memos
}

// findings is what earlier phases found in one table.
type findings struct {
	failed bool
	// toMend says that something could not be read, and that no baseline excuses it.
	toMend bool
	faulty map[cell]bool
}

type cell struct{ row, column int }

func (f *findings) absorb(p *Pass) {
	f.failed = f.failed || p.failed
	if f.faulty == nil && p.faulty != nil {
		f.faulty = map[cell]bool{}
	}
	for _, c := range p.faulty {
		f.faulty[c] = true
	}
}
