// Package diag describes a problem found in a project, and where it is.
package diag

import (
	"cmp"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/message"
)

// Severity says whether a diagnostic fails a check.
type Severity string

// The severities. Off is only ever a setting: such diagnostics are dropped.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Off     Severity = "off"
)

// Diagnostic is one problem. Its text quotes users' cells as they are, so a
// printer must escape it for its own medium.
type Diagnostic struct {
	Code     Code
	Severity Severity
	// Message says what was found and what was expected.
	Message string
	// Hint says what to do about it.
	Hint string
	// MessageID is equal for messages that say the same. Compare it, not their words.
	MessageID string

	Place
	Table  string
	Column string
	// Edition is set when the problem arises only in that edition.
	Edition string
	Related []Related

	// Subject names what is at fault without a row number: the group, else the
	// key, else the row's content.
	Subject string
	// Value is the offending value: a cell's text, a sum, a rule.
	Value string
	// Rule is the text of the assert that is broken, or empty.
	Rule string
	// Essential marks a fault that generated code cannot live with, so neither
	// a severity setting nor a baseline lets the tables be built.
	Essential bool
}

// Related is another place that takes part in a problem.
type Related struct {
	Message string
	Place
	// MessageID is as in Diagnostic.
	MessageID string
}

// Error gives the place, the message and the hint. It is what fmt prints.
func (d Diagnostic) Error() string {
	place := ""
	if d.File != "" {
		place = d.String()
	}
	return message.String("{?{place}: }{problem}{? {hint}}", place, d.Message, d.Hint)
}

// Sort orders diagnostics by place, the same way on every run.
func Sort(list []Diagnostic) {
	slices.SortStableFunc(list, func(a, b Diagnostic) int {
		if order := a.Compare(b.Place); order != 0 {
			return order
		}
		return cmp.Or(
			cmp.Compare(a.Edition, b.Edition),
			cmp.Compare(a.Table, b.Table),
			cmp.Compare(a.Code, b.Code),
			cmp.Compare(a.Column, b.Column),
			cmp.Compare(a.MessageID, b.MessageID),
		)
	})
}

// Count returns how many of the diagnostics have the given severity.
func Count(list []Diagnostic, severity Severity) int {
	n := 0
	for i := range list {
		if list[i].Severity == severity {
			n++
		}
	}
	return n
}
