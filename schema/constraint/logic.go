package constraint

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/yamltree"
)

// branch returns the site for a schema that is allowed to fail.
func (s site) branch() site {
	s.inBranch, s.conditional = true, true
	return s
}

// holding returns a term whose argument is one schema.
func holding(name string, c *clause, says phrase) *term {
	return &term{name: name, argument: c.document(), says: says, private: c.private()}
}

// combination compiles allOf, anyOf and oneOf.
func (s site) combination(entry yamltree.Entry) *term {
	if len(entry.Value.Items) == 0 {
		s.fail(entry.Line, "List sets of keywords, as in [{minimum: 1}, {const: -1}].", "`%s` is empty.", entry.Key)
	}
	if entry.Key != "allOf" {
		s = s.branch()
	}
	var clauses []*clause
	for _, item := range entry.Value.Items {
		clauses = append(clauses, s.clause(item))
	}
	return combine(entry.Key, clauses)
}

func combine(name string, clauses []*clause) *term {
	t := &term{name: name, private: slices.ContainsFunc(clauses, (*clause).private)}
	var documents []any
	var phrases []phrase
	for _, c := range clauses {
		documents, phrases = append(documents, c.document()), append(phrases, c.says())
	}
	t.argument, t.says = documents, join(phrases, ", or ")
	satisfied := func(x instance) (n int) {
		for _, c := range clauses {
			if c.holds(x) {
				n++
			}
		}
		return n
	}
	switch name {
	case "anyOf":
		t.holds = func(x instance) bool { return satisfied(x) > 0 }
	case "oneOf":
		t.holds = func(x instance) bool { return satisfied(x) == 1 }
		t.says.text += ", but only one of these"
	default:
		t.holds = func(x instance) bool { return satisfied(x) == len(clauses) }
		t.says = join(phrases, " and ")
		t.blame = func(x instance, at trail) (failures []failure) {
			for _, c := range clauses {
				failures = append(failures, c.blame(x, at)...)
			}
			return failures
		}
	}
	return t
}

func (s site) negation(entry yamltree.Entry) *term {
	c := s.branch().clause(entry.Value)
	says := c.says()
	switch {
	case says.statement:
		says.text = "it is not so that " + says.text
	case says.text == "blank" || says.text == "left out":
		says.text = "filled in"
	default:
		says.text = "other than " + says.String()
	}
	t := holding("not", c, says)
	t.holds = func(x instance) bool { return !c.holds(x) }
	return t
}

// condition compiles `if` together with its `then` and `else`.
func (s site) condition(n *node, entry yamltree.Entry) *term {
	switch {
	case entry.Key != "if" && n.Lacks("if"):
		s.fail(entry.Line, "Add `if`, or put its keywords one level up.", "`%s` has no effect without `if`.", entry.Key)
	case entry.Key == "if" && n.Lacks("then") && n.Lacks("else"):
		s.fail(entry.Line, "Add one of them beside it.", "`if` has no effect without `then` or `else`.")
	}
	if entry.Key != "if" {
		return nil
	}
	test, then, otherwise := s.branch().clause(entry.Value), &clause{}, &clause{}
	s.conditional = true
	if given := n.Get("then"); given != nil {
		then = s.clause(given)
	}
	if given := n.Get("else"); given != nil {
		otherwise = s.clause(given)
	}
	condition := test.says().of("it")
	says := "if " + condition + " then " + then.says().of("it")
	if otherwise.terms != nil {
		says += ", and otherwise " + otherwise.says().of("it")
	}
	return &term{
		name: "allOf", says: phrase{text: says, statement: true}, private: test.private() || then.private() || otherwise.private(),
		argument: []any{map[string]any{"if": test.document(), "then": then.document(), "else": otherwise.document()}},
		holds: func(x instance) bool {
			if test.holds(x) {
				return then.holds(x)
			}
			return otherwise.holds(x)
		},
		blame: func(x instance, at trail) []failure {
			if test.holds(x) {
				at.when = append(slices.Clip(at.when), "when "+condition)
				return then.blame(x, at)
			}
			at.when = append(slices.Clip(at.when), "unless "+condition)
			return otherwise.blame(x, at)
		},
	}
}
