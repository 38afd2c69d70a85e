package constraint

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
)

// entrySite returns the site for the entries of the lists here.
func (s site) entrySite() site {
	var types []*schema.Type
	for _, t := range s.types {
		if onLists.fits(t) {
			elem := *t.Elem
			// A ref that says "none" is left out of its list.
			if !elem.Optional {
				elem = *elem.Plain()
			}
			types = append(types, &elem)
		}
	}
	return s.at(message.New("an entry of {list}", s.name), types...)
}

func (s site) listTerm(name string, n *node, entry yamltree.Entry) *term {
	switch name {
	case "uniqueItems":
		return s.uniqueItems(entry)
	case "prefixItems":
		return s.prefixItems(entry)
	case "minContains", "maxContains":
		if n.Lacks("contains") {
			s.fail(entry.Line, message.New("To count all the entries, use minItems or maxItems."),
				"`{keyword}` has no effect without `contains`.", name)
		}
		limit := s.count(entry)
		if name == "minContains" {
			return &term{argument: limit, says: describe("with at least {count:# entry|# entries} like that", limit)}
		}
		return &term{argument: limit, says: describe("with at most {count:# entry|# entries} like that", limit)}
	case "contains":
		c := s.entrySite().branch().clause(entry.Value)
		return &term{argument: c, says: describe("a list in which some entry is {demand}", c.says())}
	}
	c := s.entrySite().clause(entry.Value)
	if entry.Key != "items" || n.Has("prefixItems") {
		return &term{argument: c, says: describe("a list whose other entries are {demand}", c.says())}
	}
	descend := eachChild(func(instance, int) *clause { return c })
	return &term{argument: c, says: describe("a list whose entries are each {demand}", c.says()), descend: descend}
}

func (s site) prefixItems(entry yamltree.Entry) *term {
	clauses := s.entrySite().each(entry, message.New("List the keywords for each entry in turn."))
	var phrases []phrase
	for i, c := range clauses {
		phrases = append(phrases, state("entry {number} is {demand}", i+1, c.says()))
	}
	return &term{argument: clauses, says: join(phrases, both), descend: eachChild(func(_ instance, i int) *clause {
		if i < len(clauses) {
			return clauses[i]
		}
		return nil
	})}
}

func (s site) uniqueItems(entry yamltree.Entry) *term {
	says := describe("a list with no entry repeated")
	switch {
	case entry.Value.IsFalse():
		return nil
	case slices.ContainsFunc(s.entrySite().types, func(t *schema.Type) bool { return !t.IsScalar() }):
		return s.validated(entry, true, says)
	}
	return &term{argument: true, says: says, holds: func(x instance) bool {
		seen := map[schema.Value]bool{}
		for i := range x.size() {
			seen[x.value.Part(i).Bare()] = true
		}
		return len(seen) == x.size()
	}}
}
