package schema

import "strconv"

// JSONAppender returns a function that appends a row's value as t.AppendJSON
// does. For the commonest types it reads the vector directly, since putting a
// Value together costs more than writing it.
func (v *Vector) JSONAppender(t *Type) func(out []byte, row int) []byte {
	general := func(out []byte, row int) []byte { return t.AppendJSON(out, v.At(row)) }
	direct := v.directAppender(t.Plain())
	switch {
	case direct == nil:
		return general
	case len(v.tags) == 0:
		return direct
	}
	return func(out []byte, row int) []byte {
		if sideAt(v.tags, row).state > stateCompound {
			return general(out, row)
		}
		return direct(out, row)
	}
}

// directAppender is for set values. It is nil for a type that has none.
func (v *Vector) directAppender(t *Type) func(out []byte, row int) []byte {
	switch t.Kind {
	case KindInt, KindInt32, KindUint32:
		return func(out []byte, row int) []byte { return strconv.AppendInt(out, sideAt(v.nums, row), 10) }
	case KindBool:
		return func(out []byte, row int) []byte { return strconv.AppendBool(out, sideAt(v.nums, row) != 0) }
	case KindString, KindPath:
		return func(out []byte, row int) []byte { return AppendJSONString(out, sideAt(v.texts, row)) }
	case KindEnum:
		names := make(map[int64][]byte, len(t.Enum.Values))
		for _, member := range t.Enum.Values {
			names[member.Number] = t.AppendJSON(nil, IntValue(member.Number))
		}
		return func(out []byte, row int) []byte { return append(out, names[sideAt(v.nums, row)]...) }
	case KindList, KindFlags:
		if v.parts != nil {
			return v.listAppender(v.parts.JSONAppender(t.Elem))
		}
	default:
	}
	return nil
}

func (v *Vector) listAppender(element func([]byte, int) []byte) func(out []byte, row int) []byte {
	return func(out []byte, row int) []byte {
		out = append(out, '[')
		start := int(sideAt(v.nums, row))
		for i := range int(sideAt(v.dens, row)) {
			if i > 0 {
				out = append(out, ',')
			}
			out = element(out, start+i)
		}
		return append(out, ']')
	}
}

// sideAt is zero past the end of a side, which is no longer than it needs to be.
func sideAt[T any](side []T, row int) (value T) {
	if row < len(side) {
		return side[row]
	}
	return value
}
