package golang

import (
	"encoding/hex"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/rulesheet/rulesheet/codegen/internal/wire"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// writeLoad writes Embedded and Load, and all that they need to read and link the tables.
func (m *model) writeLoad(f *jen.File, fingerprint wire.Digest, schema []byte) {
	if m.described == nil {
		declare(f, "schemaDigest names the tables, columns and types that a snapshot must have.")
		f.Const().Id("schemaDigest").Op("=").Lit(hex.EncodeToString(fingerprint[:]))
	}
	m.writeEmbedded(f)
	m.writeLoadFunction(f)
	if m.described != nil {
		m.writeLazy(f)
		defer m.writeSchema(f, schema)
	}
	m.writeLinkAll(f)
	for _, t := range m.tables {
		if !t.Constants {
			m.writeTuples(f, t)
			m.writeRead(f, t)
			t.writeLink(f)
		}
	}
	for _, r := range m.records {
		m.writeRecordReader(f, r)
		m.writeRefCheck(f, r)
	}
	for _, u := range m.Unions {
		m.writeUnionReader(f, m.unionOf[u])
	}
}

func (m *model) writeEmbedded(f *jen.File) {
	declare(f, "Embedded returns the tables that were compiled in, the same on every call.")
	f.Func().Id("Embedded").Params().Add(pointer("Tables"), returning(jen.Id("embedded").Call()))
	const complaint = ": the generated files do not belong together; run rulesheet gen: "
	f.Line()
	f.Var().Id("embedded").Op("=").Qual("sync", "OnceValue").Call(jen.Func().Params().Add(pointer("Tables")).Block(
		jen.Id("t").Op(":=").New(jen.Id("Tables")),
		jen.If(jen.Err().Op(":=").Id("fill").Call(jen.Id("t")), jen.Err().Op("!=").Nil()).Block(
			jen.Panic(jen.Lit(m.Package+complaint).Op("+").Err().Dot("Error").Call()),
		),
		jen.Return(jen.Id("t")),
	))
}

func (m *model) writeLoadFunction(f *jen.File) {
	declare(f, "Load reads a file from `rulesheet export --format snapshot`. "+
		"It returns an error if the snapshot is damaged, or was made for other tables than these.")
	load := f.Func().Id("Load").Params(jen.Id("r").Qual("io", "Reader")).Params(pointer("Tables"), jen.Error())
	load.BlockFunc(func(body *jen.Group) {
		open := m.lib("NewDecoder").Call(jen.Id("r"), jen.Id("schemaDigest"))
		if m.described != nil {
			open = jen.Id(m.described.schema).Dot("NewDecoder").Call(jen.Id("r"))
		}
		body.List(jen.Id("d"), jen.Err()).Op(":=").Add(open)
		body.Add(unlessError(nil, jen.Nil(), jen.Err()))
		body.Id("t").Op(":=").New(jen.Id("Tables"))
		for i, t := range m.tables {
			d := jen.Id("d")
			if m.described != nil {
				d.Dot("Table").Call(jen.Lit(i))
			}
			body.Add(t.read(d))
		}
		body.Add(unlessError(jen.List(own("digest"), jen.Err()).Op("=").Id("d").Dot("Finish").Call(), jen.Nil(), jen.Err()))
		body.Add(unlessError(jen.Err().Op("=").Add(own("link")).Call(), jen.Nil(), jen.Err()))
		for _, t := range m.tables {
			if t.HasRefs() {
				body.Add(unlessError(jen.Err().Op("=").Add(m.checkRefs(t)), jen.Nil(), jen.Err()))
			}
		}
		body.Return(jen.Id("t"), jen.Nil())
	})
}

// read is the statement that reads the table from a decoder into the tables t.
func (t *tableView) read(d jen.Code) jen.Code {
	if t.Constants {
		return own(t.field).Op("=").Id(t.row.reader).Call(d)
	}
	return own(t.field).Dot("read").Call(d)
}

func (m *model) checkRefs(t *tableView) jen.Code {
	rows := own(t.field).Dot("rows")
	if t.Constants {
		rows = jen.Index().Id(t.row.name).Values(own(t.field))
	}
	return m.lib("CheckRefs").Call(jen.Id("t"), jen.Lit(t.Name), rows, jen.Parens(pointer(t.row.name)).Dot("dangling"))
}

func (m *model) writeLinkAll(f *jen.File) {
	declare(f, "link builds each table's lookups from its rows.")
	f.Func().Params(tablesParam()).Id("link").Params().Error().BlockFunc(func(body *jen.Group) {
		for _, t := range m.tables {
			if len(t.links) > 0 {
				link := jen.Err().Op(":=").Add(own(t.field)).Dot("link").Call()
				body.Add(unlessError(link, m.lib("Invalid").Call(jen.Lit(t.Name), jen.Err())))
			}
		}
		body.Return(jen.Nil())
	})
}

func (m *model) writeTuples(f *jen.File, t *tableView) {
	tuples := slices.Concat([]*tuple{t.key}, t.groups, lists.Map(t.indexes, func(x *index) *tuple { return x.tuple }))
	for _, u := range slices.DeleteFunc(tuples, func(u *tuple) bool { return u == nil || u.name == "" }) {
		f.Line()
		f.Type().Id(u.name).StructFunc(func(fields *jen.Group) {
			for i, field := range u.fields {
				fields.Id(field.name).Add(u.types[i].name)
			}
		})
	}
}

func (m *model) writeRead(f *jen.File, t *tableView) {
	f.Line()
	t.method(f, "read", m.decoderParam()).BlockFunc(func(body *jen.Group) {
		body.Add(own("rows")).Op("=").Add(m.lib("ReadList")).Call(jen.Id("d"), jen.Id(t.row.reader))
		if t.Pool() != nil {
			body.Add(own("plans")).Op("=").Add(m.lib("ReadList")).Call(jen.Id("d"), m.lib("ReadPlan"))
		}
	})
}

func (t *tableView) writeLink(f *jen.File) {
	if len(t.links) > 0 {
		f.Line()
		t.method(f, "link").Params(jen.Err().Error()).Block(append(t.links, jen.Return(jen.Nil()))...)
	}
}

func (m *model) writeRecordReader(f *jen.File, r *record) {
	f.Line()
	f.Func().Id(r.reader).Params(m.decoderParam()).Id(r.name).BlockFunc(func(body *jen.Group) {
		var fields []jen.Code
		for i, at := range r.fields {
			d := jen.Id("d")
			if m.described != nil {
				d = jen.Id("f").Index(jen.Lit(i))
			}
			fields = append(fields, keyed(at.name, at.typ.read(d)))
		}
		if len(fields) == 0 {
			body.Id("d").Dot("Choice").Call(number(1))
		} else if m.described != nil {
			body.Id("f").Op(":=").Id("d").Dot("Fields").Call(jen.Lit(len(fields)))
		}
		body.Return(jen.Id(r.name).Add(lines(fields...)))
	})
}

func (m *model) writeUnionReader(f *jen.File, u *unionView) {
	choice := jen.Id("d").Dot("Choice").Call(jen.Lit(len(u.Structs) + 1))
	if m.described != nil && len(u.Structs) > 0 {
		choice = jen.List(jen.Id("at"), jen.Id("d")).Op(":=").Id("d").Dot("Case").Call(jen.Lit(len(u.Structs))).Op(";").Id("at")
	}
	f.Line()
	f.Func().Id(u.reader).Params(m.decoderParam()).Id(u.name).Block(
		jen.Switch(choice).BlockFunc(func(cases *jen.Group) {
			for i, s := range u.Structs {
				cases.Case(jen.Lit(i + 1)).Block(jen.Return(jen.Id(m.recordOf[s].reader).Call(jen.Id("d"))))
			}
		}),
		jen.Return(jen.Nil()),
	)
}
