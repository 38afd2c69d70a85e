package projectfile

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

func severityShape() *shape {
	return named("Changes how grave a kind of diagnostic is, by its code.", choice([]any{"error", "warning", "off"}, ""))
}

// settableCodes lists the codes of the checks on well-typed values.
func settableCodes() []string {
	codes := []diag.Code{
		diag.Constraint, diag.Ref, diag.Path, diag.DuplicateKey, diag.Unique, diag.Assert, diag.UnusedRow, diag.LookAlike,
	}
	for _, name := range schema.MeaningNames() {
		codes = append(codes, meanings[name].codes...)
	}
	codes = append(codes, diag.RefCycle, diag.ExchangePart, diag.ExchangeLoop, diag.ExchangeStuck)
	codes = append(codes, diag.TextMissing, diag.TextPlaceholder, diag.TextUnused)
	return lists.Map(append(codes, diag.Claim, diag.Unobtainable), func(c diag.Code) string { return string(c) })
}

var readingCodes = []diag.Code{
	diag.Project, diag.Read, diag.Encoding, diag.Limit, diag.MissingColumn, diag.DuplicateColumn,
	diag.Required, diag.Type, diag.Precision, diag.CellError, diag.Formula,
}

func (l *loader) severities(n *node) map[diag.Code]diag.Severity {
	if n == nil {
		return nil
	}
	settable := settableCodes()
	severities := map[diag.Code]diag.Severity{}
	for _, entry := range n.Entries {
		name, severity := diag.Code(entry.Key), diag.Severity(entry.Value.Text)
		switch {
		case name == diag.UnknownColumn:
			l.fail(entry.Line, "`severity` does not cover `unknown-column`.").hint("Set `extraColumns` to warn, ignore or error.")
		case slices.Contains(readingCodes, name):
			l.fail(entry.Line, "`severity` does not cover {name}, whose errors leave data unread.", code(entry.Key)).
				hint("Take the setting out, and mend the sheets.")
		case !slices.Contains(settable, entry.Key):
			l.fail(entry.Line, "There is no check called {name}.", code(entry.Key)).
				offer(entry.Key, settable, "The checks are {names:commas}.", settable)
		case entry.Value.Bad:
		case !name.Lowerable() && severity != diag.Error:
			l.fail(entry.Line, "{name} cannot be lowered, because generated code relies on it.", code(entry.Key)).
				hint("A baseline can excuse known faults in `check` while you mend them.")
		default:
			severities[name] = severity
		}
	}
	return severities
}

// checkSeverities refuses a table's severity for codes that cannot arise without a setting that it lacks.
func (l *loader) checkSeverities(o *owner, setting string, codes ...diag.Code) {
	for _, c := range codes {
		// A severity that was refused as it was read is not refused again.
		if _, accepted := o.table.Severity[c]; accepted && o.node.Lacks(setting) {
			l.fail(o.node.Get("severity").LineOf(string(c)), "{code} cannot arise in {table}, which has no {setting}.",
				code(string(c)), code(o.name), code(setting)).
				hint("Take it out, or add {setting}.", code(setting))
		}
	}
}
