package check

import (
	"slices"

	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

var rowSchemas = &Check{Codes: []diag.Code{diag.Constraint}, Phase: Rules, Run: checkRowSchema}

func checkRowSchema(p *Pass) {
	rule := p.Table.RowSchema
	if rule == nil || p.Severity(diag.Constraint) == diag.Off {
		return
	}
	for row := range p.Rows.Len() {
		if slices.ContainsFunc(rule.Columns(), func(c *schema.Column) bool { return !p.Sound(p.Rows, row, c) }) {
			continue
		}
		for _, violation := range rule.Test(p.Rows, row) {
			found := problemOf(&violation)
			if violation.Column == nil {
				found.Value = violation.Demand
				reportRow(p, row, rule.Columns(), found)
				continue
			}
			found.Place = p.Rows.PartPlace(row, violation.Column, violation.Part)
			p.report(row, violation.Column, found)
		}
	}
}
