package projectfile

import (
	"slices"

	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// checkApplicable refuses a table's settings that could never have an effect.
func (l *loader) checkApplicable(o *owner) {
	if o.table.Constants {
		l.checkConstants(o)
	}
	for _, setting := range []string{"encoding", "delimiter"} {
		if o.node.Get(setting) != nil && l.onlyWorkbooks(o.table) {
			l.fail(o.node.LineOf(setting), "{setting} has no effect on a workbook.", code(setting)).hint("Take it out.")
		}
	}
	l.checkTextSeverities(o)
	l.checkSeverities(o, "used", diag.UnusedRow)
	l.checkSeverities(o, "acyclic", diag.RefCycle)
	l.checkSeverities(o, "exchange", diag.ExchangePart, diag.ExchangeLoop, diag.ExchangeStuck)
	for _, name := range schema.MeaningNames() {
		l.checkSeverities(o, name, meanings[name].codes...)
	}
}

func (l *loader) checkConstants(o *owner) {
	refuse := func(n *node, settings ...string) {
		for _, setting := range settings {
			if given := n.Get(setting); given != nil && !given.IsFalse() {
				l.fail(n.LineOf(setting), "{setting} has no effect on a table of constants or of one record.", code(setting)).
					hint("Take it out.")
			}
		}
	}
	refuse(o.node, schema.MeaningNames()...)
	refuse(o.node, "key", "index", "unique", "used", "permanent", "tags")
	for _, m := range o.members {
		refuse(m.node, "unique")
		if !m.Down {
			refuse(m.node, "fill")
		}
	}
}

func (l *loader) onlyWorkbooks(table *schema.Table) bool {
	sources := slices.Clone(table.Sources)
	for _, edition := range l.spec.Editions {
		for _, patch := range edition.Patches {
			if patch.Table == table {
				sources = append(sources, patch.Sources...)
			}
		}
	}
	isText := func(s schema.Source) bool { return !workbook().MatchString(s.Path) }
	return len(sources) > 0 && !slices.ContainsFunc(sources, isText)
}
