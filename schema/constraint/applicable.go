package constraint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
)

// takes checks the form of a keyword's argument.
func (s site) takes(keyword Keyword, entry yamltree.Entry) bool {
	types := strings.Fields(keyword.Takes)
	if len(types) == 0 || slices.ContainsFunc(types, entry.Value.Is) {
		return true
	}
	s.fail(entry.Line, keyword.Doc, "`%s` must be %s, not %s.", entry.Key, yamltree.DescribeTypes(types), entry.Value.Describe())
	return false
}

func (on subject) fits(t *schema.Type) bool {
	switch on {
	case onNumbers:
		return t.IsMeasurable()
	case onTexts:
		return jsonKind(t) == "string"
	case onLists:
		return jsonKind(t) == "array"
	case onRecords:
		return jsonKind(t) == "object"
	case onMaps:
		return t.Kind == schema.KindMap
	default:
		return true
	}
}

// applies refuses a keyword that would have no effect on the site's types.
func (s site) applies(keyword Keyword, entry yamltree.Entry) bool {
	if slices.ContainsFunc(s.types, keyword.on.fits) {
		return true
	}
	t := s.types[0]
	hint := "It is for " + map[subject]string{
		onNumbers: "numbers, durations and dates", onTexts: "text", onLists: "lists", onRecords: "structs and maps", onMaps: "maps",
	}[keyword.on] + "."
	switch {
	case s.isRow && keyword.on == onMaps:
		hint = "A row always has every column, even a blank one. Use `if` and `then`, or an assert."
	case s.isRow:
		hint = "Put it under `properties` and a column's name."
	case t.Elem != nil && keyword.on.fits(t.Elem.Plain()):
		inner := map[bool]string{true: "additionalProperties", false: "items"}[t.Kind == schema.KindMap]
		hint = fmt.Sprintf("To apply it to each entry, write %s: {%s: …}.", inner, entry.Key)
		if strings.HasSuffix(entry.Key, "Length") && inner == "items" {
			hint += " To count the entries, use minItems or maxItems."
		}
	case strings.HasSuffix(entry.Key, "Length") && onLists.fits(t):
		hint = "To count the entries, use minItems or maxItems."
	}
	s.fail(entry.Line, hint, "`%s` has no effect on %s.", entry.Key, s.subject())
	return false
}

// subject names the site's instance and its type, for a mistake.
func (s site) subject() string {
	if s.isRow {
		return "a whole row"
	}
	return fmt.Sprintf("%s, which is %s", s.name, strings.TrimSuffix(s.types[0].String(), "?"))
}
