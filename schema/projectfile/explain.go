package projectfile

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
)

// explain puts a fault into plain words.
func (l *loader) explain(f fault) {
	switch {
	case f.node.Bad:
	case f.keyword == "additionalProperties":
		l.unknownSettings(f)
	case f.keyword == "required":
		for _, key := range f.shape.Required {
			if f.node.Lacks(key) {
				l.fail(f.line, "%s has no %s.", f.label, code(key)).hint("Add it. %s", f.shape.Settings[key].Description)
			}
		}
	default:
		l.wrongValue(f)
		f.node.Bad = true
	}
}

func (l *loader) wrongValue(f fault) {
	switch n := f.node; {
	case n.IsEmpty():
		l.fail(f.line, "%s has no value.", f.label).hint("%s (A value that starts with # needs quotes, or it is a comment.)", f.about)
	case f.keyword == "minItems" && len(n.Items) == 0, f.keyword == "minProperties", f.keyword == "minLength":
		l.fail(f.line, "%s is empty.", f.label).hint("%s", f.about)
	case f.keyword == "minItems", f.keyword == "maxItems":
		l.fail(f.line, "%s has too %s entries.", f.label, map[bool]string{true: "few", false: "many"}[f.keyword == "minItems"]).hint("%s", f.about)
	case f.keyword == "enum":
		var choices, quoted []string
		for _, c := range f.shape.Choices {
			choices, quoted = append(choices, fmt.Sprint(c)), append(quoted, words.Quote(fmt.Sprint(c)))
		}
		l.fail(f.line, "%s must be %s, not %s.", f.label, words.Or(quoted), n.Describe()).hint("%s%s", words.DidYouMean(n.Text, choices), f.about)
	case f.keyword == "type":
		l.fail(f.line, "%s must be %s, not %s.", f.label, yamltree.DescribeTypes(f.shape.Types), n.Describe()).hint("%s", f.about)
	default:
		l.fail(f.line, "%s must be from %d to %s, not %s.", f.label, f.shape.Minimum,
			words.Grouped(strconv.FormatInt(f.shape.Maximum, 10)), n.Text).hint("%s", f.about)
	}
}

func (l *loader) unknownSettings(f fault) {
	known := slices.Sorted(maps.Keys(f.shape.Settings))
	for _, entry := range f.node.Entries {
		if f.shape.Settings[entry.Key] != nil {
			continue
		}
		hint := unknownHint(entry.Key, known, f.shape)
		l.fail(entry.Line, "%s has no setting %s.", f.label, code(entry.Key)).hint("%s", hint)
		f.node.Damaged, entry.Value.Bad = true, true
	}
}

// otherNames holds what other tools call a setting.
var otherNames = map[string]string{
	"min": "minimum", "max": "maximum", "regex": "pattern", "separator": "sep", "header": "from", "primaryKey": "key",
	"file": "source", "sheet": "source", "fields": "columns", "indexes": "index", "asserts": "assert", "description": "doc", "comment": "doc",
}

func unknownHint(key string, known []string, s *shape) string {
	if before, _, found := strings.Cut(key, ":"); found && s.Settings[before] != nil {
		return "Put a space after the colon."
	}
	if ours := otherNames[key]; s.Settings[ours] != nil {
		return fmt.Sprintf("Did you mean %s?", words.Quote(ours))
	}
	table := fileShape().Settings["tables"].Others
	isColumn := s.Settings["type"] != nil
	switch {
	case s.Settings["that"] != nil && strings.ContainsAny(key, " ?"):
		return "Put single quotes around a rule that has \": \" in it."
	case isColumn && (key == "optional" || key == "nullable"):
		return "End the type with ? to let a blank be null."
	case isColumn && table.Settings["columns"].Others.Settings[key] != nil:
		return "It is a setting of a table's column, not of a struct's field."
	case table.Settings[key] != nil:
		return "It is a setting of a table: check its indentation."
	case fileShape().Settings[key] != nil:
		return "It belongs at the top of the file: check its indentation."
	}
	if nearest := words.DidYouMean(key, known); nearest != "" {
		return nearest
	}
	if isColumn {
		return "A column takes its own settings and JSON Schema's keywords; `rulesheet schema` prints them all. Inside {…}, text with a comma needs quotes."
	}
	return "The settings here are " + strings.Join(known, ", ") + "."
}
