// Package project loads a rulesheet project and checks it whole. Every command
// goes through it, and so can a team's own tests.
package project

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/baseline"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/po"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// Project is a project file, its tables, and all that is wrong with them.
type Project struct {
	Spec *schema.Spec
	// Build holds the tables of the edition that was asked for.
	Build *schema.Build

	// Diagnostics is sorted by place. It leaves out those in Excused.
	Diagnostics []diag.Diagnostic
	// Excused holds the diagnostics that the baseline lists.
	Excused []diag.Diagnostic
	// Stale holds the baseline's entries that no longer occur.
	Stale []baseline.Entry

	// Files lists each file that was read or looked for, and Folders each one
	// that was listed for a glob, as absolute paths.
	Files, Folders []string

	data       *schema.Data
	catalogues []*po.File
	// builds holds those that were checked.
	builds []*schema.Build
}

// Error is a project file that cannot be used.
type Error struct {
	Diagnostics []diag.Diagnostic
	// Files lists the files that were read, as absolute paths.
	Files []string
}

// Error lists the mistakes, one to a line.
func (e *Error) Error() string {
	return strings.Join(lists.Map(e.Diagnostics, diag.Diagnostic.Error), "\n")
}

// Errors returns how many of the diagnostics are errors.
func (p *Project) Errors() int { return diag.Count(p.Diagnostics, diag.Error) }

func isError(d diag.Diagnostic) bool { return d.Severity == diag.Error }

// Blockers returns what keeps the tables from being built: the errors, and the
// excused ones that generated code could not live with.
func (p *Project) Blockers() []diag.Diagnostic {
	blockers := lists.Filter(p.Diagnostics, isError)
	for _, d := range p.Excused {
		if isError(d) && d.Essential {
			why := message.New("The baseline excuses this in a check, but tables cannot be built with it.")
			d.Hint = message.Join(message.Verbatim(d.Hint), why).String()
			blockers = append(blockers, d)
		}
	}
	diag.Sort(blockers)
	return blockers
}

// Grid returns the sheet that a place is in, or nil. Where several tables read the sheet, it prefers the named one.
func (p *Project) Grid(place diag.Place, table string) *schema.Grid {
	var found *schema.Grid
	for _, build := range p.builds {
		for _, rows := range append(slices.Clip(build.Tables), build.Claims) {
			if rows == nil {
				continue
			}
			for _, grid := range rows.Grids() {
				if grid.File != place.File || grid.Sheet.Name != place.Sheet {
					continue
				}
				if rows.Table.Name == table {
					return grid
				}
				found = grid
			}
		}
	}
	return found
}

// Edition returns an edition's tables, or for "" the plain build's; nil if there
// is no such edition. They have been checked only if the options asked for that.
func (p *Project) Edition(name string) *schema.Build {
	edition := p.Spec.Edition(name)
	if edition == nil && name != "" {
		return nil
	}
	for _, build := range p.builds {
		if build.Edition == edition {
			return build
		}
	}
	build, _ := p.build(edition)
	return build
}
