package golang

import (
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// describedNames are those of a package that matches snapshots by name, as format 2 allows.
// They are claimed last, so that asking for that format renames nothing.
type describedNames struct{ schema, lazy, loadLazy string }

func (m *model) nameDescribed() {
	m.described = &describedNames{m.names.Claim("schema"), m.names.Claim("LazyTables"), m.names.Claim("LoadLazy")}
}

// writeSchema writes the program's schema as data.
func (m *model) writeSchema(f *jen.File, schema []byte) {
	const bytesPerLine = 32
	quoted := lists.Map(slices.Collect(slices.Chunk(schema, bytesPerLine)), func(line []byte) jen.Code {
		return jen.Id(strconv.QuoteToASCII(string(line)))
	})
	declare(f, "%s describes the tables, columns and types that this package reads from a snapshot.", m.described.schema)
	f.Var().Id(m.described.schema).Op("=").Add(m.lib("NewSchema"), callLines(quoted...))
}

func (m *model) writeLazy(f *jen.File) {
	lazy, snapshot := m.described.lazy, own("snapshot")
	declare(f, "%s decodes and checks each table when it is first asked for. "+
		"It does not check refs. It is safe to share between goroutines.", lazy)
	f.Type().Id(lazy).Struct(jen.Id("snapshot").Op("*").Add(m.lib("Lazy")))

	declare(f, "%s opens a snapshot in format 2, and keeps the data, which must not change afterwards. "+
		"A server should call Load, which finds every fault before any table is used.", m.described.loadLazy)
	f.Func().Id(m.described.loadLazy).Params(jen.Id("data").Index().Byte()).Params(pointer(lazy), jen.Error()).Block(
		jen.List(jen.Id("opened"), jen.Err()).Op(":=").Id(m.described.schema).Dot("Open").Call(jen.Id("data")),
		unlessError(nil, jen.Nil(), jen.Err()),
		jen.Return(jen.Op("&").Id(lazy).Values(jen.Id("opened")), jen.Nil()),
	)
	receiver := jen.Id("t").Add(pointer(lazy))
	declare(f, "Digest returns the SHA-256 of the snapshot's values, in hex.")
	f.Func().Params(receiver).Id("Digest").Params().String().Add(returning(jen.Add(snapshot).Dot("Digest").Call()))
	for i, t := range m.tables {
		result, read, link := pointer(t.typeName), jen.Parens(pointer(t.typeName)).Dot("read"), jen.Nil()
		if len(t.links) > 0 {
			link = jen.Parens(result).Dot("link")
		}
		if t.Constants {
			result = pointer(t.row.name)
			read = jen.Func().Params(jen.Id("r").Add(result), m.decoderParam()).
				Values(jen.Op("*").Id("r").Op("=").Id(t.row.reader).Call(jen.Id("d")))
		}
		declare(f, "%s returns the table %s.", t.field, t.Name)
		f.Func().Params(receiver).Id(t.field).Params().Params(result, jen.Error()).Block(
			jen.Return(m.lib("Decode").Call(snapshot, jen.Lit(i), read, link)))
	}
}
