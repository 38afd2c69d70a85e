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
	for _, column := range p.Table.Columns {
		eachViolation(p.Rows, column, func(part schema.Part, v *schema.Violation) { reportViolation(p, column, part, v) })
	}
}

func hasConstraints(c *schema.Column, t *schema.Type) bool {
	return t == c.Type && len(c.Constraints) > 0
}

// eachViolation finds the values of a column, and the fields in them, that break a constraint.
func eachViolation(rows *schema.Rows, column *schema.Column, found func(schema.Part, *schema.Violation)) {
	mayFail := func(c schema.Constraint) bool { return !c.Clears(rows.Column(column)) }
	if column.Type.IsScalar() && !slices.ContainsFunc(column.Constraints, mayFail) {
		return
	}
	rows.Walk(column, hasConstraints, func(part schema.Part) {
		if violation := firstViolation(part.Column.Constraints, part.Value); violation != nil {
			found(part, violation)
		}
	})
}

// firstViolation stops at one, since a single edit fixes a value however many keywords it breaks.
func firstViolation(constraints []schema.Constraint, value schema.Value) *schema.Violation {
	if !value.IsSet() {
		return nil
	}
	for _, constraint := range constraints {
		if violation := constraint.Test(value); violation != nil {
			return violation
		}
	}
	return nil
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
