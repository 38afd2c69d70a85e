package constraint

import (
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
)

// combination compiles allOf, anyOf and oneOf.
func (s site) combination(entry yamltree.Entry) *term {
	hint := message.New("List sets of keywords, as in [{{minimum: 1}}, {{const: -1}}].")
	if entry.Key == "allOf" {
		return allOf(s.each(entry, hint)...)
	}
	clauses := s.branch().each(entry, hint)
	phrases := lists.Map(clauses, (*clause).says)
	says := join(phrases, either)
	if entry.Key == "oneOf" {
		says = phrase{text: message.New("{choices}, but only one of these", says.text), statement: says.statement}
	}
	return &term{argument: clauses, says: says, holds: func(x instance) bool {
		satisfied := lists.Count(clauses, func(c *clause) bool { return c.holds(x) })
		return satisfied == 1 || satisfied > 1 && entry.Key == "anyOf"
	}}
}

func allOf(clauses ...*clause) *term {
	argument := lists.Map(clauses, func(c *clause) any { return c })
	phrases := lists.Map(clauses, (*clause).says)
	return &term{name: "allOf", argument: argument, says: join(phrases, both), descend: func(x instance) (found []failure) {
		for _, c := range clauses {
			found = append(found, c.failures(x)...)
		}
		return found
	}}
}

func (s site) negation(entry yamltree.Entry) *term {
	c := s.branch().clause(entry.Value)
	t := &term{argument: c, holds: func(x instance) bool { return !c.holds(x) }}
	switch says := c.says(); {
	case says.statement:
		t.says = state("it is not so that {statement}", says.text)
	case says.onlyBlank:
		t.says = describe("filled in")
	default:
		t.says = describe("other than {demand}", says)
	}
	return t
}

// condition compiles `if` together with its `then` and `else`.
func (s site) condition(n *node, entry yamltree.Entry) *term {
	switch {
	case entry.Key != "if" && n.Lacks("if"):
		s.fail(entry.Line, message.New("Add `if`, or put its keywords one level up."),
			"`{keyword}` has no effect without `if`.", entry.Key)
	case entry.Key == "if" && n.Lacks("then") && n.Lacks("else"):
		s.fail(entry.Line, message.New("Add one of them beside it."), "`if` has no effect without `then` or `else`.")
	}
	if entry.Key != "if" {
		return nil
	}
	test := s.branch().clause(entry.Value)
	s.conditional = true
	then, otherwise := s.clause(n.Get("then")), s.clause(n.Get("else"))
	condition := test.says().stated()
	says := state("if {condition} then {demand}", condition, then.says().stated())
	if otherwise.terms != nil {
		says = state("if {condition} then {demand}, and otherwise {other}", condition, then.says().stated(), otherwise.says().stated())
	}
	when, unless := message.New("{@demand} when {condition}", condition), message.New("{@demand} unless {condition}", condition)
	argument := []any{map[string]*clause{"if": test, "then": then, "else": otherwise}}
	return &term{name: "allOf", argument: argument, says: says, descend: func(x instance) []failure {
		chosen, reason := otherwise, unless
		if test.holds(x) {
			chosen, reason = then, when
		}
		found := chosen.failures(x)
		for i := range found {
			found[i].conditions = append(found[i].conditions, reason)
		}
		return found
	}}
}
