package schema

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// keepOneRecord reports the rows after the first in the sheets of a table that has just one, and leaves them out.
func keepOneRecord(binders []*binder) {
	var first diag.Place
	for _, b := range binders {
		g := b.grid
		kept := 0
		// Each of an edition's patches may change the record.
		if len(g.records) > 0 && (first.File == "" || b.isPatch) {
			first, kept = g.place(g.records[0], 0), 1
		}
		if len(g.records) > kept {
			second := g.place(g.records[kept], 0)
			b.report(problem.Problem{
				Code: diag.Read, Place: second,
				Message: message.New("This is a second record, but {table} has exactly one, at {first}.", g.Table.described(),
					first.From(second)),
				Hint: message.New("Delete one of them, or start it with {mark}. If the table has several, take out `layout: record` at {place}.",
					b.markName(), b.spec.Place(g.Table.Line)),
				Related: []problem.Related{{Message: message.New("the first"), Place: first}},
			})
		}
		g.records = g.records[:kept]
	}
}

// readOneRecord reads a table of one row. Others count on that row, even if no sheet has it.
func readOneRecord(rows *Rows, binders []*binder) []rowProblem {
	if slices.ContainsFunc(binders, func(b *binder) bool { return len(b.grid.records) > 0 }) {
		return readRecords(rows)
	}
	if !rows.Incomplete && len(binders) > 0 {
		b := binders[0]
		b.report(problem.Problem{
			Code: diag.Read, Place: b.grid.HeaderPlace(),
			Message: message.New("The sheet has names but no values, and {table} needs exactly one record.", rows.Table.described()),
			Hint:    message.New("Fill in a value for each name."),
		})
	}
	rows.Incomplete = true
	rows.origins = []origin{{}}
	for _, column := range rows.Table.Columns {
		rows.Column(column).append(badValue(""))
	}
	return nil
}
