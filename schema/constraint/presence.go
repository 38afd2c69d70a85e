package constraint

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
)

func (s site) required(n *node, entry yamltree.Entry) *term {
	names := s.keys(entry.Key, entry.Value)
	t := &term{name: entry.Key, argument: names, holds: where(onRecords, func(x instance) bool {
		found := 0
		for i := range x.size() {
			if slices.Contains(names, x.key(i)) {
				found++
			}
		}
		return found == len(names)
	})}
	if len(s.types) > 1 || onMaps.fits(s.types[0]) {
		t.says.text = "one with " + words.And(names)
		return t
	}
	// A row or a struct always has all its fields. Schemas list them out of habit,
	// but a rule that hangs on one was meant to ask for a filled cell.
	for _, name := range names {
		if s.conditional && s.fields(name)[0].Type.Nullable() && !n.Get("properties").Has(name) {
			s.fail(entry.Line, "To ask for a filled cell, write properties: {"+name+": {not: {type: \"null\"}}}.",
				"`required` would check nothing: %s is there even when it is blank.", name)
		}
	}
	return t
}

// dependencies compiles the draft 7 keyword that later became two.
func (s site) dependencies(entry yamltree.Entry) []*term {
	isList := func(e yamltree.Entry) bool { return e.Value.Kind == yamltree.List }
	all := entry.Value.Entries
	return []*term{
		s.dependent("dependentSchemas", slices.DeleteFunc(slices.Clone(all), isList)),
		s.dependent("dependentRequired", slices.DeleteFunc(slices.Clone(all), func(e yamltree.Entry) bool { return !isList(e) })),
	}
}

// dependent compiles dependentRequired and dependentSchemas.
func (s site) dependent(keyword string, given []yamltree.Entry) *term {
	if len(given) == 0 {
		return nil
	}
	t := &term{name: "allOf"}
	documents := map[string]any{}
	var phrases []phrase
	s.conditional = true
	for _, dependency := range given {
		name, _ := s.key(keyword, dependency.Key, dependency.Line)
		says := name + " comes only with "
		if keyword == "dependentRequired" {
			others := s.keys(keyword, dependency.Value)
			documents[name], says = others, says+words.And(others)
		} else {
			c := s.clause(dependency.Value)
			documents[name], says, t.private = c.document(), name+" comes only when "+c.says().of("it"), t.private || c.private()
		}
		phrases = append(phrases, phrase{text: says, statement: true})
	}
	t.argument, t.says = []any{map[string]any{keyword: documents}}, join(phrases, " and ")
	return t
}
