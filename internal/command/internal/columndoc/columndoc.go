// Package columndoc says in a designer's words what a column takes.
package columndoc

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
)

// Rules returns a sentence for each thing that a column, or a field, asks of its cells.
func Rules(table *schema.Table, c *schema.Column) []string {
	rules := append(Form(table, c.Type), blankRule(c))
	for _, constraint := range c.Constraints {
		rules = append(rules, constraintRule(c.Type, constraint))
	}
	if slices.Contains(table.Key, c) {
		rules = append(rules, uniqueRule("The key", table.Key))
	}
	for _, set := range table.Unique {
		if slices.Contains(set, c) {
			rules = append(rules, uniqueRule("Unique", set))
		}
	}
	if pool := table.Pool; pool != nil && pool.Weight == c {
		rules = append(rules, weightRule(pool))
	}
	if ladder := table.Ladder; ladder != nil && ladder.Threshold == c {
		rules = append(rules, "Rises with "+ladder.Step.Name+".")
	}
	if c.Only != nil {
		rules = append(rules, "Goes only to "+words.And(c.Only)+".")
	}
	return rules
}

// Asserts returns the table's asserts, each by its message if it has one.
func Asserts(table *schema.Table) []string {
	rules := make([]string, len(table.Asserts))
	for i, assert := range table.Asserts {
		if rules[i] = assert.Message; assert.Message == "" {
			rules[i] = assert.That
		}
	}
	return rules
}

func blankRule(c *schema.Column) string {
	switch kind := c.Type.Kind; {
	case c.Fill:
		return "A blank repeats the value above."
	case c.Default != nil && c.Type.Text(*c.Default) != "":
		return "A blank means " + c.Type.Text(*c.Default) + "."
	case c.Default != nil, c.Type.Optional, kind == schema.KindList, kind == schema.KindFlags, kind == schema.KindMap:
		return "May be blank."
	case c.Type.Nullable() && (kind == schema.KindUnion || c.Type.Ref.By != nil):
		return "Blank only where nothing is called for."
	}
	return "Must be filled in."
}

func uniqueRule(noun string, set []*schema.Column) string {
	if len(set) == 1 {
		return noun + ": no two rows have the same."
	}
	return noun + ": no two rows have the same " + words.And(schema.Names(set)) + "."
}

func weightRule(pool *schema.Pool) string {
	switch {
	case pool.Independent:
		return "Each row is rolled alone."
	case pool.Total == nil:
		return "A weight, relative to the others in its draw."
	}
	total := words.Grouped(pool.Total.Text())
	if pool.Weight.Type.Kind == schema.KindChance {
		total = pool.Total.Mul(exact.Int(100)).Text() + "%"
	}
	if pool.Remainder {
		return "The weights of a draw add up to at most " + total + "; the rest is no drop."
	}
	return "The weights of a draw add up to " + total + "."
}

// ownMark starts a keyword whose argument is not standard JSON Schema, as for a chance or a date.
const ownMark = "x-"

var keywordWords = map[string][2]string{
	"minimum": {"At least ", ""}, "maximum": {"At most ", ""},
	"exclusiveMinimum": {"Above ", ""}, "exclusiveMaximum": {"Below ", ""}, "multipleOf": {"A multiple of ", ""},
	"minLength": {"At least ", " characters"}, "maxLength": {"At most ", " characters"},
	"minItems": {"At least ", " entries"}, "maxItems": {"At most ", " entries"},
	"pattern": {"Matches ", ""}, "format": {"In the form of ", ""}, "const": {"Always ", ""},
}

func constraintRule(t *schema.Type, constraint schema.Constraint) string {
	name, argument := constraint.Keyword()
	if choices := choicesIn(name, argument); choices != nil && name == "enum" {
		return "Only " + words.Or(choices) + "."
	}
	if name == "uniqueItems" && argument == "true" {
		return "No entry twice."
	}
	around, known := keywordWords[strings.TrimPrefix(name, ownMark)]
	if !known {
		return name + ": " + argument
	}
	text := unquoted(argument)
	if number, isNumber := exact.Parse(text); isNumber && t.Kind == schema.KindChance {
		text = number.Mul(exact.Int(100)).Text() + "%"
	} else if isNumber && t.Kind == schema.KindDuration {
		text = time.Duration(number.Float() * float64(time.Second)).String()
	}
	return around[0] + text + around[1] + "."
}

// Choices returns the only values that a column's keywords allow, or nil.
func Choices(c *schema.Column) []string {
	for _, constraint := range c.Constraints {
		if choices := choicesIn(constraint.Keyword()); choices != nil {
			return choices
		}
	}
	return nil
}

func choicesIn(keyword, argument string) (choices []string) {
	if keyword == "const" {
		argument = "[" + argument + "]"
	} else if keyword != "enum" {
		return nil
	}
	var list []json.RawMessage
	if json.Unmarshal([]byte(argument), &list) != nil {
		return nil
	}
	for _, choice := range list {
		if text := string(choice); text != "null" {
			choices = append(choices, unquoted(text))
		}
	}
	return choices
}

// Bound returns the argument of a numeric keyword, in the terms of [schema.Type.Exact]; for a length, as it is.
func Bound(c *schema.Column, keyword string) (bound exact.Rat, ok bool) {
	for _, constraint := range c.Constraints {
		name, argument := constraint.Keyword()
		if strings.TrimPrefix(name, ownMark) != keyword {
			continue
		}
		if bound, ok = exact.Parse(unquoted(argument)); ok {
			return bound, true
		}
		if value, err := c.Type.ParseText(unquoted(argument), schema.Reading{}); err == nil && value.IsSet() && c.Type.IsMeasurable() {
			return c.Type.Exact(value), true
		}
	}
	return bound, false
}

func unquoted(argument string) string {
	var text string
	if json.Unmarshal([]byte(argument), &text) != nil {
		return argument
	}
	return text
}
