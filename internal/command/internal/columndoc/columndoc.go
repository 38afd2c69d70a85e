// Package columndoc says in a designer's words what a column takes.
package columndoc

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
)

// Rules returns a sentence for each thing that a column, or a field, asks of its cells.
func Rules(table *schema.Table, c *schema.Column) []string {
	rules := append(form(table, c.Type), blankRule(table, c))
	if c.Type.None != "" {
		rules = append(rules, message.String("{value} means nothing.", c.Type.None))
	}
	if c.Type.Holds(func(t *schema.Type) bool { return t.Escapes }) {
		rules = append(rules, message.String(`Type \n for a line break, \t for a tab, and \\ for a backslash.`))
	}
	if table.Names == c {
		rules = append(rules, message.String("Names the row in the game's code, so no two rows have the same."))
	}
	for _, constraint := range c.Constraints {
		rules = append(rules, constraintRule(table, c.Type, constraint))
	}
	rules = append(rules, lists.Map(c.WonFrom, wonFromRule)...)
	if slices.Contains(table.Key, c) {
		rules = append(rules, message.String("The key: no two rows have the same{? {columns:and}}.", namesIfSeveral(table.Key)))
	}
	for _, set := range table.Unique {
		if slices.Contains(set, c) {
			rules = append(rules, message.String("Unique: no two rows have the same{? {columns:and}}.", namesIfSeveral(set)))
		}
	}
	if table.Pool != nil && table.Pool.Weight == c {
		rules = append(rules, weightRule(table.Pool))
	}
	if table.Ladder != nil && table.Ladder.Threshold == c {
		rules = append(rules, message.String("Rises with {step}.", table.Ladder.Step.Name))
	}
	if c.Only != nil {
		rules = append(rules, message.String("Goes only to {targets:and}.", c.Only))
	}
	return rules
}

// Asserts says what each of the table's asserts demands. A message is what a row that fails is told, so it is no rule by itself.
func Asserts(table *schema.Table) []string {
	return lists.Map(table.Asserts, func(assert schema.Assert) string {
		return message.String("This must be true: {rule}{? (if it is not: {message})}", assert.That, assert.Message)
	})
}

func blankRule(table *schema.Table, c *schema.Column) string {
	switch kind := c.Type.Kind; {
	case c.Fill:
		return message.String("A blank repeats the value above.")
	case c.Default != nil && c.Type.Text(*c.Default) != "":
		return message.String("A blank means {value}.", c.Type.TextIn(*c.Default, zoneOf(table)))
	case c.Default != nil, c.Type.Optional, kind == schema.KindList, kind == schema.KindFlags, kind == schema.KindMap:
		return message.String("May be blank.")
	case c.Type.Nullable() && (kind == schema.KindUnion || kind == schema.KindRef && c.Type.Ref.By != nil):
		return message.String("Blank only where nothing is called for.")
	}
	return message.String("Must be filled in.")
}

func namesIfSeveral(set []*schema.Column) []string {
	if len(set) == 1 {
		return nil
	}
	return schema.Names(set)
}

func weightRule(pool *schema.Pool) string {
	switch {
	case pool.Independent:
		return message.String("Each row is rolled alone.")
	case pool.Total == nil:
		return message.String("A weight, relative to the others in its draw.")
	}
	total := cmp.Or(measureText(pool.Weight.Type, *pool.Total), words.Grouped(pool.Total.Text()))
	if pool.Remainder {
		return message.String("The weights of a draw add up to at most {total}; the rest is no drop.", total)
	}
	return message.String("The weights of a draw add up to {total}.", total)
}

// ownMark starts a keyword whose argument is not standard JSON Schema, as for a chance or a date.
const ownMark = "x-"

func constraintRule(table *schema.Table, t *schema.Type, constraint schema.Constraint) string {
	name, argument := constraint.Keyword()
	if choices := choicesIn(name, argument); choices != nil && name == "enum" {
		local := func(choice string) string { return localTime(table, t, choice) }
		return message.String("Only {choices:or}.", lists.Map(choices, local))
	}
	if name == "uniqueItems" && argument == "true" {
		return message.String("No entry twice.")
	}
	text := localTime(table, t, unquoted(argument))
	if number, isNumber := exact.Parse(text); isNumber {
		text = cmp.Or(measureText(t, number), text)
	}
	if rule, known := keywordRules[strings.TrimPrefix(name, ownMark)]; known {
		return rule.With("value", text).String()
	}
	if demand, isWorded := constraint.(fmt.Stringer); isWorded {
		return message.String("Must be {demand}.", demand)
	}
	return name + ": " + argument
}

func zoneOf(table *schema.Table) *time.Location { return cmp.Or(table.Reading.Zone, time.UTC) }

// localTime rewrites a keyword's time, which is in UTC, as the table's sheets would have it. Any other text stays.
func localTime(table *schema.Table, t *schema.Type, text string) string {
	if t.Kind != schema.KindDateTime {
		return text
	}
	value, err := t.ParseText(text, schema.Reading{})
	if err != nil {
		return text
	}
	return t.TextIn(value, zoneOf(table))
}

var keywordRules = map[string]message.Text{
	"minimum":          message.New("At least {@value}."),
	"maximum":          message.New("At most {@value}."),
	"exclusiveMinimum": message.New("Above {@value}."),
	"exclusiveMaximum": message.New("Below {@value}."),
	"multipleOf":       message.New("A multiple of {@value}."),
	"minLength":        message.New("At least {@value} {@value:character|characters}."),
	"maxLength":        message.New("At most {@value} {@value:character|characters}."),
	"minItems":         message.New("At least {@value} {@value:entry|entries}."),
	"maxItems":         message.New("At most {@value} {@value:entry|entries}."),
	"pattern":          message.New("Matches {@value}."),
	"format":           message.New("In the form of {@value}."),
	"const":            message.New("Always {@value}."),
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
		bound, ok = exact.Parse(unquoted(argument))
		if ok {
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
