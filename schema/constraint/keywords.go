// Package constraint compiles the JSON Schema keywords on a column, and a
// table's row schema, into checks whose messages a designer can act on.
//
// It is a stage of the compiler and may change in any release.
package constraint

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

// Keyword is a JSON Schema keyword that a column may have.
type Keyword struct {
	Name string
	// Takes lists the JSON types of its argument, with spaces between; empty means any.
	Takes string
	Doc   string

	on subject
}

const (
	aBound  = "number string"
	aSchema = "object boolean"
)

// Keywords lists them all, save `type` and `default`, which a column has in a sense of its own.
var Keywords = []Keyword{
	{"minimum", aBound, "The least value allowed. A chance, duration or date may be written as in a cell: 5%, 90s, 2026-03-04.", onNumbers},
	{"maximum", aBound, "The greatest value allowed. A chance, duration or date may be written as in a cell: 5%, 90s, 2026-03-04.", onNumbers},
	{"exclusiveMinimum", aBound, "Values must be above this.", onNumbers},
	{"exclusiveMaximum", aBound, "Values must be below this.", onNumbers},
	{"multipleOf", aBound, "Values must be a whole multiple of this.", onNumbers},
	{"minLength", "integer", "The fewest characters allowed.", onTexts},
	{"maxLength", "integer", "The most characters allowed.", onTexts},
	{"pattern", "string number", "A regular expression that the text must match. Use ^ and $ to match all of it.", onTexts},
	{"format", "string", "A standard form that the text must have, such as email, uri or uuid.", onTexts},
	{"enum", "array", "The only values allowed.", onAnything},
	{"const", "", "The only value allowed.", onAnything},
	{"minItems", "integer", "The fewest entries allowed in a list.", onLists},
	{"maxItems", "integer", "The most entries allowed in a list.", onLists},
	{"uniqueItems", "boolean", "No entry of the list may be repeated.", onLists},
	{"items", aSchema, "Keywords that each entry of the list must satisfy: {minimum: 1}.", onLists},
	{"prefixItems", "array", "Keywords for the list's first entry, its second, and so on.", onLists},
	{"contains", aSchema, "Keywords that some entry of the list must satisfy.", onLists},
	{"minContains", "integer", "The fewest entries that must satisfy `contains`.", onLists},
	{"maxContains", "integer", "The most entries that may satisfy `contains`.", onLists},
	{"unevaluatedItems", aSchema, "Keywords for the entries that no other keyword has looked at.", onLists},
	{"minProperties", "integer", "The fewest entries allowed in a map.", onMaps},
	{"maxProperties", "integer", "The most entries allowed in a map.", onMaps},
	{"required", "array", "Keys that the map must have.", onRecords},
	{"properties", "object", "Keywords for a struct's fields, or a map's values, by name.", onRecords},
	{"patternProperties", "object", "Keywords for the values whose keys match a regular expression.", onRecords},
	{"additionalProperties", aSchema, "Keywords for each of a map's values that `properties` does not name.", onRecords},
	{"unevaluatedProperties", aSchema, "Keywords for the values that no other keyword has looked at.", onRecords},
	{"propertyNames", aSchema, "Keywords that each of a map's keys must satisfy, as text.", onMaps},
	{"dependentRequired", "object", "For a key of the map, the other keys that must come with it.", onMaps},
	{"dependentSchemas", "object", "For a key of the map, keywords that apply when it is there.", onMaps},
	{"allOf", "array", "Sets of keywords, all of which must be satisfied.", onAnything},
	{"anyOf", "array", "Sets of keywords, at least one of which must be satisfied.", onAnything},
	{"oneOf", "array", "Sets of keywords, exactly one of which must be satisfied.", onAnything},
	{"not", aSchema, "Keywords that the value must not satisfy.", onAnything},
	{"if", aSchema, "Keywords that choose between `then` and `else`.", onAnything},
	{"then", aSchema, "Keywords that apply where `if` is satisfied.", onAnything},
	{"else", aSchema, "Keywords that apply where `if` is not satisfied.", onAnything},
	{"$ref", "string", "Keywords kept elsewhere: #/$defs/name, or a file of the project.", onAnything},
	{"$defs", "object", "Named sets of keywords, for `$ref`.", onNothing},
	{"title", "string", "A short name, for readers of this file.", onNothing},
	{"description", "string", "Serves as `doc` where that is not given.", onNothing},
	{"$comment", "string", "A note for readers of this file.", onNothing},
	{"examples", "array", "Sample values, for readers of this file.", onNothing},
	{"deprecated", "boolean", "Tells readers of this file that the column is on its way out.", onNothing},
}
