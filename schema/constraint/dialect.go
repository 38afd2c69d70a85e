package constraint

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
)

// innerKeywords are those that a schema may have, besides the ones that a column may.
var innerKeywords = []Keyword{
	{"type", "string array null", "The JSON type that the value must have.", onAnything},
	{"dependencies", "object", "For a key of the map, the keys or the keywords that come with it.", onMaps},
	{"default", "", "", onNothing},
	{"definitions", "object", "", onNothing},
	{"$schema", "string", "", onNothing},
	{"$id", "string", "", onNothing},
	{"$anchor", "string", "", onNothing},
	{"readOnly", "boolean", "", onNothing},
	{"writeOnly", "boolean", "", onNothing},
}

var allKeywords = slices.Concat(Keywords, innerKeywords)

func keywordNamed(name string) (Keyword, bool) {
	at := slices.IndexFunc(allKeywords, func(k Keyword) bool { return k.Name == name })
	if at < 0 {
		return Keyword{}, false
	}
	return allKeywords[at], true
}

// currentName returns what draft 2020-12 calls a keyword, which may be in draft 7's form.
func currentName(n *node, entry yamltree.Entry) string {
	items := n.Get("items")
	switch isTuple := items != nil && items.Kind == yamltree.List && !n.Has("prefixItems"); {
	case isTuple && entry.Key == "items":
		return "prefixItems"
	case isTuple && entry.Key == "additionalItems":
		return "items"
	case strings.HasPrefix(entry.Key, "x-"):
		// By custom these are notes for other tools, and nobody takes one for a rule.
		return "default"
	}
	return entry.Key
}

func (s site) unknownKeyword(entry yamltree.Entry) {
	names := make([]string, len(allKeywords))
	for i, keyword := range allKeywords {
		names[i] = keyword.Name
	}
	hint := words.DidYouMean(entry.Key, names)
	switch {
	case s.fields(entry.Key) != nil:
		hint = "To say what it must be, put it under `properties`."
	case strings.HasPrefix(entry.Key, "content"), strings.HasPrefix(entry.Key, "$dynamic"), strings.HasPrefix(entry.Key, "$recursive"):
		s.fail(entry.Line, "Take it out.", "rulesheet does not check `%s`.", entry.Key)
		return
	case hint == "":
		hint = "Take it out; a note can go in `$comment`."
	}
	s.fail(entry.Line, hint, "%s is no keyword of JSON Schema, so it would check nothing.", words.Quote(entry.Key))
}
