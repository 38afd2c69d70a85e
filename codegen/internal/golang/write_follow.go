package golang

import (
	"github.com/dave/jennifer/jen"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// destination is what following a ref gives: a row, a pool, or several rows.
type destination struct {
	prose  string
	result jen.Code
	to     *field
	// finder is the target's key or index, in the tables t.
	finder jen.Code
	// get is the function that gives the result and whether there is one. It is nil for several rows.
	get jen.Code
}

func (m *model) destination(target ir.Target) destination {
	to := m.fieldOf[target.Field]
	t := to.record.table
	d := destination{prose: emit.Reached(target), result: pointer(t.row.name), to: to}
	if target.Index == nil {
		d.finder, d.get = own(t.field).Dot("key"), own(t.field).Dot("Get")
		return d
	}
	x := t.index(target.Index)
	d.finder = own(t.field).Dot(x.field)
	switch target.Finds() {
	case ir.FoundPool:
		d.get = own(t.field).Dot("Pool")
		d.result, _ = m.poolTypes(t)
	case ir.FoundRow:
		d.get = own(t.field).Dot(x.one)
	case ir.FoundRows:
		d.result = sequence(d.result)
	}
	return d
}

// key makes a value of another type one that can be looked up.
func (d destination) key(from *goType, value jen.Code) jen.Code {
	return d.to.typ.present().convert(from, value)
}

// find returns the destination of a value, and whether there is one.
func (d destination) find(value jen.Code) jen.Code {
	if d.get == nil {
		return jen.Return(jen.Add(d.finder).Dot("All").Call(value), jen.Add(d.finder).Dot("Has").Call(value))
	}
	return jen.Return(jen.Add(d.get).Call(value))
}

// notFound is what find's method returns when there is nothing to look for.
func (m *model) notFound(d destination) jen.Code {
	if d.get == nil {
		return jen.Return(m.lib("All").Types(d.to.record.id()).Call(jen.Nil()), jen.False())
	}
	return jen.Return(jen.Nil(), jen.False())
}

// writeFollowers writes the methods that follow a field's refs.
func (m *model) writeFollowers(f *jen.File, at *field) {
	for _, follower := range at.Followers() {
		d := m.destination(follower.To)
		switch name := at.record.members.Claim(emit.FollowerName(follower, at.name, d.to.record.table.field, d.to.name)); {
		case follower.Each:
			m.writeListFollower(f, name, at, d)
		case follower.Branch:
			m.writeBranchFollower(f, name, at, follower.To)
		default:
			m.writeFollower(f, name, at, d)
		}
	}
}

// method starts a record's method that takes the tables.
func (r *record) method(f *jen.File, name string) *jen.Statement {
	receiver := pointer(r.name)
	if r.table == nil {
		receiver = r.id()
	}
	return f.Func().Params(jen.Id("r").Add(receiver)).Id(name).Params(tablesParam())
}

// ifPresent runs code on a value, unless it is null.
func ifPresent(g *goType, value jen.Code, name string, code func(value jen.Code) jen.Code) jen.Code {
	if g.inner == nil {
		return code(value)
	}
	return jen.If(jen.List(jen.Id(name), jen.Id("ok")).Op(":=").Add(value).Dot("Get").Call(), jen.Id("ok")).Block(code(jen.Id(name)))
}

func (m *model) writeFollower(f *jen.File, name string, at *field, d destination) {
	if at.typ.inner != nil {
		declare(f, "%s returns %s that %s refers to, and false if it is null.", name, d.prose, at.name)
		at.record.method(f, name).Add(withOK(d.result)).Block(ifPresent(at.typ, at.value(), "v", d.find), m.notFound(d))
		return
	}
	declare(f, "%s returns %s that %s refers to.", name, d.prose, at.name)
	if d.get == nil {
		at.record.method(f, name).Add(d.result, returning(jen.Add(d.finder).Dot("All").Call(at.value())))
		return
	}
	at.record.method(f, name).Add(d.result).Block(
		jen.List(jen.Id("found"), jen.Id("_")).Op(":=").Add(d.get).Call(at.value()), jen.Return(jen.Id("found")))
}

func (m *model) writeListFollower(f *jen.File, name string, at *field, d destination) {
	list := at.value()
	if at.typ.inner != nil {
		list.Dot("Or").Call(jen.Nil())
	}
	declare(f, "%s yields %s that each of %s refers to.", name, d.prose, at.name)
	at.record.method(f, name).Add(sequence(d.result)).Block(jen.Return(m.lib("Follow").Call(list, d.get)))
}

// writeBranchFollower follows a ref that has several targets into one of them.
func (m *model) writeBranchFollower(f *jen.File, name string, at *field, target ir.Target) {
	d, by := m.destination(target), m.fieldOf[at.Type.Ref.By]
	find := ifPresent(at.typ, at.value(), "v", func(v jen.Code) jen.Code { return d.find(d.key(at.typ.present(), v)) })
	if by != nil {
		find = jen.Switch(by.value()).Block(jen.Case(by.tags(at.Type.Ref, target)...).Block(find))
	}
	body := []jen.Code{find}
	if by != nil || at.typ.inner != nil {
		body = append(body, m.notFound(d))
	}
	declare(f, "%s returns %s that %s refers to, and false if it does not point there.", name, d.prose, at.name)
	at.record.method(f, name).Add(withOK(d.result)).Block(body...)
}

// tags lists the values of the field, which is a ref's By, that select a target.
func (f *field) tags(ref *ir.Ref, target ir.Target) []jen.Code {
	return lists.Map(ref.Tags(target), f.typ.value)
}
