package golang

import (
	"github.com/dave/jennifer/jen"

	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

// meanings has the function that gives each meaning its form in Go.
// It adds the table's lookups, and returns what writes its methods once every name is claimed.
var meanings = map[string]func(*model, *tableView, *ir.Meaning) func(*jen.File){
	"pool":   (*model).pool,
	"ladder": (*model).ladder,
	"bands":  (*model).bands,
	"chain":  (*model).chain,
	"pity":   (*model).pity,

	"translations": (*model).translations,
}

// groups is a table's field that maps each of a meaning's groups to what it holds.
type groups struct {
	*tuple
	field string
	holds jen.Code
}

// addGroups takes the library's function that fills the field, and its arguments after the rows and the group.
func (m *model) addGroups(t *tableView, g groups, constructor string, args ...jen.Code) {
	t.groups = append(t.groups, g.tuple)
	t.addLookup(g.field, jen.Map(m.tupleType(g.tuple)).Add(g.holds))
	args = append([]jen.Code{own("rows"), m.tupleGetter(t, g.tuple)}, args...)
	t.addLink(g.field, m.lib(constructor).Add(callLines(args...)))
}

func (m *model) addMeanings(t *tableView) {
	for _, declared := range t.Meanings {
		form := meanings[declared.Name]
		if form == nil {
			m.err = message.Error("Go cannot be generated for a table that has {meaning:code}", declared.Name)
			return
		}
		t.meanings = append(t.meanings, form(m, t, declared))
	}
}

// role returns the field that has a role, or nil.
func (m *model) role(of *ir.Meaning, name string) *field { return m.fieldOf[of.Field(name)] }

// writeGroupAccess writes the method that returns what a group holds.
func (m *model) writeGroupAccess(f *jen.File, t *tableView, name, noun string, of groups) {
	s := m.signature(of.tuple)
	if len(of.fields) == 0 {
		declare(f, "%s returns the table's %s, and false if it has no rows.", name, noun)
	} else {
		declare(f, "%s returns the %s of that %s.", name, noun, of.prose())
	}
	t.method(f, name, s.params...).Add(withOK(of.holds)).Block(
		jen.List(jen.Id("found"), jen.Id("ok")).Op(":=").Add(own(of.field)).Index(s.packed),
		jen.Return(jen.Id("found"), jen.Id("ok")),
	)
}

// writeSearch writes a method that finds a row in a group by one value.
func (m *model) writeSearch(f *jen.File, t *tableView, of groups, name, inner, param string, g *goType) {
	s := m.signature(of.tuple)
	arg := s.add(param, g)
	t.method(f, name, s.params...).Add(withOK(pointer(t.row.name))).Block(
		jen.Return(own(of.field).Index(s.packed).Dot(inner).Call(arg)))
}

// as is the field's value in the row r, as the wanted type. A null is zero.
func (f *field) as(want *goType) jen.Code {
	value, has := f.value(), f.typ.present()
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

// getter is a function from a row to the field's value, as the wanted type.
func (f *field) getter(want *goType) jen.Code { return f.record.getter(want.name, f.as(want)) }

// asOptional is a field's value in the row r, as an optional of the wanted type.
func (m *model) asOptional(f *field, want *goType) jen.Code {
	has := f.typ.present()
	switch {
	case f.typ.inner == nil:
		return m.lib("Some").Call(f.as(want))
	case has.id == want.id:
		return f.value()
	}
	convert := jen.Func().Params(jen.Id("v").Add(has.name)).Add(want.name, returning(want.convert(has, jen.Id("v"))))
	return m.lib("Convert").Call(f.value(), convert)
}
