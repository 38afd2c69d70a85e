package schema

import (
	"cmp"
	"strings"
)

// LubanCells returns the cells that hold a value with `format: luban`. Single writes each value that has no parts.
func (t *Type) LubanCells(v Value, single func(*Type, Value) string) (cells []string) {
	cells = t.lubanPieces(v, single)
	for len(cells) > 0 && cells[len(cells)-1] == lubanEnd {
		cells = cells[:len(cells)-1]
	}
	return cells
}

func (t *Type) lubanPieces(v Value, single func(*Type, Value) string) (pieces []string) {
	switch {
	case v.IsNull():
		return []string{cmp.Or(t.noneText(), lubanNull)}
	case t.IsScalar():
		return []string{cmp.Or(single(t, v), lubanEmpty)}
	case t.Kind == KindFlags:
		return []string{cmp.Or(strings.Join(partTexts(t, v), t.Separator()), "0")}
	case t.Kind == KindStruct && t.Optional:
		pieces = append(pieces, lubanNotNull)
	}
	record := t
	if t.Kind == KindUnion {
		record = t.Union.Cases[v.Case()].Type
		pieces = append(pieces, record.Case)
	}
	inner := record.inner(nil)
	for i := range v.Len() {
		pieces = append(pieces, inner[i%len(inner)].Type.lubanPieces(v.Part(i), single)...)
	}
	separators := []rune(t.lubanSeparators())
	switch {
	case len(separators) > 0 && len(pieces) > 0:
		return []string{strings.Join(pieces, string(separators[0]))}
	case t.hasFields():
		return pieces
	}
	return append(pieces, lubanEnd)
}
