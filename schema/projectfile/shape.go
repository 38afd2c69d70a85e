package projectfile

import (
	"encoding/json"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
)

// shape is a JSON Schema, as far as the project file's own needs one. [shape.brokenBy] knows each keyword.
type shape struct {
	Dialect     string   `json:"$schema,omitempty"`
	Title       string   `json:"title,omitempty"`
	Description string   `json:"description,omitempty"`
	Types       []string `json:"type,omitempty"`
	Choices     []any    `json:"enum,omitempty"`
	Examples    []string `json:"examples,omitempty"`
	Minimum     int      `json:"minimum,omitempty"`
	Maximum     int64    `json:"maximum,omitempty"`
	MinLength   int      `json:"minLength,omitempty"`

	Items    *shape `json:"items,omitempty"`
	MinItems int    `json:"minItems,omitempty"`
	MaxItems int    `json:"maxItems,omitempty"`

	Required      []string          `json:"required,omitempty"`
	Settings      map[string]*shape `json:"properties,omitempty"`
	Others        *shape            `json:"additionalProperties,omitempty"`
	MinProperties int               `json:"minProperties,omitempty"`

	If   *shape `json:"if,omitempty"`
	Then *shape `json:"then,omitempty"`
	Else *shape `json:"else,omitempty"`

	// about gives the Description, and the hint for a wrong value.
	about message.Text
	// never is the schema that nothing satisfies.
	never bool
}

type settings = map[string]*shape

// MarshalJSON words the description, and writes false for the schema that nothing satisfies.
func (s *shape) MarshalJSON() ([]byte, error) {
	if s.never {
		return []byte("false"), nil
	}
	type fields shape
	written := fields(*s)
	written.Description = s.about.String()
	return json.Marshal(written)
}

// typed describes a value of these JSON types, which have spaces between them.
func typed(types string, description message.Template) *shape {
	return &shape{Types: strings.Fields(types), about: description.Text()}
}

// text describes a name or other text, which YAML may take for a number or a bool.
func text(description message.Template) *shape {
	return &shape{Types: []string{"string", "number", "boolean"}, about: description.Text(), MinLength: 1}
}

// cell describes a value that is read as a cell would be.
func cell(description message.Template) *shape {
	return typed("string number boolean null", description)
}

func flag(description message.Template) *shape { return typed("boolean", description) }

func counting(maximum int64, description message.Template) *shape {
	return &shape{Types: []string{"integer"}, about: description.Text(), Minimum: 1, Maximum: maximum}
}

func choice(choices []any, description message.Template) *shape {
	return &shape{about: description.Text(), Choices: choices}
}

// record describes a map with these settings and no others.
func record(description message.Template, known settings, required ...string) *shape {
	s := named(description, &shape{never: true})
	s.Settings, s.Required = known, required
	return s
}

// named describes a map whose keys are the user's own names.
func named(description message.Template, each *shape) *shape {
	return &shape{Types: []string{"object"}, about: description.Text(), Others: each}
}

func list(description message.Template, each *shape) *shape {
	return typed("", description).orList(each)
}

// texts describes one text, or a list of at least one.
func texts(description message.Template) *shape { return text(description).orList(text("")).filled() }

// or also allows these JSON types.
func (s *shape) or(types string) *shape {
	s.Types = append(s.Types, strings.Fields(types)...)
	return s
}

func (s *shape) orList(each *shape) *shape {
	s.Items = each
	return s.or("array")
}

// filled refuses an empty list or map.
func (s *shape) filled() *shape {
	if s.Items != nil {
		s.MinItems = 1
	}
	if s.Others != nil {
		s.MinProperties = 1
	}
	return s
}

func (s *shape) sized(least, most int) *shape {
	s.MinItems, s.MaxItems = least, most
	return s
}

func (s *shape) like(examples ...string) *shape {
	s.Examples = examples
	return s
}

// documented allows a declaration to be wrapped as {doc: …, key: declaration}.
func documented(key string, declaration *shape) *shape {
	wrapped := settings{"doc": text("What it is for. Generated code carries it."), key: declaration}
	return &shape{
		about: declaration.about,
		If: &shape{
			Types: []string{"object"}, Required: []string{"doc", key},
			Settings: settings{"doc": typed("string number boolean", ""), key: typed("object array", "")},
		},
		Then: record("", wrapped), Else: declaration,
	}
}
