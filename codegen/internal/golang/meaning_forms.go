package golang

import (
	"github.com/dave/jennifer/jen"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
	"github.com/rulesheet/rulesheet/codegen/internal/ir"
)

// poolTypes returns the types of a table's pools and of their drops.
func (m *model) poolTypes(t *tableView) (pool, drop jen.Code) {
	row, entries := jen.Id(t.row.name), m.role(t.Pool(), "entries")
	if entries == nil {
		return jen.Op("*").Add(m.lib("Pool")).Types(row), m.lib("Drop").Types(row)
	}
	entry := entries.typ.present().elem.name
	return jen.Op("*").Add(m.lib("EntryPool")).Types(row, entry), m.lib("EntryDrop").Types(row, entry)
}

func (m *model) pool(t *tableView, of *ir.Meaning) func(*jen.File) {
	pool, drop := m.poolTypes(t)
	p := groups{m.tuple(t, of.Group, "Pool"), "pools", pool}
	t.addLookup("plans", jen.Index().Add(m.lib("Plan")))
	if entries := m.role(of, "entries"); entries != nil {
		m.addGroups(t, p, "NewEntryPools", entries.getter(entries.typ.present()), own("plans"))
	} else {
		m.addGroups(t, p, "NewPools", own("plans"))
	}
	return func(f *jen.File) {
		m.writeGroupAccess(f, t, "Pool", "pool", p)
		if len(of.Group) > 0 {
			return
		}
		src, whole := jen.Id("src").Qual(randPath, "Source"), own("pools").Index(m.lib("Whole").Values())
		declare(f, "Open yields "+emit.PoolOpen+".")
		t.method(f, "Open", src).Add(sequence(drop)).Block(jen.Return(jen.Add(whole).Dot("Open").Call(jen.Id("src"))))
		declare(f, "Pick returns "+emit.PoolPick+", and whether there is one.")
		t.method(f, "Pick", src).Add(withOK(drop)).Block(jen.Return(jen.Add(whole).Dot("Pick").Call(jen.Id("src"))))
	}
}

func (m *model) ladder(t *tableView, of *ir.Meaning) func(*jen.File) {
	step, threshold := m.role(of, "step"), m.role(of, "threshold")
	number, value := step.typ.present(), threshold.typ.plain()
	l := groups{m.tuple(t, of.Group, "Ladder"), "ladders", m.lib("Ladder").Types(number.name, value.name, t.row.id())}
	m.addGroups(t, l, "NewLadders", step.getter(number), threshold.getter(value), value.comparison())
	return func(f *jen.File) {
		declare(f, "At returns "+emit.LadderAt+".", threshold.name)
		m.writeSearch(f, t, l, "At", "At", "Value", value)
		declare(f, "Next returns "+emit.LadderNext+".", threshold.name)
		m.writeSearch(f, t, l, "Next", "Next", "Value", value)
		declare(f, "Step returns "+emit.LadderStep+".")
		m.writeSearch(f, t, l, "Step", "Step", "Step", number)
	}
}

func (m *model) bands(t *tableView, of *ir.Meaning) func(*jen.File) {
	from, to := m.role(of, "from"), m.role(of, "to")
	value := from.typ.plain()
	span := m.lib("Range").Types(value.name)
	end, exclusive := m.asOptional(to, value), of.Has("exclusive")
	if !exclusive && of.Field("to").Type.Kind == ir.KindDate {
		// Any time of the last day is in the band.
		end, exclusive = m.lib("Convert").Call(end, m.lib("DayAfter")), true
	}
	ends := []jen.Code{keyed("From", m.asOptional(from, value)), keyed("To", end)}
	if exclusive {
		ends = append(ends, keyed("Exclusive", jen.True()))
	}
	holder, overlaps := "Bands", of.Has("overlaps")
	if overlaps {
		holder = "OverlappingBands"
	}
	b := groups{m.tuple(t, of.Group, "Bands"), "bands", m.lib(holder).Types(value.name, t.row.id())}
	m.addGroups(t, b, "New"+holder, t.row.getter(span, jen.Add(span).Values(ends...)), value.comparison())
	return func(f *jen.File) {
		if overlaps {
			s := m.signature(b.tuple)
			arg := s.add("Value", value)
			declare(f, "AllAt yields "+emit.BandsAllAt+".")
			t.method(f, "AllAt", s.params...).Add(sequence(pointer(t.row.name))).Block(
				jen.Return(own(b.field).Index(s.packed).Dot("AllAt").Call(arg)))
			return
		}
		name := "At"
		if t.Meaning("ladder") != nil {
			name = "BandAt"
		}
		declare(f, "%s returns "+emit.BandAt+".", name)
		m.writeSearch(f, t, b, name, "At", "Value", value)
	}
}

func (m *model) chain(t *tableView, of *ir.Meaning) func(*jen.File) {
	step, chance, fallback := m.role(of, "step"), m.role(of, "chance"), jen.Code(jen.Nil())
	number := step.typ.present()
	if back := m.role(of, "fallback"); back != nil {
		fallback = t.row.getter(m.lib("Optional").Types(number.name), m.asOptional(back, number))
	}
	c := groups{m.tuple(t, of.Group, "Chain"), "chains", jen.Op("*").Add(m.lib("Chain")).Types(number.name, t.row.id())}
	m.addGroups(t, c, "NewChains", step.getter(number), chance.getter(m.scalarType(ir.KindChance)), fallback)
	return func(f *jen.File) { m.writeGroupAccess(f, t, "Chain", "chain", c) }
}

func (m *model) pity(t *tableView, of *ir.Meaning) func(*jen.File) {
	set := func(role string, kind ir.Kind) jen.Code {
		return keyed(emit.Pascal(role), m.role(of, role).as(m.scalarType(kind)))
	}
	fields := []jen.Code{set("base", ir.KindChance)}
	if of.Field("softFrom") != nil && of.Field("softStep") != nil {
		fields = append(fields, set("softFrom", ir.KindInt), set("softStep", ir.KindChance))
	}
	fields = append(fields, set("hard", ir.KindInt))
	var featured []jen.Code
	if share := m.role(of, "featured"); share != nil {
		featured = append(featured, keyed("Share", share.as(m.scalarType(ir.KindChance))))
	}
	if of.Field("guarantee") != nil {
		featured = append(featured, set("guarantee", ir.KindInt))
	}
	return func(f *jen.File) {
		declare(f, "Pity returns "+emit.PityBanner+".", t.key.prose())
		m.writeRowAs(f, t, "Pity", fields)
		if featured != nil {
			declare(f, "Featured returns "+emit.PityFeatured+".", t.key.prose())
			m.writeRowAs(f, t, "Featured", featured)
		}
	}
}

// writeRowAs writes a method that gives the row with a key as the library's struct of the same name.
func (m *model) writeRowAs(f *jen.File, t *tableView, name string, fields []jen.Code) {
	s := m.signature(t.key)
	t.method(f, name, s.params...).Add(withOK(m.lib(name))).Block(
		jen.List(jen.Id("r"), jen.Id("ok")).Op(":=").Add(own("Get")).Call(s.args...),
		jen.If(jen.Op("!").Id("ok")).Block(jen.Return(m.lib(name).Values(), jen.False())),
		jen.Return(m.lib(name).Add(lines(fields...)), jen.True()),
	)
}

func (m *model) translations(t *tableView, of *ir.Meaning) func(*jen.File) {
	source, in := m.role(of, "source"), t.row.members.Claim("In")
	text := func(f *field) jen.Code {
		if f.typ.inner == nil {
			return m.scalarType(ir.KindString).convert(f.typ, f.value())
		}
		return f.value().Dot("Or").Call(jen.Lit(""))
	}
	languages := []jen.Code{jen.Lit(source.Name)}
	var cases []jen.Code
	for _, into := range of.Roles["into"] {
		languages = append(languages, jen.Lit(into.Name))
		cases = append(cases, jen.Case(jen.Lit(into.Name)).Block(
			jen.Return(jen.Qual("cmp", "Or").Call(text(m.fieldOf[into]), text(source)))))
	}
	body := []jen.Code{jen.Return(text(source))}
	if cases != nil {
		body = append([]jen.Code{jen.Switch(jen.Id("language")).Block(cases...)}, body...)
	}
	return func(f *jen.File) {
		declare(f, "Languages lists the languages that the rows' %s knows, the source first.", in)
		t.method(f, "Languages").Index().String().Add(returning(jen.Index().String().Values(languages...)))
		declare(f, "%s returns the text in a language. Where there is no such translation, it returns %s.", in, source.name)
		f.Func().Params(jen.Id("r").Add(pointer(t.row.name))).Id(in).Params(jen.Id("language").String()).String().Block(body...)
	}
}
