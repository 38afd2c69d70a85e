package rule

import (
	"encoding/binary"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/schema"
)

// value is the result of an expression, whose shape says which fields apply.
type value struct {
	null bool
	// num is a number, a bool as 0 or 1, a time in seconds, or an enum's number.
	num exact.Rat
	// text is a text, or an enum's name.
	text string
	// cell is a list, map or struct that is stored in a sheet, and stored its type.
	cell   schema.Value
	stored *schema.Type
	// items is a list that the rule has made.
	items []value
	// rows is a table; for one of its rows, row says which.
	rows *schema.Rows
	row  int
}

func boolean(b bool) value {
	if b {
		return value{num: exact.Int(1)}
	}
	return value{}
}

func whole(n int) value { return value{num: exact.Int(int64(n))} }

func (v value) isTrue() bool { return v.num.Sign() != 0 }

func fromCell(t *schema.Type, cell schema.Value) value {
	if !cell.IsSet() {
		return value{null: true}
	}
	t = t.Plain()
	switch t.Kind {
	case schema.KindInt, schema.KindInt32, schema.KindUint32, schema.KindBool:
		return value{num: exact.Int(cell.Int())}
	case schema.KindString, schema.KindPath:
		return value{text: cell.Str()}
	case schema.KindEnum:
		return value{num: exact.Int(cell.Int()), text: t.Text(cell)}
	case schema.KindUnion:
		return value{cell: cell, stored: t.Union.Cases[cell.Case()].Type}
	case schema.KindList, schema.KindFlags, schema.KindMap, schema.KindStruct:
		return value{cell: cell, stored: t}
	default:
		return value{num: t.Exact(cell)}
	}
}

// size counts a list's entries, a map's pairs or a table's rows.
func (v *value) size() int {
	switch {
	case v.rows != nil:
		return v.rows.Len()
	case v.stored == nil:
		return len(v.items)
	case v.stored.Kind == schema.KindMap:
		return v.cell.Len() / 2
	}
	return v.cell.Len()
}

// at returns a list's entry, a map's key or a table's row.
func (v *value) at(i int) value {
	switch {
	case v.rows != nil:
		return value{rows: v.rows, row: i}
	case v.stored == nil:
		return v.items[i]
	case v.stored.Kind == schema.KindMap:
		return fromCell(v.stored.Key, v.cell.Part(2*i))
	}
	return fromCell(v.stored.Elem, v.cell.Part(i))
}

func (v *value) mapValue(i int) value { return fromCell(v.stored.Elem, v.cell.Part(2*i+1)) }

// appendKey appends bytes that are the same for equal values of comparable shapes, and no others.
func (s *shape) appendKey(key []byte, v value) []byte {
	if v.null {
		return append(key, 0)
	}
	key = append(key, 1)
	switch s.sort {
	case sortText, sortEnum:
		return append(binary.AppendUvarint(key, uint64(len(v.text))), v.text...)
	case sortRow:
		return binary.AppendUvarint(key, uint64(v.row))
	case sortRecord:
		return v.cell.AppendKey(key)
	case sortList:
		key = binary.AppendUvarint(key, uint64(v.size()))
		for i := range v.size() {
			key = s.elem.appendKey(key, v.at(i))
		}
		return key
	default:
		if num, den, ok := v.num.Parts(); ok {
			return binary.AppendVarint(binary.AppendVarint(key, den), num)
		}
		return append(append(append(key, 0), v.num.String()...), 0)
	}
}

// equal compares values of two comparable shapes.
func equal(s, t *shape, a, b value) bool {
	if a.null || b.null {
		return a.null == b.null
	}
	switch s.sort {
	case sortText, sortEnum:
		return a.text == b.text
	case sortNumber, sortBool, sortTime:
		return a.num.Cmp(b.num) == 0
	default:
		return string(s.appendKey(nil, a)) == string(t.appendKey(nil, b))
	}
}

func (s *shape) compare(a, b value) int {
	if s.sort == sortText {
		return strings.Compare(a.text, b.text)
	}
	return a.num.Cmp(b.num)
}
