package constraint

import (
	"bytes"
	"encoding/json"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/rulesheet/rulesheet/internal/base/exact"
)

// finish hands a clause to the validator if some term has no typed test. It gets
// the whole clause, since such keywords depend on their neighbours.
func (s site) finish(terms []*term) *clause {
	c := &clause{terms: terms}
	rest := &clause{}
	for _, t := range terms {
		if t.holds == nil {
			rest.terms = append(rest.terms, t)
		}
	}
	if rest.terms == nil || len(s.mistakes) > 0 {
		return c
	}
	if s.isRow {
		s.touch(s.types[0].Struct.Fields...)
	}
	// Writing a clause out costs as much as compiling it did.
	document, _ := json.Marshal(c.document())
	s.clauses += len(document) / 256
	validator, err := newValidator(document)
	if err != nil {
		s.fail(rest.terms[0].line, "", "The keywords on %s are not valid JSON Schema: %v.", s.name, err)
		return c
	}
	c.rest = &term{
		name: rest.terms[0].name, line: rest.terms[0].line, says: rest.says(),
		holds: func(x instance) bool { return validator.Validate(x.decoded()) == nil },
	}
	return c
}

// newValidator compiles a schema that has no references, so nothing is ever loaded.
func newValidator(document []byte) (*jsonschema.Schema, error) {
	const name = "rulesheet:///keywords"
	compiler := jsonschema.NewCompiler()
	compiler.Draft, compiler.AssertFormat = jsonschema.Draft2020, true
	compiler.RegisterExtension("bounds", nil, textBounds{})
	if err := compiler.AddResource(name, bytes.NewReader(document)); err != nil {
		return nil, err
	}
	return compiler.Compile(name)
}

// textBounds teaches the validator "x-minimum" and its kin: the numeric keywords
// on chances and dates, whose JSON form is text. It holds each keyword's bound.
type textBounds map[string]exact.Rat

func (textBounds) Compile(_ jsonschema.CompilerContext, keywords map[string]any) (jsonschema.ExtSchema, error) {
	bounds := textBounds{}
	for name := range comparisons {
		if text, ok := keywords["x-"+name].(string); ok {
			bounds[name], _ = measure(text)
		}
	}
	return bounds, nil
}

func (b textBounds) Validate(context jsonschema.ValidationContext, value any) error {
	if len(b) == 0 {
		return nil
	}
	text, _ := value.(string)
	if number, isNumber := value.(json.Number); isNumber {
		text = string(number)
	}
	amount, ok := measure(text)
	for name, bound := range b {
		if ok && !comparisons[name].holds(amount, bound) {
			return context.Error("x-"+name, "is out of bounds")
		}
	}
	return nil
}

// measure reads the JSON form of a number, a chance, a date or a time.
func measure(text string) (exact.Rat, bool) {
	for _, layout := range []string{time.DateOnly, time.RFC3339Nano} {
		if when, err := time.Parse(layout, text); err == nil {
			return exact.Int(when.Unix()).Add(exact.New(int64(when.Nanosecond()), int64(time.Second))), true
		}
	}
	return exact.Parse(text)
}
