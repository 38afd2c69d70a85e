package projectfile

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
)

// explain puts a violation into plain words.
func (l *loader) explain(v violation) {
	switch {
	case v.node.Bad:
	case v.keyword == "additionalProperties":
		for _, entry := range v.node.Entries {
			if v.shape.Settings[entry.Key] == nil {
				l.fail(entry.Line, "{value:capital} has no setting {setting}.",
					v.label, code(entry.Key)).Hint = unknownHint(entry.Key, v.shape)
				v.node.Damaged = true
				entry.Value.Bad = true
			}
		}
	case v.keyword == "required":
		for _, key := range v.shape.Required {
			if v.node.Lacks(key) {
				l.fail(v.line, "{value:capital} has no {setting}.", v.label, code(key)).
					hint("Add it. {description}", v.shape.Settings[key].about)
			}
		}
	default:
		text, hint := v.wrongValue()
		l.report(v.line, text).Hint = hint
		v.node.Bad = true
	}
}

func (v violation) wrongValue() (text, hint message.Text) {
	n, s := v.node, v.shape
	switch {
	case n.IsEmpty():
		return message.New("{value:capital} has no value.", v.label),
			message.Join(v.about, message.New("(A value that starts with # needs quotes, or it is a comment.)"))
	case v.keyword == "minItems" && len(n.Items) == 0, v.keyword == "minProperties", v.keyword == "minLength":
		return message.New("{value:capital} is empty.", v.label), v.about
	case v.keyword == "minItems":
		return message.New("{value:capital} has too few entries.", v.label), v.about
	case v.keyword == "maxItems":
		return message.New("{value:capital} has too many entries.", v.label), v.about
	case v.keyword == "enum":
		choices := lists.Map(s.Choices, func(c any) string { return fmt.Sprint(c) })
		return message.New("{value:capital} must be {choices:quoted:or}, not {given}.", v.label, choices, n.Describe()),
			message.Join(message.DidYouMean(n.Text, choices), v.about)
	case v.keyword == "type":
		wanted := yamltree.DescribeTypes(s.Types)
		return message.New("{value:capital} must be {wanted}, not {given}.", v.label, wanted, n.Describe()), v.about
	}
	return message.New("{value:capital} must be from {least} to {most:grouped}, not {given}.",
		v.label, s.Minimum, s.Maximum, n.Text), v.about
}

// otherNames holds what other tools call a setting.
var otherNames = map[string]string{
	"min": "minimum", "max": "maximum", "regex": "pattern", "separator": "sep", "header": "from", "primaryKey": "key",
	"file": "source", "sheet": "source", "fields": "columns", "indexes": "index", "asserts": "assert",
	"description": "doc", "comment": "doc",
}

func unknownHint(key string, s *shape) message.Text {
	known := slices.Sorted(maps.Keys(s.Settings))
	nearest := message.DidYouMean(key, known)
	beforeColon, _, hasColon := strings.Cut(key, ":")
	table := fileShape().Settings["tables"].Others
	isColumn := s.Settings["type"] != nil
	switch {
	case hasColon && s.Settings[beforeColon] != nil:
		return message.New("Put a space after the colon.")
	case s.Settings[otherNames[key]] != nil:
		return message.New("Did you mean {nearest:quoted}?", otherNames[key])
	case s.Settings["that"] != nil && strings.ContainsAny(key, " ?"):
		return message.New(`Put single quotes around a rule that has ": " in it.`)
	case isColumn && (key == "optional" || key == "nullable"):
		return message.New("End the type with ? to let a blank be null.")
	case isColumn && table.Settings["columns"].Others.Settings[key] != nil:
		return message.New("It is a setting of a table's column, not of a struct's field.")
	case table.Settings[key] != nil:
		return message.New("It is a setting of a table: check its indentation.")
	case fileShape().Settings[key] != nil:
		return message.New("It belongs at the top of the file: check its indentation.")
	case !nearest.IsZero():
		return nearest
	case isColumn:
		return message.New("A column takes its own settings and JSON Schema's keywords; `rulesheet schema` prints them all. Inside {{…}}, text with a comma needs quotes.")
	}
	return message.New("The settings here are {settings:commas}.", known)
}
