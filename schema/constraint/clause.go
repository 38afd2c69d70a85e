package constraint

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/schema"
)

// term is one keyword, compiled for the types that it is applied to.
type term struct {
	name string
	line int
	// argument is the keyword's in standard form, for the validator.
	argument any
	says     phrase

	// holds is the typed test, or nil where only the validator can tell.
	holds func(instance) bool
	// clears, if set, tests a whole column of the one type that the term is for.
	clears func(*schema.Vector) bool
	// blame, if set, finds the parts at fault in an instance that fails.
	blame func(instance, trail) []failure
	// found, if set, says what a failing instance has: "13 characters".
	found func(instance) string
	// private says that the argument has a keyword that only our validator knows.
	private bool
}

// clause is one schema: terms that must all hold.
type clause struct {
	terms []*term
	// rest stands for the terms with no typed test, or is nil.
	rest *term
}

// trail is the way from the top of a schema to where it is being applied.
type trail struct {
	// name is what to call the instance, and column which of a row's columns it is in.
	name   string
	column int
	// when lists the conditions that made the schema apply.
	when []string
}

// failure is an instance, and the term that it breaks.
type failure struct {
	trail
	x    instance
	term *term
}

func (t trail) into(x instance, child int) trail {
	if t.name = x.childName(child, t.name); x.rows != nil {
		t.column = child
	}
	return t
}

func (c *clause) holds(x instance) bool {
	for _, t := range c.terms {
		if t.holds != nil && !t.holds(x) {
			return false
		}
	}
	return c.rest == nil || c.rest.holds(x)
}

func (c *clause) blame(x instance, at trail) (failures []failure) {
	for _, t := range c.terms {
		switch {
		case t.holds == nil || t.holds(x):
		case t.blame != nil:
			failures = append(failures, t.blame(x, at)...)
		default:
			failures = append(failures, failure{at, x, t})
		}
	}
	if failures == nil && c.rest != nil && !c.rest.holds(x) {
		return []failure{{at, x, c.rest}}
	}
	return failures
}

// document returns the clause as a JSON Schema with no references.
func (c *clause) document() map[string]any {
	document := map[string]any{}
	var all []any
	for _, t := range c.terms {
		if parts, ok := t.argument.([]any); ok && t.name == "allOf" {
			all = append(all, parts...)
			document["allOf"] = all
		} else {
			document[t.name] = t.argument
		}
	}
	return document
}

func (c *clause) private() bool {
	return slices.ContainsFunc(c.terms, func(t *term) bool { return t.private })
}

func (c *clause) says() phrase {
	phrases := make([]phrase, len(c.terms))
	for i, t := range c.terms {
		phrases[i] = t.says
	}
	return join(phrases, " and ")
}

// phrase says what a schema asks for. It follows "must be", unless it is a statement.
type phrase struct {
	text string
	// statement marks one that stands alone: "kind is weapon".
	statement bool
}

func (p phrase) String() string {
	switch {
	case p.text == "":
		return "anything"
	case p.statement:
		return "one where " + p.text
	}
	return p.text
}

// of returns the statement that the named thing is so.
func (p phrase) of(name string) string {
	if p.statement {
		return p.text
	}
	return name + " is " + p.String()
}

// maxPhrase keeps the message about a large schema readable.
const maxPhrase = 400

func join(phrases []phrase, conjunction string) phrase {
	phrases = slices.DeleteFunc(slices.Clone(phrases), func(p phrase) bool { return p.text == "" })
	joined := phrase{statement: !slices.ContainsFunc(phrases, func(p phrase) bool { return !p.statement })}
	var texts []string
	length := 0
	for _, p := range phrases {
		text := p.String()
		if joined.statement {
			text = p.text
		}
		if length += len(text); length > maxPhrase && texts != nil {
			texts = append(texts, "so on")
			break
		}
		texts = append(texts, text)
	}
	joined.text = strings.Join(texts, conjunction)
	joined.statement = joined.statement && texts != nil
	return joined
}
