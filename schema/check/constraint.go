package check

import (
	"slices"
	"strings"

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
				p.Report(row, column, diag.Diagnostic{Code: diag.Constraint, Message: violation.Message, Hint: violation.Hint})
			}
		}
	}
}

// firstViolation stops at one, since a single edit mends a value however many keywords it breaks.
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
	d := diag.Diagnostic{
		Code: diag.Constraint, Message: violation.Message, Hint: violation.Hint,
		Value: part.Type.Text(part.Value), Place: p.Rows.PartPlace(part.Row, column, part.Value),
	}
	// An entry of a list may have a numbered column of its own.
	if own := p.Rows.PartPlace(part.Row, column, violation.Part); own != p.Rows.Place(part.Row, column) {
		d.Place = own
	}
	if part.Column != column {
		d.Message = "In " + column.Name + ", " + strings.ToLower(d.Message[:1]) + d.Message[1:]
	}
	p.Report(part.Row, column, d)
}
