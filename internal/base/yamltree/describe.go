package yamltree

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/message"
)

// Describe names the value for a message.
func (n *Node) Describe() message.Text {
	switch {
	case n.Kind == List:
		return message.New("a list")
	case n.Kind == Map:
		return message.New("a map")
	case n.IsEmpty():
		return message.New("nothing")
	case !n.Plain:
		return message.New("the text {text:quoted}", n.Text)
	}
	return message.New("{text:quoted}", n.Text)
}

var typeNames = map[string]message.Text{
	"string":  message.New("text"),
	"number":  message.New("a number"),
	"integer": message.New("a whole number"),
	"boolean": message.New("true or false"),
	"array":   message.New("a list"),
	"object":  message.New("a map"),
	"null":    message.New("blank"),
}

// DescribeTypes names JSON Schema's types in plain words: "a list or a map".
func DescribeTypes(types []string) message.Text {
	// Text that may look like anything else is just text.
	anyText := slices.Contains(types, "string") && slices.Contains(types, "number") && slices.Contains(types, "boolean")
	var names []message.Text
	for _, name := range types {
		if !anyText || name == "string" || name == "array" || name == "object" {
			names = append(names, typeNames[name])
		}
	}
	return message.New("{types:or}", names)
}

// Is reports whether the value has the JSON Schema type of that name.
func (n *Node) Is(jsonType string) bool {
	_, isNumber := n.Number()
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
		value, ok := n.Exact()
		return ok && value.IsInt()
	}
	return n.Kind == Scalar && !isNumber && !n.IsNull() && !n.Is("boolean")
}
