// Package constraint compiles the JSON Schema keywords on a column, and a
// table's row schema, into checks whose messages a designer can act on.
//
// Compiling refuses keywords that would check nothing, and rewrites the others in
// standard form. The common ones are then tested on typed values, and the rest
// by a JSON Schema validator.
//
// It is a stage of the compiler. Programs call schema/project.
package constraint

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
)

// subject is the sort of JSON value that a keyword has an effect on.
type subject uint8

const (
	onAnything subject = iota
	onNumbers
	onTexts
	onLists
	// onRecords covers rows, structs and maps; only a map's keys differ from one value to the next.
	onRecords
	onMaps
	// onNothing is for keywords that only describe.
	onNothing
)

func (on subject) fits(t *schema.Type) bool {
	switch on {
	case onNumbers:
		return t.IsMeasurable()
	case onTexts:
		return jsonKind(t) == "string"
	case onLists:
		return jsonKind(t) == "array"
	case onRecords:
		return jsonKind(t) == "object"
	case onMaps:
		return t.Kind == schema.KindMap
	default:
		return true
	}
}

// Keyword is a JSON Schema keyword that a column may have.
type Keyword struct {
	Name string
	// Takes lists the JSON types of its argument, with spaces between; empty means any.
	Takes string
	Doc   string

	on  subject
	doc message.Template
}

func keyword(name, takes string, on subject, doc message.Template) Keyword {
	return Keyword{Name: name, Takes: takes, Doc: doc.Text().Stored(), on: on, doc: doc}
}

// About returns Doc as a message.
func (k Keyword) About() message.Text { return k.doc.Text() }

const (
	aBound  = "number string"
	aSchema = "object boolean"
)

// Keywords lists them all, save `type` and `default`, which a column has in a sense of its own.
var Keywords = []Keyword{
	keyword("minimum", aBound, onNumbers,
		"The least value allowed. A chance, duration or date may be written as in a cell: 5%, 90s, 2026-03-04."),
	keyword("maximum", aBound, onNumbers,
		"The greatest value allowed. A chance, duration or date may be written as in a cell: 5%, 90s, 2026-03-04."),
	keyword("exclusiveMinimum", aBound, onNumbers, "Values must be above this."),
	keyword("exclusiveMaximum", aBound, onNumbers, "Values must be below this."),
	keyword("multipleOf", aBound, onNumbers, "Values must be a whole multiple of this."),
	keyword("minLength", "integer", onTexts, "The fewest characters allowed."),
	keyword("maxLength", "integer", onTexts, "The most characters allowed."),
	keyword("pattern", "string number", onTexts, "A regular expression that the text must match. Use ^ and $ to match all of it."),
	keyword("format", "string", onTexts, "A standard form that the text must have, such as email, uri or uuid."),
	keyword("enum", "array", onAnything, "The only values allowed."),
	keyword("const", "", onAnything, "The only value allowed."),
	keyword("minItems", "integer", onLists, "The fewest entries allowed in a list."),
	keyword("maxItems", "integer", onLists, "The most entries allowed in a list."),
	keyword("uniqueItems", "boolean", onLists, "No entry of the list may be repeated."),
	keyword("items", aSchema, onLists, "Keywords that each entry of the list must satisfy: {{minimum: 1}}."),
	keyword("prefixItems", "array", onLists, "Keywords for the list's first entry, its second, and so on."),
	keyword("contains", aSchema, onLists, "Keywords that some entry of the list must satisfy."),
	keyword("minContains", "integer", onLists, "The fewest entries that must satisfy `contains`."),
	keyword("maxContains", "integer", onLists, "The most entries that may satisfy `contains`."),
	keyword("unevaluatedItems", aSchema, onLists, "Keywords for the entries that no other keyword has looked at."),
	keyword("minProperties", "integer", onMaps, "The fewest entries allowed in a map."),
	keyword("maxProperties", "integer", onMaps, "The most entries allowed in a map."),
	keyword("required", "array", onRecords, "Keys that the map must have."),
	keyword("properties", "object", onRecords, "Keywords for a struct's fields, or a map's values, by name."),
	keyword("patternProperties", "object", onRecords, "Keywords for the values whose keys match a regular expression."),
	keyword("additionalProperties", aSchema, onRecords, "Keywords for each of a map's values that `properties` does not name."),
	keyword("unevaluatedProperties", aSchema, onRecords, "Keywords for the values that no other keyword has looked at."),
	keyword("propertyNames", aSchema, onMaps, "Keywords that each of a map's keys must satisfy, as text."),
	keyword("dependentRequired", "object", onMaps, "For a key of the map, the other keys that must come with it."),
	keyword("dependentSchemas", "object", onMaps, "For a key of the map, keywords that apply when it is there."),
	keyword("allOf", "array", onAnything, "Sets of keywords, all of which must be satisfied."),
	keyword("anyOf", "array", onAnything, "Sets of keywords, at least one of which must be satisfied."),
	keyword("oneOf", "array", onAnything, "Sets of keywords, exactly one of which must be satisfied."),
	keyword("not", aSchema, onAnything, "Keywords that the value must not satisfy."),
	keyword("if", aSchema, onAnything, "Keywords that choose between `then` and `else`."),
	keyword("then", aSchema, onAnything, "Keywords that apply where `if` is satisfied."),
	keyword("else", aSchema, onAnything, "Keywords that apply where `if` is not satisfied."),
	keyword("$ref", "string", onAnything, "Keywords kept elsewhere: #/$defs/name, or a file of the project."),
	keyword("$defs", "object", onNothing, "Named sets of keywords, for `$ref`."),
	keyword("title", "string", onNothing, "A short name, for readers of this file."),
	keyword("description", "string", onNothing, "Serves as `doc` where that is not given."),
	keyword("$comment", "string", onNothing, "A note for readers of this file."),
	keyword("examples", "array", onNothing, "Sample values, for readers of this file."),
	keyword("deprecated", "boolean", onNothing, "Tells readers of this file that the column is on its way out."),
}

// allKeywords adds those that a schema may have and a column may not.
var allKeywords = append(slices.Clip(Keywords),
	keyword("type", "string array null", onAnything, "The JSON type that the value must have."),
	keyword("dependencies", "object", onMaps, "For a key of the map, the keys or the keywords that come with it."),
	keyword("default", "", onNothing, ""),
	keyword("definitions", "object", onNothing, ""),
	keyword("$schema", "string", onNothing, ""),
	keyword("$id", "string", onNothing, ""),
	keyword("$anchor", "string", onNothing, ""),
	keyword("readOnly", "boolean", onNothing, ""),
	keyword("writeOnly", "boolean", onNothing, ""),
)

// findKeyword returns nil if the list has none of that name.
func findKeyword(list []Keyword, name string) *Keyword {
	if at := slices.IndexFunc(list, func(k Keyword) bool { return k.Name == name }); at >= 0 {
		return &list[at]
	}
	return nil
}

// currentName returns what draft 2020-12 calls a keyword, which may be in draft 7's form.
func currentName(n *node, written string) string {
	items := n.Get("items")
	switch isTuple := items != nil && items.Kind == yamltree.List && !n.Has("prefixItems"); {
	case isTuple && written == "items":
		return "prefixItems"
	case isTuple && written == "additionalItems":
		return "items"
	case strings.HasPrefix(written, "x-"):
		// By custom these are notes for other tools.
		return "default"
	}
	return written
}
