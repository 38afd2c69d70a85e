package check

import (
	"cmp"
	"slices"
	"sync"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// Pass is one check's look at one table.
type Pass struct {
	Build *schema.Build
	Rows  *schema.Rows
	Table *schema.Table

	check  *Check
	run    *run
	found  []diag.Diagnostic
	faulty []cell
	failed bool
}

func (p *Pass) runCheck() *Pass {
	p.check.Run(p)
	return p
}

// Sound reports whether a cell was read, and no earlier phase found an error in it.
func (p *Pass) Sound(rows *schema.Rows, row int, c *schema.Column) bool {
	if vector := rows.Column(c); !vector.Plain() && vector.At(row).IsBad() {
		return false
	}
	return len(p.run.faulty) == 0 || !p.run.faulty[cell{rows.Table, row, c.Index}]
}

// allSound is Sound for some cells of one of the pass's rows.
func (p *Pass) allSound(row int, columns ...*schema.Column) bool {
	return !slices.ContainsFunc(columns, func(c *schema.Column) bool { return !p.Sound(p.Rows, row, c) })
}

// Clean reports whether a table is complete, and no earlier phase found an error in it.
func (p *Pass) Clean(rows *schema.Rows) bool {
	return !rows.Incomplete && !p.run.failed[rows.Table.Name]
}

// soundness is Sound for a model of the pass's table. Nil, where that is clean, lets the model take short cuts.
func (p *Pass) soundness() odds.Sound {
	if p.Clean(p.Rows) {
		return nil
	}
	return p.Sound
}

// Severity returns the severity that the project gives a code in this table.
func (p *Pass) Severity(code diag.Code) diag.Severity { return p.severity(code, diag.Error) }

func (p *Pass) severity(code diag.Code, usual diag.Severity) diag.Severity {
	return cmp.Or(p.Table.Severity[code], p.Build.Spec.Severity[code], usual, diag.Error)
}

// Report adds a diagnostic about a cell, or about a row if c is nil. It fills in
// what is left empty, applies the severity settings, and hides the cell from later phases.
func (p *Pass) Report(row int, c *schema.Column, d diag.Diagnostic) {
	d.Essential = d.Essential || !d.Code.Lowerable()
	d.Severity = p.severity(d.Code, d.Severity)
	if d.Essential {
		d.Severity = diag.Error
	} else if d.Severity == diag.Off {
		return
	}
	d.Table = cmp.Or(d.Table, p.Table.Name)
	if d.Subject == "" {
		d.Subject = p.Rows.Subject(row)
	}
	if c != nil {
		d.Column = cmp.Or(d.Column, c.Name)
		if d.Value == "" {
			d.Value = c.Type.Text(p.Rows.At(row, c))
		}
		if d.File == "" {
			d.Place = p.Rows.Place(row, c)
		}
	} else if d.File == "" {
		d.Place = p.Rows.RowPlace(row)
	}
	// Doubling copies a flood of them less often than append does.
	if len(p.found) == cap(p.found) {
		p.found = slices.Grow(p.found, len(p.found))
	}
	p.found = append(p.found, d)

	if d.Severity == diag.Error && (d.Essential || !p.run.excused(&d)) {
		p.failed = true
	}
	if d.Severity == diag.Error && c != nil && !p.run.excused(&d) {
		p.faulty = append(p.faulty, cell{p.Table, row, c.Index})
	}
}

// ReportPart is Report for a part of a value, which may have a cell of its own.
func (p *Pass) ReportPart(c *schema.Column, part schema.Part, d diag.Diagnostic) {
	if d.File == "" {
		d.Place = p.Rows.PartPlace(part.Row, c, part.Value)
	}
	d.Value = cmp.Or(d.Value, part.Type.Text(part.Value))
	p.Report(part.Row, c, d)
}

// report is Report for a problem that is not yet worded.
func (p *Pass) report(row int, c *schema.Column, found problem.Problem) {
	p.Report(row, c, found.Diagnostic())
}

// reportPart is ReportPart for a problem that is not yet worded.
func (p *Pass) reportPart(c *schema.Column, part schema.Part, found problem.Problem) {
	p.ReportPart(c, part, found.Diagnostic())
}

// reportTable reports a table that has no rows, at its header.
func (p *Pass) reportTable(found problem.Problem) {
	found.Subject = p.Table.Name
	found.Place = p.setting(p.Table.Line)
	if grids := p.Rows.Grids(); len(grids) > 0 {
		found.Place = grids[0].HeaderPlace()
		found.Place.Line = 0
	}
	p.report(0, nil, found)
}

// text returns a value as the table's sheets would write it.
func (p *Pass) text(t *schema.Type, v schema.Value) string { return t.TextIn(v, p.Table.Reading.Zone) }

// setting returns the place of a line of the project file.
func (p *Pass) setting(line int) diag.Place { return p.Build.Spec.Place(line) }

// related returns a cell of the pass's table as a related place.
func (p *Pass) related(row int, c *schema.Column, template message.Template, args ...any) problem.Related {
	return problem.Related{Message: message.New(template, args...), Place: p.Rows.Place(row, c)}
}

// memo computes a value once in a run, for all the passes that give the same key.
func memo[K comparable, V any](p *Pass, key K, compute func() V) V {
	stored, _ := p.run.memos.LoadOrStore(key, sync.OnceValue(compute))
	get, _ := stored.(func() V)
	return get()
}

// maxRelated is how many cells of a group one problem points at.
const maxRelated = 1000

// groupPass checks a meaning, whose rows are parted into groups.
type groupPass struct {
	*Pass
	grouping *odds.Grouping
}

// groupName is what a message calls a row's group. It is empty where the table is one group.
func (p *groupPass) groupName(row int) message.Text {
	if len(p.grouping.By) == 0 {
		return message.Text{}
	}
	return message.New("{name:quoted}", p.Rows.LocalName(row, p.grouping.By))
}

// reportGroup reports a cell as a fault of its group, so that a baseline knows it by the group's name.
func (p *groupPass) reportGroup(row int, c *schema.Column, found problem.Problem) {
	found.Subject = cmp.Or(p.grouping.Name(row), p.Table.Name)
	p.report(row, c, found)
}
