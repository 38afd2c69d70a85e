package constraint

import (
	"bytes"
	"encoding/json"
	"strings"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
)

// finish passes a clause to the validator if some term has no test of its own.
func (s site) finish(terms []*term) *clause {
	c := &clause{terms: terms}
	rest := &clause{terms: lists.Filter(terms, func(t *term) bool { return t.holds == nil && t.descend == nil })}
	if len(rest.terms) == 0 {
		return c
	}
	s.touchesAll = s.touchesAll || s.isRow
	line := rest.terms[0].line
	c.rest = &term{name: "allOf", argument: []any{rest}, line: line, zone: s.Zone, says: rest.says(), holds: s.validator(c, line)}
	return c
}

// validated returns a term that the validator tests apart from the keywords beside it.
func (s site) validated(entry yamltree.Entry, argument any, says phrase) *term {
	t := &term{name: entry.Key, argument: argument, says: says}
	t.holds = s.validator(&clause{terms: []*term{t}}, entry.Line)
	return t
}

// validator returns the library's test of a clause. A clause has no references, so nothing is ever loaded.
func (s site) validator(c *clause, line int) func(instance) bool {
	const name = "rulesheet:///keywords"
	if s.mistakes != nil {
		return nil
	}
	document := toJSON(c)
	// Writing a clause out costs as much as compiling it did.
	s.clauses += len(document) / 256
	compiler := jsonschema.NewCompiler()
	compiler.Draft, compiler.AssertFormat = jsonschema.Draft2020, true
	compiler.RegisterExtension("bounds", nil, textBounds{})
	// Only malformed JSON is refused here.
	_ = compiler.AddResource(name, strings.NewReader(document))
	compiled, err := compiler.Compile(name)
	if err != nil {
		s.fail(line, noHint, "The keywords on {name} are not valid JSON Schema: {cause}.", s.name, err)
	}
	return func(x instance) bool {
		decoder := json.NewDecoder(bytes.NewReader(x.json()))
		decoder.UseNumber()
		var value any
		return decoder.Decode(&value) == nil && compiled.Validate(value) == nil
	}
}

// textBounds teaches the validator "x-minimum" and its kin: the numeric keywords
// on chances and dates, whose JSON form is text. It holds each keyword's bound.
type textBounds map[string]exact.Rat

func (textBounds) Compile(_ jsonschema.CompilerContext, keywords map[string]any) (jsonschema.ExtSchema, error) {
	bounds := textBounds{}
	for name := range comparisons {
		if text, ok := keywords["x-"+name].(string); ok {
			bounds[name], _ = parseAmount(text)
		}
	}
	if len(bounds) == 0 {
		return nil, nil
	}
	return bounds, nil
}

func (b textBounds) Validate(context jsonschema.ValidationContext, value any) error {
	text, _ := value.(string)
	if number, isNumber := value.(json.Number); isNumber {
		text = string(number)
	}
	amount, ok := parseAmount(text)
	for name, bound := range b {
		if ok && !comparisons[name].holds(amount, bound) {
			return context.Error("x-"+name, "is out of bounds")
		}
	}
	return nil
}

// parseAmount reads the JSON form of a number, a chance, a date or a time.
func parseAmount(text string) (exact.Rat, bool) {
	for _, layout := range []string{time.DateOnly, time.RFC3339Nano} {
		if when, err := time.Parse(layout, text); err == nil {
			return exact.Int(when.Unix()).Add(exact.New(int64(when.Nanosecond()), int64(time.Second))), true
		}
	}
	return exact.Parse(text)
}
