package projectfile

import (
	"slices"
	"strings"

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
			l.fail(o.node.LineOf(setting), "%s has no effect on a workbook.", code(setting)).hint("Take it out.")
		}
	}
	for _, entry := range o.node.Get("severity").Pairs() {
		needs := map[diag.Code]string{diag.UnusedRow: "used"}[diag.Code(entry.Key)]
		if family, _, _ := strings.Cut(entry.Key, "-"); slices.Contains(meaningNames, family) {
			needs = family
		}
		// A setting that was refused as it was read is not refused again.
		if _, accepted := o.table.Severity[diag.Code(entry.Key)]; accepted && needs != "" && o.node.Lacks(needs) {
			l.fail(entry.Line, "%s cannot arise in %s, which has no %s.", code(entry.Key), code(o.name), code(needs)).hint("Take it out, or add %s.", code(needs))
		}
	}
}

var meaningNames = []string{"pool", "ladder", "bands", "chain", "pity"}

func (l *loader) checkConstants(o *owner) {
	refuse := func(n *node, settings ...string) {
		for _, setting := range settings {
			if given := n.Get(setting); given != nil && !given.IsFalse() {
				l.fail(n.LineOf(setting), "%s has no effect on a table of constants, which is one record.", code(setting)).hint("Take it out.")
			}
		}
	}
	refuse(o.node, meaningNames...)
	refuse(o.node, "key", "index", "unique", "used", "tags")
	for _, m := range o.members {
		refuse(m.node, "fill", "unique")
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
	return len(sources) > 0 && !slices.ContainsFunc(sources, func(s schema.Source) bool { return !workbook().MatchString(s.Path) })
}
