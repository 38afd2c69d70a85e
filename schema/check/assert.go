package check

import (
	"errors"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/rule"
)

var asserts = &Check{Codes: []diag.Code{diag.Assert}, Phase: Rules, Run: checkAsserts}

func checkAsserts(p *Pass) {
	if p.Severity(diag.Assert) == diag.Off {
		return
	}
	for _, assert := range p.Table.Asserts {
		test, explain := assert.Rule.Bind(p.Build, p.Sound), assert.Rule.Explain(p.Build, p.Sound)
		at := p.Build.Spec.Place(assert.Line).String()
		for row := range p.Rows.Len() {
			holds, err := test(row)
			if errors.Is(err, rule.ErrTooMuchWork) {
				p.Report(row, nil, diag.Diagnostic{
					Code: diag.Limit, Value: assert.That, Message: "The rule `" + assert.That + "` was given up at this row: " + err.Error() + ".",
					Hint: "Narrow its search with an equality, such as .group == group, at " + at + ".",
				})
				break
			}
			if !holds {
				reportRow(p, row, assert.Rule.Columns(), brokenAssert(assert, at, err, explain(row)))
			}
		}
	}
}

// reportRow reports a rule over some of a row's columns. A table of constants
// has no one row to point at, so there it is the cells of those constants.
func reportRow(p *Pass, row int, columns []*schema.Column, d diag.Diagnostic) {
	// With the values in it, a baseline does not excuse a row that breaks the rule anew.
	if len(columns) > 0 {
		d.Value += ": " + p.Rows.Name(row, columns)
	}
	if p.Table.Constants && len(columns) > 0 {
		d.Place = p.Rows.Place(row, columns[0])
		for _, column := range columns[1:] {
			d.Related = append(d.Related, diag.Related{Message: column.Name, Place: p.Rows.Place(row, column)})
		}
	}
	p.Report(row, nil, d)
}

func brokenAssert(assert schema.Assert, at string, err error, found []string) diag.Diagnostic {
	d := diag.Diagnostic{
		Code: diag.Assert, Value: assert.That, Message: "The row breaks the rule `" + assert.That + "`.",
		Hint: "Change the row, or the rule at " + at + ".",
	}
	if assert.Message != "" {
		d.Message, d.Hint = asSentence(assert.Message), "Change the row, or the rule at "+at+": `"+assert.That+"`."
	}
	if err != nil {
		d.Message = "The rule `" + assert.That + "` cannot be tested on this row, because " + err.Error() + "."
		d.Hint = "Change the row, or let the rule at " + at + " allow for that."
		if assert.Message != "" {
			d.Message = asSentence(assert.Message) + " " + d.Message
		}
	}
	if len(found) > 0 {
		d.Message += " Here " + words.And(found) + "."
	}
	return d
}

func asSentence(text string) string {
	if strings.TrimRight(text, ".!?。！？") == text {
		return text + "."
	}
	return text
}
