package schema

import (
	"bytes"
	"encoding/json"
)

// JSONSchema is the part of JSON Schema that describes our types.
type JSONSchema struct {
	Title                string        `json:"title,omitempty"`
	Description          string        `json:"description,omitempty"`
	Type                 string        `json:"type,omitempty"`
	Format               string        `json:"format,omitempty"`
	Pattern              string        `json:"pattern,omitempty"`
	Enum                 []string      `json:"enum,omitempty"`
	Minimum              json.Number   `json:"minimum,omitempty"`
	Maximum              json.Number   `json:"maximum,omitempty"`
	Items                *JSONSchema   `json:"items,omitempty"`
	UniqueItems          bool          `json:"uniqueItems,omitempty"`
	Properties           Properties    `json:"properties,omitempty"`
	Required             []string      `json:"required,omitempty"`
	PropertyNames        *JSONSchema   `json:"propertyNames,omitempty"`
	AdditionalProperties *JSONSchema   `json:"additionalProperties,omitempty"`
	AnyOf                []*JSONSchema `json:"anyOf,omitempty"`
	// Never makes this the schema that nothing satisfies: false.
	Never bool `json:"-"`
}

// MarshalJSON writes false for the schema that nothing satisfies.
func (s *JSONSchema) MarshalJSON() ([]byte, error) {
	if s.Never {
		return []byte("false"), nil
	}
	type fields JSONSchema
	return json.Marshal((*fields)(s))
}

// Property is one member of an object's schema.
type Property struct {
	Name   string
	Schema *JSONSchema
}

// Properties is a JSON object that keeps its order.
type Properties []Property

// MarshalJSON writes the properties as one object.
func (p Properties) MarshalJSON() ([]byte, error) {
	members := make([][]byte, len(p))
	for i, property := range p {
		value, err := json.Marshal(property.Schema)
		if err != nil {
			return nil, err
		}
		members[i] = append(append(AppendJSONString(nil, property.Name), ':'), value...)
	}
	return append(append([]byte{'{'}, bytes.Join(members, []byte{','})...), '}'), nil
}

// RecordSchema describes the JSON object that holds these columns or fields.
func RecordSchema(title, doc string, columns []*Column) *JSONSchema {
	record := &JSONSchema{
		Title: title, Description: doc, Type: "object",
		Required: Names(columns), AdditionalProperties: &JSONSchema{Never: true},
	}
	for _, column := range columns {
		described := column.Type.JSONSchema()
		if column.Doc != "" {
			described.Description = column.Doc
		}
		record.Properties = append(record.Properties, Property{column.Name, described})
	}
	return record
}

// AppendJSONString appends valid UTF-8 text as a JSON string.
func AppendJSONString(out []byte, text string) []byte {
	const hex = "0123456789abcdef"
	out = append(out, '"')
	start := 0
	for i := range len(text) {
		c := text[i]
		if c >= ' ' && c != '"' && c != '\\' && c != 0x7f {
			continue
		}
		out = append(out, text[start:i]...)
		start = i + 1
		switch c {
		case '"', '\\':
			out = append(out, '\\', c)
		case '\n':
			out = append(out, `\n`...)
		case '\t':
			out = append(out, `\t`...)
		default:
			out = append(out, '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
		}
	}
	return append(append(out, text[start:]...), '"')
}

type jsonAppender = func(out []byte, row int) []byte

// JSONAppender returns a function that appends a row's value as t.AppendJSON
// does. For the commonest types it reads the vector directly, since putting a
// Value together costs more than writing it.
func (v *Vector) JSONAppender(t *Type) func(out []byte, row int) []byte {
	general := func(out []byte, row int) []byte { return t.AppendJSON(out, v.At(row)) }
	var direct jsonAppender
	if vectorJSON := t.plainBehaviour().vectorJSON; vectorJSON != nil {
		direct = vectorJSON(t.Plain(), v)
	}
	switch {
	case direct == nil:
		return general
	case len(v.tags) == 0:
		return direct
	}
	return func(out []byte, row int) []byte {
		if !v.isSet(row) {
			return general(out, row)
		}
		return direct(out, row)
	}
}
