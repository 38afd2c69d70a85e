package schema

import (
	"cmp"
	"slices"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// Union is a column whose struct is selected by another column.
type Union struct {
	By    *Column
	Cases []UnionCase
}

// UnionCase is the struct that one value of the By column selects.
type UnionCase struct {
	Tag Value
	// Type is a struct's, or nil where the cell must be blank.
	Type *Type
}

func init() {
	behaviours[KindUnion] = behaviour{
		name:  always("union"),
		wants: func(t *Type) string { return "what its " + t.Union.By.Name + " calls for" },
		parse: func(_ *parser, t *Type, cell ingest.Cell, _ *Vector) (Value, *fault) {
			return Value{}, typeFault(written(cell), "cannot be read without its row's "+t.Union.By.Name, "Type it in the sheet.")
		},
		text:       func(t *Type, v Value) string { return t.CaseType(v.Case()).Text(v) },
		appendJSON: func(out []byte, t *Type, v Value) []byte { return t.CaseType(v.Case()).AppendJSON(out, v) },
		jsonSchema: func(t *Type) *JSONSchema {
			var described JSONSchema
			var seen []*Struct
			for _, c := range t.Union.Cases {
				if c.Type != nil && !slices.Contains(seen, c.Type.Struct) {
					seen = append(seen, c.Type.Struct)
					described.AnyOf = append(described.AnyOf, c.Type.JSONSchema())
				}
			}
			return &described
		},
	}
}

// CaseType returns the struct type of a union's case, which must have one, with the union's separator.
func (t *Type) CaseType(at int) *Type {
	selected := *t.Union.Cases[at].Type
	selected.FieldSep, selected.Optional = cmp.Or(selected.FieldSep, t.FieldSep), t.Optional
	return &selected
}

// union reads a cell as the struct that the row's tag selects.
func (p *parser) union(t *Type, tag Value, cell ingest.Cell, owner *Vector) (Value, *fault) {
	by := t.Union.By
	if tag.IsBad() {
		return badValue(written(cell)), nil
	}
	at := slices.IndexFunc(t.Union.Cases, func(c UnionCase) bool { return c.Tag.Equal(tag) })
	because := func() string { return "its " + by.Name + " is " + words.Quote(by.Type.Text(tag)) }
	if at >= 0 && t.Union.Cases[at].Type != nil {
		value, f := p.cell(t.CaseType(at), nil, cell, owner)
		if value.IsSet() {
			value.variant = uint16(at)
		}
		if f != nil && f.code == diag.Required {
			f.problem, f.hint = f.problem+", because "+because(), "Fill it in, or change the "+by.Name+"."
		}
		return value, f
	}
	switch {
	case at < 0 && !tag.IsNull():
		return Value{}, typeFault(written(cell), "cannot be read, because "+because()+", which the column's `to` does not list",
			"Correct the "+by.Name+", or add it to `to` in the project file.")
	case isBlank(cell):
		return Null(), nil
	}
	return Value{}, typeFault(written(cell), "should be blank, because "+because(), "Clear the cell, or change the "+by.Name+".")
}
