package projectfile

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/constraint"
	"github.com/rulesheet/rulesheet/schema/rule"
)

func (l *loader) readAsserts(o *owner) {
	for _, given := range o.node.Get("assert").Each() {
		that := mainSetting(given, "that")
		if compiled := l.compileRule(o, that); compiled != nil {
			o.table.Asserts = append(o.table.Asserts, schema.Assert{
				That: oneLine(that.Text), Message: oneLine(given.Get("message").String()), Line: that.Line, Rule: compiled,
			})
		}
	}
}

func oneLine(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	return strings.Join(lists.Map(lines, strings.TrimSpace), " ")
}

// compileRule returns nil if the rule is absent, or if it or something that it needs has a mistake.
func (l *loader) compileRule(o *owner, given *node) schema.Rule {
	if given == nil || o.partial {
		return nil
	}
	compiled, mistakes := rule.Compile(given.Text, l.spec, o.table, l)
	l.reportMistakes(given.Line, mistakes)
	return compiled
}

func (l *loader) reportMistakes(line int, mistakes []rule.Mistake) {
	for _, mistake := range mistakes {
		l.report(line, message.Worded(mistake.Message, mistake.ID)).Hint = message.Verbatim(mistake.Hint)
	}
}

// HasType reports whether a column's type is known.
func (l *loader) HasType(c *schema.Column) bool { return !l.members[c].broken }

// HasOutline reports whether all of a table's columns, and its key or lack of one, are known.
func (l *loader) HasOutline(t *schema.Table) bool {
	o := l.tables[t.Name]
	return !o.partial && (t.Key != nil || o.isKeyless())
}

func (l *loader) keywordContext(o *owner) constraint.Context {
	warn := func(p yamltree.Mistake) { l.warn(o, p) }
	return constraint.Context{File: l.spec.File, Zone: o.reading.Zone, Warn: warn, ReadFile: func(path string) ([]byte, error) {
		if !slices.Contains(l.spec.Includes, path) {
			l.spec.Includes = append(l.spec.Includes, path)
		}
		return l.readFile(l.spec.Abs(path))
	}}
}

func (l *loader) readRowSchema(o *owner) {
	given := o.node.Get("schema")
	if given == nil || !o.isSound() {
		return
	}
	if given.Kind == yamltree.Scalar {
		before := len(l.mistakes)
		given = &node{Line: given.Line, Text: l.relativePath(given)}
		if len(l.mistakes) > before {
			return
		}
	}
	rule, mistakes := l.keywordContext(o).Row(o.table, given)
	o.table.RowSchema = rule
	l.mistakes = append(l.mistakes, mistakes...)
}
