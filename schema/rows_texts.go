package schema

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// MapTexts returns the rows with each text that is to be translated replaced, and r itself if none changes.
// It goes row by row, and passes over empty texts. A path has the fields, cases and map keys
// that lead from the column to the text, each after a dot.
func (r *Rows) MapTexts(replace func(c *Column, path string, text Part) string) *Rows {
	mapped := r
	columns := lists.Filter(r.Table.Columns, (*Column).Translated)
	for row := 0; row < r.Len() && columns != nil; row++ {
		for _, c := range columns {
			value, changed := mapTexts(c, "", Part{Row: row, Column: c, Type: c.Type, Value: r.At(row, c)}, replace)
			if !changed {
				continue
			}
			if mapped == r {
				mapped = new(*r)
				mapped.columns = slices.Clone(r.columns)
			}
			if mapped.Column(c) == r.Column(c) {
				mapped.columns[c.Index] = r.Column(c).clone()
			}
			mapped.Column(c).put(row, value)
		}
	}
	return mapped
}

// mapTexts never changes parts in place, since the rows of a merged or filled cell share them.
func mapTexts(c *Column, path string, p Part, replace func(*Column, string, Part) string) (_ Value, changed bool) {
	value := p.Value
	if !value.IsSet() {
		return value, false
	}
	if p.Type.Translate && value.text != "" {
		value.text = replace(c, path, p)
		return value, value.text != p.Value.text
	}
	if p.Type.Kind == KindUnion {
		p.Type = p.Type.Union.Cases[value.Case()].Type
		if p.Type.Case != "" {
			path += "." + p.Type.Case
		}
	}
	parts := make([]Value, value.Len())
	for i := range parts {
		inner, step := p.textPart(i)
		part, partChanged := mapTexts(c, path+step, inner, replace)
		parts[i], changed = part, changed || partChanged
	}
	if changed {
		value.num, value.parts = 0, &Vector{capacity: len(parts)}
		for _, part := range parts {
			value.parts.append(part)
		}
	}
	return value, changed
}

// textPart returns one of a value's parts, and what it adds to a path. An entry
// of a list adds nothing, so that its translation stays with it when it moves.
func (p Part) textPart(i int) (inner Part, step string) {
	inner = Part{Row: p.Row, Column: p.Column, Type: p.Type.Elem, Value: p.Value.Part(i)}
	switch {
	case p.Type.Struct != nil:
		inner.Column = p.Type.Struct.Fields[i]
		inner.Type, step = inner.Column.Type, "."+inner.Column.Name
	case p.Type.Key != nil && i%2 == 0:
		inner.Type = p.Type.Key
	case p.Type.Key != nil:
		step = "." + p.Type.Key.Text(p.Value.Part(i-1))
	}
	if inner.Value.col == 0 {
		inner.Value.col = p.Value.col
	}
	return inner, step
}
