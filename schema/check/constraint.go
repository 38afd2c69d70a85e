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
		if !column.Type.IsScalar() {
			p.Rows.Walk(column, constrained, func(part schema.Part) { testPart(p, column, part) })
			continue
		}
		vector := p.Rows.Column(column)
		if !slices.ContainsFunc(column.Constraints, func(c schema.Constraint) bool { return !c.Clears(vector) }) {
			continue
		}
		for row := range vector.Len() {
			value := vector.At(row)
			if violation := firstViolation(column, value); violation != nil {
				p.report(row, column, problemOf(violation))
			}
		}
	}
}

// firstViolation stops at one, since a single edit fixes a value however many keywords it breaks.
func firstViolation(c *schema.Column, value schema.Value) *schema.Violation {
	if !value.IsSet() {
		return nil
	}
	for _, constraint := range c.Constraints {
		if violation := constraint.Test(value); violation != nil {
			return violation
		}
	}
	return nil
}

func testPart(p *Pass, column *schema.Column, part schema.Part) {
	violation := firstViolation(part.Column, part.Value)
	if violation == nil {
		return
	}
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
