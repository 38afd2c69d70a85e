// Package problem holds the one shape that carries what is wrong with a project, until it becomes a diagnostic.
package problem

import (
	"cmp"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// Problem is a [diag.Diagnostic] that is not yet worded. Each stage that it passes adds what it knows.
type Problem struct {
	Code diag.Code
	// Severity is that of an error if it is empty.
	Severity      diag.Severity
	Message, Hint message.Text

	Place         diag.Place
	Table, Column string
	Related       []Related
	// Part names the piece of a cell that is at fault, for the stage that knows the cell to put into the message.
	Part message.Text

	// Subject and Value are stored in baselines, so they are never made from a message.
	Subject, Value string
	Rule           string
	Essential      bool
}

// Related is another place that takes part in a problem.
type Related struct {
	Message message.Text
	Place   diag.Place
}

// Diagnostic words the problem.
func (p Problem) Diagnostic() diag.Diagnostic {
	d := diag.Diagnostic{
		Code: p.Code, Severity: cmp.Or(p.Severity, diag.Error),
		Message: p.Message.String(), Hint: p.Hint.String(), MessageID: p.Message.ID(),
		Place: p.Place, Table: p.Table, Column: p.Column,
		Subject: p.Subject, Value: p.Value, Rule: p.Rule, Essential: p.Essential,
	}
	for _, r := range p.Related {
		d.Related = append(d.Related, diag.Related{Message: r.Message.String(), Place: r.Place, MessageID: r.Message.ID()})
	}
	return d
}

// Err returns the problem as an error, which is a *diag.Diagnostic.
func (p Problem) Err() error { return new(p.Diagnostic()) }
