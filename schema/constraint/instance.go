package constraint

import (
	"bytes"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/message"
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

// childName names a part of a value for a message, given its parent's name.
func (x instance) childName(i int, parent message.Text) message.Text {
	switch x.t.Kind {
	case schema.KindStruct:
		return message.New("the {field} of {struct}", x.key(i), parent)
	case schema.KindMap:
		return message.New("the value for {key:quoted} in {map}", x.key(i), parent)
	default:
		return message.New("entry {number} of {list}", i+1, parent)
	}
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

// shown returns the value for a message.
func (x instance) shown(zone *time.Location) message.Text {
	switch {
	case !x.value.IsSet():
		return message.New("blank")
	case x.t.IsMeasurable() || x.t.Kind == schema.KindBool:
		return message.Verbatim(x.t.TextIn(x.value, zone))
	case !x.t.IsScalar() && x.value.Len() == 0:
		return message.New("empty")
	}
	return message.New("{text:quoted}", x.t.TextIn(x.value, zone))
}

// jsonKind returns JSON Schema's name for the form that a plain type's set values have.
func jsonKind(t *schema.Type) string {
	switch t.Kind {
	case schema.KindInt, schema.KindInt32, schema.KindUint32, schema.KindUint64,
		schema.KindFloat, schema.KindDecimal, schema.KindDuration:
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
