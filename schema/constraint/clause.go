package constraint

import (
	"encoding/json"
	"sync/atomic"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

// term is one keyword, compiled for the types that it is applied to.
type term struct {
	// name and argument are the keyword in standard form. Each schema in the argument is a *clause.
	name     string
	argument any
	// nonstandard says that there is an "x-" bound in it.
	nonstandard bool
	on          subject
	line        int
	says        phrase
	// zone is that in which a failing time is shown.
	zone *time.Location

	// A term has holds if it is to blame itself, or descend if it passes the blame on to the schemas inside it.
	// With neither, it depends on the keywords beside it, and the validator tests them all together.
	holds   func(instance) bool
	descend func(instance) []failure
	// clears, if set, is a shortcut for a whole column of the term's one type. False proves nothing.
	clears func(*schema.Vector) bool
	// measure, if set, says what a failing instance has: "13 characters".
	measure func(instance) message.Text
	// standard caches the keyword as JSON, since every row may break it.
	standard atomic.Pointer[string]
}

// clause is one schema: terms that must all hold.
type clause struct {
	terms []*term
	// rest stands for the terms that have no test of their own, or is nil.
	rest *term
}

// failure is an instance, and the term that it breaks.
type failure struct {
	x    instance
	term *term
	// path leads to the instance through children's indexes, from the inside out.
	path []int
	// conditions made the term apply, also from the inside out. Each takes a {@demand}.
	conditions []message.Text
}

func (c *clause) failures(x instance) (found []failure) {
	for _, t := range c.terms {
		switch {
		case t.on != onAnything && (!x.value.IsSet() || !t.on.fits(x.t)):
			// In JSON Schema, a keyword passes the values that it is not about.
		case t.descend != nil:
			found = append(found, t.descend(x)...)
		case t.holds != nil && !t.holds(x):
			found = append(found, failure{x: x, term: t})
		}
	}
	if found == nil && c.rest != nil && !c.rest.holds(x) {
		return []failure{{x: x, term: c.rest}}
	}
	return found
}

func (c *clause) holds(x instance) bool { return c.failures(x) == nil }

// eachChild tests each child against the clause that is chosen for it, if any.
func eachChild(choose func(x instance, child int) *clause) func(instance) []failure {
	return func(x instance) (found []failure) {
		for i := range x.size() {
			if c := choose(x, i); c != nil {
				for _, f := range c.failures(x.child(i)) {
					f.path = append(f.path, i)
					found = append(found, f)
				}
			}
		}
		return found
	}
}

// MarshalJSON writes the clause as a JSON Schema with no references.
func (c *clause) MarshalJSON() ([]byte, error) {
	document := map[string]any{}
	var all []any
	for _, t := range c.terms {
		document[t.name] = t.argument
		if parts, ok := t.argument.([]any); ok && t.name == "allOf" {
			all = append(all, parts...)
			document[t.name] = all
		}
	}
	return json.Marshal(document)
}

// toJSON is for arguments and clauses, which are made of JSON's own values.
func toJSON(argument any) string {
	text, _ := json.Marshal(argument)
	return string(text)
}
