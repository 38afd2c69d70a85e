package adopt

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

// deepestJSON keeps a guessed type well within what a project file may nest.
const deepestJSON = 8

// jsonShape is the type that fits every JSON value seen at one place in a column's cells.
type jsonShape struct {
	// kind is a type's name, "list", "object", or "" while nothing but null has been seen.
	kind string
	elem *jsonShape
	// fields holds an object's members in the order first seen.
	fields []*jsonField
	// seen counts the values other than null.
	seen    int
	hasNull bool
}

type jsonField struct {
	name string
	jsonShape
}

// findJSON returns the shape of a column whose cells are all JSON arrays or objects of one type, or nil.
func (t *table) findJSON(c *column) *jsonShape {
	isBracketed := func(cell sample) bool { return strings.IndexAny(strings.TrimSpace(cell.Text), "[{") == 0 }
	if len(c.distinct) == 0 || c.gathered != oneCell || !lists.All(c.distinct, isBracketed) ||
		!slices.ContainsFunc(c.distinct, func(cell sample) bool { return json.Valid([]byte(cell.Text)) }) {
		return nil
	}
	shape := &jsonShape{}
	for _, cell := range c.distinct {
		decoder := json.NewDecoder(strings.NewReader(cell.Text))
		decoder.UseNumber()
		switch {
		case !json.Valid([]byte(cell.Text)):
			t.doubt(c.name, "{column} looks like JSON, but {cell} is not. Correct that, declare the type, and add `format: json`.",
				c.name, cell.address())
		case !shape.read(decoder, 0):
			t.doubt(c.name, "{column} is JSON, but is kept as a string, because no one type fits {cell} and the cells above it. If a struct would, declare it and add `format: json`.",
				c.name, cell.address())
		default:
			continue
		}
		c.isDoubted = true
		return nil
	}
	return shape
}

// read widens the shape to fit the next value of a valid text, and reports whether any type fits.
func (s *jsonShape) read(decoder *json.Decoder, depth int) bool {
	token, _ := decoder.Token()
	switch value := token.(type) {
	case bool:
		return s.widen("bool")
	case string:
		return s.widen("string")
	case json.Number:
		if _, err := value.Int64(); err == nil {
			return s.widen("int")
		}
		return s.widen("float")
	case json.Delim:
		fits := depth < deepestJSON && s.widen(map[json.Delim]string{'[': "list", '{': "object"}[value])
		for fits && decoder.More() {
			fits = s.part(decoder).read(decoder, depth+1)
		}
		_, _ = decoder.Token()
		return fits && (s.elem == nil || !s.elem.hasNull)
	}
	s.hasNull = true
	return true
}

func (s *jsonShape) widen(kind string) bool {
	s.seen++
	switch {
	case s.kind == "" || s.kind == "int" && kind == "float":
		s.kind = kind
	case s.kind != kind:
		return s.kind == "float" && kind == "int"
	}
	return true
}

// part returns the shape of a list's next entry or an object's next member.
func (s *jsonShape) part(decoder *json.Decoder) *jsonShape {
	if s.kind == "list" {
		if s.elem == nil {
			s.elem = &jsonShape{}
		}
		return s.elem
	}
	token, _ := decoder.Token()
	name, _ := token.(string)
	field := lists.Find(s.fields, func(f *jsonField) bool { return f.name == name })
	if field == nil {
		field = &jsonField{name: name}
		s.fields = append(s.fields, field)
	}
	return &field.jsonShape
}

// isMap reports whether an object's members are values of one type under keys that vary, or are no names.
func (s *jsonShape) isMap() bool {
	isField := func(f *jsonField) bool { return f.seen == s.seen && plainName().MatchString(f.name) }
	isAlike := func(f *jsonField) bool {
		return f.kind == s.fields[0].kind && f.elem == nil && f.fields == nil && !f.hasNull
	}
	return s.kind == "object" && (s.fields == nil || lists.All(s.fields, isAlike) && !lists.All(s.fields, isField))
}

// jsonType returns the name of a shape's type, and declares the structs in it.
func (d *draft) jsonType(s *jsonShape, name string) string {
	switch {
	case s == nil || s.kind == "":
		return "string"
	case s.kind == "list":
		return "list<" + d.jsonType(s.elem, singular(name)) + ">"
	case s.isMap() && s.fields == nil:
		return "map<string,string>"
	case s.isMap():
		return "map<string," + s.fields[0].kind + ">"
	case s.kind != "object":
		return s.kind
	}
	var fields plan.Map
	for _, f := range s.fields {
		typeName := d.jsonType(&f.jsonShape, name+"_"+nameOf(f.name))
		if f.seen < s.seen && f.kind != "list" && !f.isMap() {
			typeName += "?"
		}
		fields.Add(true, f.name, plan.Quote(typeName))
	}
	return d.addStruct(name, fields)
}
