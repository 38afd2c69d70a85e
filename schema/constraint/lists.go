package constraint

import (
	"encoding/json"
	"strconv"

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
	return s.at("an entry of "+s.name, types...)
}

func (s site) listTerm(name string, n *node, entry yamltree.Entry) *term {
	switch name {
	case "uniqueItems":
		if entry.Value.IsFalse() {
			return nil
		}
		return &term{name: name, argument: true, says: phrase{text: "a list with no entry repeated"}, holds: where(onLists, hasNoRepeats)}
	case "prefixItems":
		return s.prefixItems(entry)
	case "minContains", "maxContains":
		if n.Lacks("contains") {
			s.fail(entry.Line, "To count all the entries, use minItems or maxItems.", "`%s` has no effect without `contains`.", name)
		}
		limit, _ := s.count(entry)
		side := map[string]string{"minContains": "at least ", "maxContains": "at most "}[name]
		return &term{name: name, argument: limit, says: phrase{text: "with " + side + entries(limit) + " like that"}}
	case "contains":
		c := s.entrySite().branch().clause(entry.Value)
		return holding(name, c, phrase{text: "a list in which some entry is " + c.says().String()})
	}
	c := s.entrySite().clause(entry.Value)
	if name == "unevaluatedItems" || n.Has("prefixItems") || entry.Key != name {
		return holding(name, c, phrase{text: "a list whose other entries are " + c.says().String()})
	}
	t := holding(name, c, phrase{text: "a list whose entries are each " + c.says().String()})
	t.applyToChildren(onLists, func(instance, int) *clause { return c })
	return t
}

func (s site) prefixItems(entry yamltree.Entry) *term {
	if len(entry.Value.Items) == 0 {
		s.fail(entry.Line, "List the keywords for each entry in turn.", "`%s` is empty.", entry.Key)
	}
	t := &term{name: "prefixItems"}
	var clauses []*clause
	var documents []any
	var phrases []phrase
	for i, item := range entry.Value.Items {
		c := s.entrySite().clause(item)
		clauses, documents, t.private = append(clauses, c), append(documents, c.document()), t.private || c.private()
		phrases = append(phrases, phrase{text: "entry " + strconv.Itoa(i+1) + " is " + c.says().String(), statement: true})
	}
	t.argument, t.says = documents, join(phrases, " and ")
	t.applyToChildren(onLists, func(_ instance, i int) *clause {
		if i < len(clauses) {
			return clauses[i]
		}
		return nil
	})
	return t
}

// applyToChildren makes the term hold where each child satisfies the clause that is chosen for it, if any.
func (t *term) applyToChildren(on subject, choose func(x instance, child int) *clause) {
	t.holds = where(on, func(x instance) bool {
		for i := range x.size() {
			if c := choose(x, i); c != nil && !c.holds(x.child(i)) {
				return false
			}
		}
		return true
	})
	t.blame = func(x instance, at trail) (failures []failure) {
		for i := range x.size() {
			if c := choose(x, i); c != nil {
				failures = append(failures, c.blame(x.child(i), at.into(x, i))...)
			}
		}
		return failures
	}
}

func hasNoRepeats(x instance) bool {
	const fewEnoughToCompare = 16
	list := x.value
	if x.t.Elem.Holds(func(t *schema.Type) bool { return t.Kind == schema.KindMap }) {
		return hasNoRepeatsInAnyOrder(x)
	}
	if list.Len() <= fewEnoughToCompare {
		for i := range list.Len() {
			for j := range i {
				if list.Part(i).Equal(list.Part(j)) {
					return false
				}
			}
		}
		return true
	}
	seen := make(map[string]bool, list.Len())
	for i := range list.Len() {
		seen[string(list.Part(i).AppendKey(nil))] = true
	}
	return len(seen) == list.Len()
}

// hasNoRepeatsInAnyOrder is for entries with maps, which are equal whatever the order of their keys.
func hasNoRepeatsInAnyOrder(x instance) bool {
	seen := map[string]bool{}
	for i := range x.size() {
		sorted, _ := json.Marshal(x.child(i).decoded())
		seen[string(sorted)] = true
	}
	return len(seen) == x.size()
}
