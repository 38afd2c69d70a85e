package check

import (
	"errors"
	"fmt"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/rule"
)

var (
	asserts = &Check{Codes: []diag.Code{diag.Assert}, Phase: Rules, Run: checkAsserts}
	// oddsAsserts has the asserts that ask for odds, which wait until the pools are checked.
	oddsAsserts = &Check{Phase: Whole, Run: checkAsserts}
)

func checkAsserts(p *Pass) {
	if p.Severity(diag.Assert) == diag.Off {
		return
	}
	for _, assert := range p.Table.Asserts {
		if rule.UsesOdds(assert.Rule) != (p.check.Phase == Whole) {
			continue
		}
		test, explain := assert.Rule.Bind(p.Build, p.Sound), assert.Rule.Explain(p.Build, p.Sound)
		facts := rule.Facts(assert.Rule, p.Build)
		at := p.Build.Spec.Place(assert.Line).String()
		for row := range p.Rows.Len() {
			holds, err := test(row)
			if errors.Is(err, rule.ErrTooMuchWork) {
				p.report(row, nil, problem.Problem{
					Code: diag.Limit, Value: assert.That,
					Message: message.New("The rule `{rule}` was given up at this row: {cause}.", assert.That, err),
					Hint:    message.New("Narrow its search with an equality, such as .group == group, at {place}.", at),
				})
				break
			}
			if _, isLimit := errors.AsType[rule.LimitError](err); isLimit {
				p.report(row, nil, problem.Problem{
					Code: diag.Limit, Value: assert.That,
					Message: message.New("The rule `{rule}` was given up at this row: {cause}.", assert.That, err),
					Hint:    message.New("Use rounder chances, fewer rolls or less nesting there, or change the rule at {place}.", at),
				})
				break
			}
			if !holds {
				reportRow(p, row, assert.Rule.Columns(), facts(row), brokenAssert(assert, at, err, explain(row)))
			}
		}
	}
}

// reportRow reports a rule over some of a row's columns. A table of constants
// has no one row to point at, so there it is the cells of those constants. In a matrix, a rule over one label is at that label.
func reportRow(p *Pass, row int, columns []*schema.Column, facts uint64, found problem.Problem) {
	// With the values in it, a baseline does not excuse a row that breaks the rule anew.
	if len(columns) > 0 {
		found.Value += ": " + p.Rows.Name(row, columns)
	}
	if facts != 0 {
		found.Value += fmt.Sprintf(" #%016x", facts)
	}
	if p.Table.Constants && len(columns) > 0 || p.Table.Matrix && len(columns) == 1 {
		found.Place = p.Rows.Place(row, columns[0])
		for _, column := range columns[1:] {
			related := problem.Related{Message: message.Verbatim(column.Name), Place: p.Rows.Place(row, column)}
			found.Related = append(found.Related, related)
		}
	}
	p.report(row, nil, found)
}

func brokenAssert(assert schema.Assert, at string, err error, findings []string) problem.Problem {
	own := message.Verbatim(assert.Message)
	// A designer's own message gets a full stop if it lacks one.
	if !own.IsZero() && strings.TrimRight(assert.Message, ".!?。！？") == assert.Message {
		own = message.New("{sentence}.", assert.Message)
	}
	var text, hint message.Text
	switch {
	case err != nil:
		text = message.New("The rule `{rule}` cannot be tested on this row, because {cause}.", assert.That, err)
		hint = message.New("Change the row, or let the rule at {place} allow for that.", at)
	case own.IsZero():
		text = message.New("The row breaks the rule `{rule}`.", assert.That)
		hint = message.New("Change the row, or the rule at {place}.", at)
	default:
		hint = message.New("Change the row, or the rule at {place}: `{rule}`.", at, assert.That)
	}
	if len(findings) > 0 {
		text = message.Join(text, message.New("Here {findings:and}.", findings))
	}
	return problem.Problem{Code: diag.Assert, Value: assert.That, Rule: assert.That, Message: message.Join(own, text), Hint: hint}
}
