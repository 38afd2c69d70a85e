package check

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

var constraints = &Check{Codes: []diag.Code{diag.Constraint}, Phase: Cells, Run: checkConstraints}

func checkConstraints(p *Pass) {
	if p.Severity(diag.Constraint) == diag.Off {
		return
	}
	constrained := func(c *schema.Column, t *schema.Type) bool { return t == c.Type && len(c.Constraints) > 0 }
	for _, column := range p.Table.Columns {
		mayFail := func(c schema.Constraint) bool { return !c.Clears(p.Rows.Column(column)) }
		if !column.Type.IsScalar() || slices.ContainsFunc(column.Constraints, mayFail) {
			p.Rows.Walk(column, constrained, func(part schema.Part) { testPart(p, column, part) })
		}
	}
}

// testPart stops at one violation, since a single edit fixes a value however many keywords it breaks.
func testPart(p *Pass, column *schema.Column, part schema.Part) {
	if !part.Value.IsSet() {
		return
	}
	for _, constraint := range part.Column.Constraints {
		if violation := constraint.Test(part.Value); violation != nil {
			reportViolation(p, column, part, violation)
			return
		}
	}
}

func reportViolation(p *Pass, column *schema.Column, part schema.Part, violation *schema.Violation) {
	found := problemOf(violation)
	found.Value = part.Type.Text(part.Value)
	// An entry of a list may have a numbered column of its own.
	found.Place = p.Rows.PartPlace(part.Row, column, violation.Part)
	if found.Place == p.Rows.Place(part.Row, column) {
		found.Place = p.Rows.PartPlace(part.Row, column, part.Value)
	}
	if part.Column != column {
		found.Message = message.New("In {column}: {violation}", column.Name, found.Message)
	}
	p.report(part.Row, column, found)
}

func problemOf(v *schema.Violation) problem.Problem {
	return problem.Problem{Code: diag.Constraint, Message: message.Verbatim(v.Message), Hint: message.Verbatim(v.Hint)}
}

var rowSchemas = &Check{Codes: []diag.Code{diag.Constraint}, Phase: Rules, Run: checkRowSchema}

func checkRowSchema(p *Pass) {
	rule := p.Table.RowSchema
	if rule == nil || p.Severity(diag.Constraint) == diag.Off {
		return
	}
	for row := range p.Rows.Len() {
		if !p.allSound(row, rule.Columns()...) {
			continue
		}
		for _, violation := range rule.Test(p.Rows, row) {
			found := problemOf(&violation)
			if violation.Column == nil {
				found.Value = violation.Demand
				reportRow(p, row, rule.Columns(), 0, found)
				continue
			}
			found.Place = p.Rows.PartPlace(row, violation.Column, violation.Part)
			p.report(row, violation.Column, found)
		}
	}
}
