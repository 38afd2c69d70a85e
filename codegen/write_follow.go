package codegen

import (
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/rulesheet/rulesheet/schema"
)

// destination is what following a ref gives: a row, a pool, or several rows.
type destination struct {
	// noun ends the names of the methods that lead to it.
	noun, prose string
	result      jen.Code
	// key is the type of the values that are looked up.
	key *goType
	// finder is the target's key or index, in the tables t.
	finder jen.Code
	// get is the function that gives the result and whether there is one. It is nil for several rows.
	get jen.Code
}

// followable is false for a ref into constants, which have no rows to find.
func followable(t *schema.Type) bool {
	return t.Kind == schema.KindRef && !slices.ContainsFunc(t.Ref.AllTargets(), func(to schema.RefTarget) bool { return to.Table.Constants })
}

// indexTargets gives an index to each column, other than a key, that a type refers to.
func (m *model) indexTargets(t *schema.Type) {
	if t == nil {
		return
	}
	m.indexTargets(t.Key)
	m.indexTargets(t.Elem)
	if followable(t) {
		for _, target := range t.Ref.AllTargets() {
			m.destination(target)
		}
	}
}

func (m *model) destination(target schema.RefTarget) destination {
	t, columns := m.tables[target.Table.Index], []*schema.Column{target.Column}
	key := t.row.field(target.Column).typ
	d := destination{noun: "Row", prose: "the row of " + t.Name, result: pointer(t.row.name), key: key.present(), finder: own(t.field).Dot("key")}
	if target.IsKey() {
		d.get = own(t.field).Dot("Get")
		return d
	}
	x := m.index(t, columns)
	d.finder = own(t.field).Dot(x.field)
	switch {
	case t.Pool != nil && slices.Equal(poolGroup(t.Table), columns) && key.inner == nil:
		d.noun, d.prose, d.get = "Pool", "the pool of "+t.Name, own(t.field).Dot("Pool")
		d.result, _ = m.poolTypes(t)
	case x.one != "":
		d.get = own(t.field).Dot(x.one)
	default:
		d.noun, d.prose, d.result = "Rows", "the rows of "+t.Name, sequence(d.result)
	}
	return d
}

// find returns the destination of a value, and whether there is one.
func (d destination) find(value jen.Code) jen.Code {
	if d.get == nil {
		return jen.Return(jen.Add(d.finder).Dot("All").Call(value), jen.Add(d.finder).Dot("Has").Call(value))
	}
	return jen.Return(jen.Add(d.get).Call(value))
}

// notFound is what find's method returns when there is nothing to look for.
func (m *model) notFound(d destination, target schema.RefTarget) jen.Code {
	if d.get == nil {
		return jen.Return(m.lib("All").Types(jen.Id(m.tables[target.Table.Index].row.name)).Call(jen.Nil()), jen.False())
	}
	return jen.Return(jen.Nil(), jen.False())
}

// writeFollowers writes the methods that follow a field's refs.
func (m *model) writeFollowers(f *jen.File, at site) {
	switch t := at.field.Type; {
	case followable(t) && len(t.Ref.Targets) == 1:
		m.writeFollower(f, at, t.Ref.Targets[0])
	case followable(t):
		for _, target := range t.Ref.AllTargets() {
			m.writeBranchFollower(f, at, target)
		}
	case t.Kind == schema.KindList && followable(t.Elem) && len(t.Elem.Ref.Targets) == 1 && !t.HoldsNulls():
		m.writeListFollower(f, at, m.destination(t.Elem.Ref.Targets[0]))
	}
}

// follower claims a method's name: the field's, less any ID, and then the suffix.
func (at site) follower(suffix string) string {
	stem := strings.TrimSuffix(strings.TrimSuffix(at.field.name, "IDs"), "ID")
	if stem == "" {
		stem = at.field.name
	}
	return at.record.members.claim(stem + suffix)
}

// method starts a record's method that takes the tables.
func (r *record) method(f *jen.File, name string) *jen.Statement {
	receiver := pointer(r.name)
	if r.table == nil {
		receiver = jen.Id(r.name)
	}
	return f.Func().Params(jen.Id("r").Add(receiver)).Id(name).Params(tablesParam())
}

func (at site) value() *jen.Statement { return jen.Id("r").Dot(at.field.name) }

// ifPresent runs code on a value, unless it is null.
func ifPresent(g *goType, value jen.Code, name string, code func(value jen.Code) jen.Code) jen.Code {
	if g.inner == nil {
		return code(value)
	}
	return jen.If(jen.List(jen.Id(name), jen.Id("ok")).Op(":=").Add(value).Dot("Get").Call(), jen.Id("ok")).Block(code(jen.Id(name)))
}

func (m *model) writeFollower(f *jen.File, at site, target schema.RefTarget) {
	d := m.destination(target)
	name := at.follower(d.noun)
	if at.field.typ.inner != nil {
		declare(f, "%s returns %s that %s refers to, and false if it is null.", name, d.prose, at.field.name)
		at.record.method(f, name).Add(withOK(d.result)).Block(ifPresent(at.field.typ, at.value(), "v", d.find), m.notFound(d, target))
		return
	}
	declare(f, "%s returns %s that %s refers to.", name, d.prose, at.field.name)
	if d.get == nil {
		at.record.method(f, name).Add(d.result, returning(jen.Add(d.finder).Dot("All").Call(at.value())))
		return
	}
	at.record.method(f, name).Add(d.result).Block(
		jen.List(jen.Id("found"), jen.Id("_")).Op(":=").Add(d.get).Call(at.value()), jen.Return(jen.Id("found")))
}

func (m *model) writeListFollower(f *jen.File, at site, d destination) {
	if d.get == nil {
		return
	}
	name, list := at.follower(d.noun+"s"), at.value()
	if at.field.typ.inner != nil {
		list.Dot("Or").Call(jen.Nil())
	}
	declare(f, "%s yields %s that each of %s refers to.", name, d.prose, at.field.name)
	at.record.method(f, name).Add(sequence(d.result)).Block(jen.Return(m.lib("Follow").Call(list, d.get)))
}

// writeBranchFollower follows a ref that has several targets into one of them.
func (m *model) writeBranchFollower(f *jen.File, at site, target schema.RefTarget) {
	t, d, g := m.tables[target.Table.Index], m.destination(target), at.field.typ
	suffix := "In" + t.field
	if !target.IsKey() {
		suffix += t.row.field(target.Column).name
	}
	find := ifPresent(g, at.value(), "v", func(v jen.Code) jen.Code { return d.find(d.key.convert(g.present(), v)) })
	ref := at.field.Type.Ref
	if ref.By != nil {
		find = jen.Switch(jen.Id("r").Dot(at.record.field(ref.By).name)).Block(jen.Case(at.record.tags(ref, target)...).Block(find))
	}
	body := []jen.Code{find}
	if ref.By != nil || g.inner != nil {
		body = append(body, m.notFound(d, target))
	}
	name := at.follower(suffix)
	declare(f, "%s returns %s that %s refers to, and false if it does not point there.", name, d.prose, at.field.name)
	at.record.method(f, name).Add(withOK(d.result)).Block(body...)
}

// tags lists the values of a tagged ref's By field that select a target.
func (r *record) tags(ref *schema.Ref, target schema.RefTarget) (tags []jen.Code) {
	for _, c := range ref.Cases {
		if c.Target != nil && *c.Target == target {
			tags = append(tags, r.field(ref.By).typ.value(c.Tag))
		}
	}
	return tags
}
