package projectfile

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/rule"
)

// warn records a setting that is valid, but does not do what it seems to. A baseline knows it by its owner and its Value.
func (l *loader) warn(o *owner, p problem.Problem) {
	p.Code, p.Severity, p.Place, p.Subject = diag.Project, diag.Warning, l.spec.Place(p.Place.Line), o.name
	if o.table != nil {
		p.Table = o.name
	}
	d := p.Diagnostic()
	isSame := func(other diag.Diagnostic) bool { return other.Place == d.Place && other.MessageID == d.MessageID }
	if !slices.ContainsFunc(l.spec.Warnings, isSame) {
		l.spec.Warnings = append(l.spec.Warnings, d)
	}
}

func (l *loader) listWarnings(o *owner) {
	for _, assert := range o.table.Asserts {
		for _, warning := range rule.Warnings(assert.Rule) {
			l.warn(o, problem.Problem{
				Place: diag.Place{Line: assert.Line}, Value: assert.That,
				Message: message.Worded(warning.Message, warning.ID), Hint: message.Verbatim(warning.Hint),
			})
		}
	}
	if pity := o.node.Get("pity"); pity.Has("group") {
		l.warn(o, problem.Problem{
			Place: diag.Place{Line: pity.LineOf("group")}, Value: "pity.group",
			Message: message.New("`group` has no effect on a pity: each row is a banner, with a count of misses of its own."),
			Hint:    message.New("Take it out. For banners that share their pity, have the game keep one count for them."),
		})
	}
}
