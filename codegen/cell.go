package codegen

import (
	"github.com/dave/jennifer/jen"

	"github.com/rulesheet/rulesheet/schema"
)

// cell is a column's value in the row r, as the wanted type. A null is zero.
func (t *tableView) cell(c *schema.Column, want *goType) jen.Code {
	f := t.row.field(c)
	value, has := jen.Id("r").Dot(f.name), f.typ.present()
	switch {
	case f.typ.inner == nil:
	case has.elem != nil:
		value.Dot("Or").Call(jen.Nil())
	case has.compare != nil:
		value.Dot("Or").Call(jen.Add(has.name).Values())
	default:
		value.Dot("Or").Call(number(0))
	}
	return want.convert(has, value)
}

// optionalCell is a column's value in the row r, as an optional of the wanted type.
func (m *model) optionalCell(t *tableView, c *schema.Column, want *goType) jen.Code {
	f := t.row.field(c)
	value, has := jen.Id("r").Dot(f.name), f.typ.present()
	switch {
	case f.typ.inner == nil:
		return m.lib("Some").Call(want.convert(has, value))
	case has.id == want.id:
		return value
	}
	return m.lib("Convert").Call(value, jen.Func().Params(jen.Id("v").Add(has.name)).Add(want.name, returning(want.convert(has, jen.Id("v")))))
}
