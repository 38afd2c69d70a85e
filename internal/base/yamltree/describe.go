package yamltree

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/words"
)

// Describe names the value for a message.
func (n *Node) Describe() string {
	switch {
	case n.Kind == List:
		return "a list"
	case n.Kind == Map:
		return "a map"
	case n.IsEmpty():
		return "nothing"
	case !n.Plain:
		return "the text " + words.Quote(n.Text)
	}
	return words.Quote(n.Text)
}

// DescribeTypes names JSON Schema's types in plain words: "a list or a map".
func DescribeTypes(types []string) string {
	plain := map[string]string{
		"string": "text", "number": "a number", "integer": "a whole number", "boolean": "true or false",
		"array": "a list", "object": "a map", "null": "blank",
	}
	// Text that may look like anything else is just text.
	anyText := slices.Contains(types, "string") && slices.Contains(types, "number") && slices.Contains(types, "boolean")
	var names []string
	for _, name := range types {
		if !anyText || name == "string" || name == "array" || name == "object" {
			names = append(names, plain[name])
		}
	}
	return words.Or(names)
}

// Is reports whether the value has the JSON Schema type of that name.
func (n *Node) Is(jsonType string) bool {
	digits, isNumber := n.Number()
	switch jsonType {
	case "array":
		return n.Kind == List
	case "object":
		return n.Kind == Map
	case "null":
		return n.IsNull()
	case "boolean":
		return n.IsTrue() || n.IsFalse()
	case "number":
		return isNumber
	case "integer":
		value, ok := exact.Parse(string(digits))
		return ok && value.IsInt()
	}
	return n.Kind == Scalar && !isNumber && !n.IsNull() && !n.Is("boolean")
}
