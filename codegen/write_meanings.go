package codegen

import (
	"github.com/dave/jennifer/jen"

	"github.com/rulesheet/rulesheet/schema"
)

// meaning is how one of a table's declarations appears in Go.
type meaning struct {
	// The table's field maps each group to what it holds. A pity has none.
	field string
	group *tuple
	holds jen.Code
	// constructor is the library's function that fills the field. Its arguments
	// are the rows, the group, and args.
	constructor string
	args        []jen.Code

	writeMethods func(*jen.File)
}

func (m *model) meanings(t *tableView) (all []meaning) {
	if t.Pool != nil {
		all = append(all, m.pool(t))
	}
	if t.Ladder != nil {
		all = append(all, m.ladder(t))
	}
	if t.Bands != nil {
		all = append(all, m.bands(t))
	}
	if t.Chain != nil {
		all = append(all, m.chain(t))
	}
	if t.Pity != nil {
		all = append(all, meaning{writeMethods: func(f *jen.File) { m.writePity(f, t) }})
	}
	return all
}

// poolTypes returns the types of a table's pools and of their drops.
func (m *model) poolTypes(t *tableView) (pool, drop jen.Code) {
	row := jen.Id(t.row.name)
	if t.Pool.Entries == nil {
		return jen.Op("*").Add(m.lib("Pool")).Types(row), m.lib("Drop").Types(row)
	}
	entry := t.row.field(t.Pool.Entries).typ.present().elem.name
	return jen.Op("*").Add(m.lib("EntryPool")).Types(row, entry), m.lib("EntryDrop").Types(row, entry)
}

func (m *model) pool(t *tableView) meaning {
	pool, drop := m.poolTypes(t)
	p := meaning{field: "pools", group: t.poolGroup, holds: pool, constructor: "NewPools", args: []jen.Code{own("plans")}}
	if entries := t.Pool.Entries; entries != nil {
		list := t.row.field(entries).typ.present()
		p.constructor, p.args = "NewEntryPools", []jen.Code{t.getter(list.name, t.cell(entries, list)), own("plans")}
	}
	p.writeMethods = func(f *jen.File) {
		m.writeGroupAccess(f, t, "Pool", "pool", p)
		if len(p.group.fields) > 0 {
			return
		}
		src, whole := jen.Id("src").Qual(randPath, "Source"), own("pools").Index(m.lib("Whole").Values())
		declare(f, "Open yields the wins of one opening of the table's pool.")
		t.method(f, "Open", src).Add(sequence(drop)).Block(jen.Return(jen.Add(whole).Dot("Open").Call(jen.Id("src"))))
		declare(f, "Pick returns the first win of an opening, and whether there is one.")
		t.method(f, "Pick", src).Add(withOK(drop)).Block(jen.Return(jen.Add(whole).Dot("Pick").Call(jen.Id("src"))))
	}
	return p
}

// writeGroupAccess writes the method that returns a group's pool or chain.
func (m *model) writeGroupAccess(f *jen.File, t *tableView, name, noun string, of meaning) {
	s := m.signature(of.group)
	if len(of.group.fields) == 0 {
		declare(f, "%s returns the table's %s, and false if it has no rows.", name, noun)
	} else {
		declare(f, "%s returns the %s of that %s.", name, noun, of.group.prose())
	}
	t.method(f, name, s.params...).Add(withOK(of.holds)).Block(
		jen.List(jen.Id("found"), jen.Id("ok")).Op(":=").Add(own(of.field)).Index(s.packed),
		jen.Return(jen.Id("found"), jen.Id("ok")),
	)
}

// writeSearch writes a method that finds a row in a group by one value.
func (m *model) writeSearch(f *jen.File, t *tableView, of meaning, name, inner, param string, g *goType) {
	s := m.signature(of.group)
	arg := s.add(param, g)
	t.method(f, name, s.params...).Add(withOK(pointer(t.row.name))).Block(
		jen.Return(own(of.field).Index(s.packed).Dot(inner).Call(arg)))
}

func (m *model) ladder(t *tableView) meaning {
	threshold := t.row.field(t.Ladder.Threshold)
	step, value := t.row.field(t.Ladder.Step).typ.present(), threshold.typ.plain()
	l := meaning{
		field: "ladders", group: t.ladderGroup, holds: m.lib("Ladder").Types(step.name, value.name, jen.Id(t.row.name)),
		constructor: "NewLadders", args: []jen.Code{
			t.getter(step.name, t.cell(t.Ladder.Step, step)), t.getter(value.name, t.cell(threshold.Column, value)), comparison(value),
		},
	}
	l.writeMethods = func(f *jen.File) {
		declare(f, "At returns the highest step whose %s is at most the value.", threshold.name)
		m.writeSearch(f, t, l, "At", "At", "Value", value)
		declare(f, "Next returns the lowest step whose %s is above the value.", threshold.name)
		m.writeSearch(f, t, l, "Next", "Next", "Value", value)
		declare(f, "Step returns the step with that number.")
		m.writeSearch(f, t, l, "Step", "Step", "Step", step)
	}
	return l
}

func (m *model) bands(t *tableView) meaning {
	value := t.row.field(t.Bands.From).typ.plain()
	span := m.lib("Range").Types(value.name)
	ends := []jen.Code{keyed("From", m.optionalCell(t, t.Bands.From, value)), keyed("To", m.optionalCell(t, t.Bands.To, value))}
	if t.Bands.Exclusive {
		ends = append(ends, keyed("Exclusive", jen.True()))
	}
	b := meaning{
		field: "bands", group: t.bandsGroup, holds: m.lib("Bands").Types(value.name, jen.Id(t.row.name)),
		constructor: "NewBands", args: []jen.Code{t.getter(span, jen.Add(span).Values(ends...)), comparison(value)},
	}
	b.writeMethods = func(f *jen.File) {
		name := "At"
		if t.Ladder != nil {
			name = "BandAt"
		}
		declare(f, "%s returns the band that holds the value.", name)
		m.writeSearch(f, t, b, name, "At", "Value", value)
	}
	return b
}

func comparison(g *goType) jen.Code {
	if g.compare != nil {
		return g.compare
	}
	return jen.Qual("cmp", "Compare").Types(g.name)
}

func (m *model) chain(t *tableView) meaning {
	step, fallback := t.row.field(t.Chain.Step).typ.present(), jen.Code(jen.Nil())
	chance := m.scalarType(schema.KindChance)
	if t.Chain.Fallback != nil {
		fallback = t.getter(m.lib("Optional").Types(step.name), m.optionalCell(t, t.Chain.Fallback, step))
	}
	c := meaning{
		field: "chains", group: t.chainGroup, holds: jen.Op("*").Add(m.lib("Chain")).Types(step.name, jen.Id(t.row.name)),
		constructor: "NewChains", args: []jen.Code{
			t.getter(step.name, t.cell(t.Chain.Step, step)), t.getter(chance.name, t.cell(t.Chain.Chance, chance)), fallback,
		},
	}
	c.writeMethods = func(f *jen.File) { m.writeGroupAccess(f, t, "Chain", "chain", c) }
	return c
}

func (m *model) writePity(f *jen.File, t *tableView) {
	p, whole, chance := t.Pity, m.scalarType(schema.KindInt), m.scalarType(schema.KindChance)
	fields := []jen.Code{keyed("Base", t.cell(p.Base, chance))}
	if p.SoftFrom != nil && p.SoftStep != nil {
		fields = append(fields, keyed("SoftFrom", t.cell(p.SoftFrom, whole)), keyed("SoftStep", t.cell(p.SoftStep, chance)))
	}
	pity := m.lib("Pity").Add(lines(append(fields, keyed("Hard", t.cell(p.Hard, whole)))...))
	s := m.signature(t.key)
	declare(f, "Pity returns the banner with that %s.", t.key.prose())
	t.method(f, "Pity", s.params...).Add(withOK(m.lib("Pity"))).Block(
		jen.List(jen.Id("r"), jen.Id("ok")).Op(":=").Add(own("Get")).Call(s.args...),
		jen.If(jen.Op("!").Id("ok")).Block(jen.Return(m.lib("Pity").Values(), jen.False())),
		jen.Return(pity, jen.True()),
	)
}
