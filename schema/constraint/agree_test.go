package constraint_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"
	"pgregory.net/rapid"

	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/constraint"
)

// sample is a type, cells of it, and keywords that suit it.
type sample struct {
	t        *schema.Type
	cells    []string
	keywords []string
	// inner is the sample whose schemas stand for SUB.
	inner *sample
}

func samples() []*sample {
	numeric := strings.Fields(`"minimum":1 "minimum":0.1 "maximum":3 "maximum":0.3 "exclusiveMinimum":-1 "exclusiveMaximum":1.5
		"multipleOf":2 "multipleOf":0.1 "maximum":9007199254740992 "minimum":0.10000000000000000001 "const":3 "enum":[0,2]
		"type":"integer"`)
	optional, text := &schema.Type{Kind: schema.KindInt, Optional: true}, &schema.Type{Kind: schema.KindString}
	pair := &schema.Struct{Name: "pair", Fields: []*schema.Column{
		{Name: "a", Type: optional}, {Name: "b", Index: 1, Type: optional},
	}}
	ints := &sample{t: optional, cells: []string{"-1", "0", "1", "2", "3", "9007199254740993"}, keywords: numeric}
	fractions := []string{"-1", "0", "0.1", "0.3", "0.25", "1.5", "3"}
	return []*sample{
		ints,
		{t: &schema.Type{Kind: schema.KindUint64}, cells: []string{"0", "3", "18446744073709551615"}, keywords: numeric},
		{t: &schema.Type{Kind: schema.KindDecimal}, cells: fractions, keywords: numeric},
		{t: &schema.Type{Kind: schema.KindFloat}, cells: fractions, keywords: numeric},
		{t: &schema.Type{Kind: schema.KindDuration}, cells: []string{"100ms", "1500ms", "3s", "1h"}, keywords: numeric},
		{t: text, cells: []string{"a", "ab", "剑盾", "a@b.example", `"`}, keywords: []string{
			`"minLength":2`, `"maxLength":2`, `"pattern":"^a"`, `"format":"email"`, `"const":"a"`, `"enum":["ab","\""]`, `"type":"string"`,
		}},
		{
			t:     &schema.Type{Kind: schema.KindList, Elem: optional},
			cells: []string{"", "1", "1|2", "2|2", "3||0", "0|1|2|3"}, inner: ints,
			keywords: strings.Fields(`"minItems":1 "maxItems":2 "uniqueItems":true "items":SUB "prefixItems":[SUB] "contains":SUB
				"contains":SUB,"maxContains":1 "unevaluatedItems":SUB "const":[1,2]`),
		},
		{
			t:     &schema.Type{Kind: schema.KindMap, Key: text, Elem: optional},
			cells: []string{"", "a:1", "b:2|a:0", "cc:3|a:"}, inner: ints,
			keywords: strings.Fields(`"minProperties":1 "maxProperties":1 "required":["a"] "properties":{"a":SUB}
				"additionalProperties":SUB "additionalProperties":false "patternProperties":{"^[bc]":SUB}
				"propertyNames":{"maxLength":1} "dependentRequired":{"a":["b"]} "unevaluatedProperties":SUB`),
		},
		{
			t:     &schema.Type{Kind: schema.KindStruct, Struct: pair},
			cells: []string{"1:2", "0:", ":3", "3:3"}, inner: ints,
			keywords: strings.Fields(`"properties":{"a":SUB} "properties":{"a":SUB,"b":SUB} "additionalProperties":SUB
				"unevaluatedProperties":SUB`),
		},
	}
}

var combinators = []string{
	`"not":SELF`, `"allOf":[SELF,SELF]`, `"anyOf":[SELF,SELF]`, `"oneOf":[SELF,SELF]`, `"if":SELF,"then":SELF,"else":SELF`,
}

func (s *sample) draw(r *rapid.T, depth int) string {
	choices := s.keywords
	if depth < 2 {
		choices = slices.Concat(choices, combinators)
	}
	byName := map[string]string{}
	for _, keyword := range rapid.SliceOfN(rapid.SampledFrom(choices), 1, 3).Draw(r, "keywords") {
		for strings.Contains(keyword, "SELF") {
			keyword = strings.Replace(keyword, "SELF", s.draw(r, depth+1), 1)
		}
		for strings.Contains(keyword, "SUB") {
			keyword = strings.Replace(keyword, "SUB", s.inner.draw(r, depth+1), 1)
		}
		name, _, _ := strings.Cut(keyword, ":")
		byName[name] = keyword
	}
	return "{" + strings.Join(slices.Sorted(maps.Values(byName)), ",") + "}"
}

func validatorFor(tb rapid.TB, document string) *jsonschema.Schema {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat = true
	if err := compiler.AddResource("test:///schema", strings.NewReader(document)); err != nil {
		tb.Fatal(err)
	}
	return compiler.MustCompile("test:///schema")
}

// exported returns a value's JSON form as the validator takes it.
func exported(tb rapid.TB, t *schema.Type, value schema.Value) (decoded any) {
	decoder := json.NewDecoder(bytes.NewReader(t.AppendJSON(nil, value)))
	decoder.UseNumber()
	if err := decoder.Decode(&decoded); err != nil || !value.IsSet() {
		tb.Fatalf("%q is no %s: %v", t.Text(value), t, err)
	}
	return decoded
}

func TestTypedTestsAgreeWithTheValidator(t *testing.T) {
	testenv.Seeded(t, 600)
	all, verdicts := samples(), map[bool]int{}
	rapid.Check(t, func(r *rapid.T) {
		s := rapid.SampledFrom(all).Draw(r, "sample")
		document := `{"allOf":[` + s.draw(r, 0) + `]}`
		tree, _ := yamltree.ParseJSON([]byte(document))
		constraints, mistakes := constraint.Context{}.Column(&schema.Column{Name: "c", Type: s.t}, tree)
		if mistakes != nil {
			if !strings.Contains(mistakes[0].Message.String(), "could satisfy both") {
				r.Fatalf("%s: %v", document, mistakes)
			}
			return
		}
		name, argument := constraints[0].Keyword()
		for _, document := range []string{document, fmt.Sprintf("{%q:%s}", name, argument)} {
			validator := validatorFor(r, document)
			for _, cell := range s.cells {
				value, _ := s.t.ParseText(cell, schema.Reading{})
				violation, err := constraints[0].Test(value), validator.Validate(exported(r, s.t, value))
				verdicts[err == nil]++
				if (violation == nil) != (err == nil) {
					r.Fatalf("%s on %q: we say %v, and the validator %v", document, cell, violation, err)
				}
			}
		}
	})
	if verdicts[true] < 500 || verdicts[false] < 500 {
		t.Errorf("too few of one verdict: %v", verdicts)
	}
}
