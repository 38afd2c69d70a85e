package constraint

import (
	"bytes"
	"encoding/json"
	"strconv"

	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
)

// instance is what a schema is applied to: a value, or a whole row.
type instance struct {
	// t is never a ref, and for a set value never a union.
	t     *schema.Type
	value schema.Value
	// rows is set for a row, whose t is a struct of its columns.
	rows *schema.Rows
	row  int
}

func newInstance(t *schema.Type, value schema.Value) instance {
	if t.Kind == schema.KindUnion && value.IsSet() {
		t = t.Union.Cases[value.Case()].Type
	}
	return instance{t: t.Plain(), value: value}
}

// size counts a list's entries, a map's pairs, or a struct's fields.
func (x instance) size() int {
	switch {
	case x.rows != nil:
		return len(x.t.Struct.Fields)
	case x.t.Kind == schema.KindMap:
		return x.value.Len() / 2
	}
	return x.value.Len()
}

func (x instance) child(i int) instance {
	switch {
	case x.rows != nil:
		column := x.t.Struct.Fields[i]
		return newInstance(column.Type, x.rows.At(x.row, column))
	case x.t.Kind == schema.KindStruct:
		return newInstance(x.t.Struct.Fields[i].Type, x.value.Part(i))
	case x.t.Kind == schema.KindMap:
		return newInstance(x.t.Elem, x.value.Part(2*i+1))
	}
	return newInstance(x.t.Elem, x.value.Part(i))
}

// key returns the JSON name of a struct's or a map's child.
func (x instance) key(i int) string {
	if x.t.Kind == schema.KindStruct {
		return x.t.Struct.Fields[i].Name
	}
	return newInstance(x.t.Key, x.value.Part(2*i)).jsonText()
}

// childName names a child for a message, given its parent's name.
func (x instance) childName(i int, parent string) string {
	switch {
	case x.rows != nil:
		return x.key(i)
	case x.t.Kind == schema.KindStruct:
		return "the " + x.key(i) + " of " + parent
	case x.t.Kind == schema.KindMap:
		return "the value for " + words.Quote(x.key(i)) + " in " + parent
	}
	return "entry " + strconv.Itoa(i+1) + " of " + parent
}

func (x instance) json() []byte {
	if x.rows != nil {
		return x.rows.AppendJSON(nil, x.row)
	}
	return x.t.AppendJSON(nil, x.value)
}

// jsonText returns a set scalar's JSON form, without quotes.
func (x instance) jsonText() string {
	switch x.t.Kind {
	case schema.KindString, schema.KindPath, schema.KindEnum:
		return x.t.Text(x.value)
	default:
		return string(bytes.Trim(x.json(), `"`))
	}
}

// decoded returns the JSON form as the validator takes it.
func (x instance) decoded() any {
	decoder := json.NewDecoder(bytes.NewReader(x.json()))
	decoder.UseNumber()
	var value any
	// What a type writes is always valid JSON.
	_ = decoder.Decode(&value)
	return value
}

// shown returns the value for a message.
func (x instance) shown() string {
	switch {
	case !x.value.IsSet():
		return "blank"
	case x.t.IsMeasurable() || x.t.Kind == schema.KindBool:
		return x.t.Text(x.value)
	case !x.t.IsScalar() && x.value.Len() == 0:
		return "empty"
	}
	return words.Quote(x.t.Text(x.value))
}

// jsonKind returns JSON Schema's name for the form that a plain type's set values have.
func jsonKind(t *schema.Type) string {
	switch t.Kind {
	case schema.KindInt, schema.KindInt32, schema.KindUint32, schema.KindUint64, schema.KindFloat, schema.KindDecimal, schema.KindDuration:
		return "number"
	case schema.KindBool:
		return "boolean"
	case schema.KindList, schema.KindFlags:
		return "array"
	case schema.KindMap, schema.KindStruct, schema.KindUnion:
		return "object"
	default:
		return "string"
	}
}
