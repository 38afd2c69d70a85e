package schema

import (
	"cmp"
	"slices"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/internal/badcell"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// Union holds one of several structs, selected by another column or else by a name at the start of the cell.
type Union struct {
	By *Column
	// Names is set where By is not. It has a member for each case, numbered from 1.
	Names *Enum
	Cases []UnionCase
}

// unionBy returns the column that a union needs to be read, or nil.
func (t *Type) unionBy() *Column {
	if t.Union == nil {
		return nil
	}
	return t.Union.By
}

// UnionCase is the struct that one value of the By column, or one name, selects.
type UnionCase struct {
	Tag Value
	// Type is a struct's, or nil where the cell must be blank.
	Type *Type
}

func init() {
	behaviours[KindUnion] = behaviour{
		name: always("union"),
		wants: func(t *Type) message.Text {
			if t.Union.By == nil {
				return wantedCases(t)
			}
			return message.New("what its {by} calls for", t.Union.By.Name)
		},
		parse: func(p *parser, t *Type, cell ingest.Cell, owner *Vector) (Value, *problem.Problem) {
			if t.Union.By == nil {
				return parseNamedUnion(p, t, cell, owner)
			}
			return Value{}, badcell.New(celltext.Written(cell),
				message.New("{@cell} cannot be read without its row's {by}.", t.Union.By.Name), message.New("Type it in the sheet."))
		},
		text:       func(t *Type, v Value) string { return t.CaseType(v.Case()).Text(v) },
		appendJSON: func(out []byte, t *Type, v Value) []byte { return t.CaseType(v.Case()).AppendJSON(out, v) },
		jsonSchema: func(t *Type) *JSONSchema {
			var described JSONSchema
			var seen []*Struct
			for _, c := range t.Union.Cases {
				if c.Type != nil && (t.Union.By == nil || !slices.Contains(seen, c.Type.Struct)) {
					seen = append(seen, c.Type.Struct)
					described.AnyOf = append(described.AnyOf, c.Type.JSONSchema())
				}
			}
			return &described
		},
		nullable: func(t *Type) bool {
			return t.Union.By != nil && t.Union.By.Type.canSelectNothing() ||
				slices.ContainsFunc(t.Union.Cases, func(c UnionCase) bool { return c.Type == nil })
		},
	}
}

// CaseType returns the struct type of a union's case, which must have one, with the union's separator.
func (t *Type) CaseType(at int) *Type {
	selected := *t.Union.Cases[at].Type
	selected.FieldSep = cmp.Or(selected.FieldSep, t.FieldSep)
	selected.Optional = t.Optional
	return &selected
}

// union reads a cell as the struct that the row's tag selects.
func (p *parser) union(t *Type, tag Value, cell ingest.Cell, owner *Vector) (Value, *problem.Problem) {
	by := t.Union.By
	if tag.IsBad() {
		return badValue(celltext.Written(cell)), nil
	}
	at := slices.IndexFunc(t.Union.Cases, func(c UnionCase) bool { return c.Tag.Equal(tag) })
	if at >= 0 && t.Union.Cases[at].Type != nil {
		value, bad := p.cell(t.CaseType(at), nil, cell, owner)
		if value.IsSet() {
			value.variant = uint16(at)
		}
		if bad != nil && bad.Code == diag.Required {
			bad.Message = message.New("{@cell} is blank, but needs {wanted}, because its {by} is {tag:quoted}.",
				t.CaseType(at).wanted(), by.Name, by.Type.Text(tag))
			bad.Hint = message.New("Fill it in, or change the {by}.", by.Name)
		}
		return value, bad
	}
	switch {
	case at < 0 && !tag.IsNull():
		return Value{}, badcell.New(celltext.Written(cell),
			message.New("{@cell} cannot be read, because its {by} is {tag:quoted}, which the column's `to` does not list.",
				by.Name, by.Type.Text(tag)),
			message.New("Correct the {by}, or add it to `to` in the project file.", by.Name))
	case celltext.IsBlank(cell):
		return Null(), nil
	}
	return Value{}, badcell.New(celltext.Written(cell),
		message.New("{@cell} should be blank, because its {by} is {tag:quoted}.", by.Name, by.Type.Text(tag)),
		message.New("Clear the cell, or change the {by}.", by.Name))
}
