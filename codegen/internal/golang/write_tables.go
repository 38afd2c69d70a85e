package golang

import (
	"cmp"
	"fmt"

	"github.com/dave/jennifer/jen"
)

// writeTables writes Tables, and each table's row and methods.
func (m *model) writeTables(f *jen.File) {
	f.PackageComment(fmt.Sprintf("// Package %s holds a game's rule tables. Start from [Embedded] or [Load].", m.Package))
	declare(f, "Tables holds every table. It is safe to share between goroutines, and nothing in it, or in its rows, may be changed.")
	f.Type().Id("Tables").StructFunc(func(fields *jen.Group) {
		for _, t := range m.tables {
			comment(fields, "", t.Doc)
			fields.Id(t.field).Id(cmp.Or(t.typeName, t.row.name))
		}
		fields.Line().Id("digest").String()
	})
	declare(f, "Digest returns the SHA-256 of the tables' values, in hex.")
	f.Func().Params(tablesParam()).Id("Digest").Params().String().Add(returning(jen.Id("t").Dot("digest")))
	for _, t := range m.tables {
		m.writeRow(f, t)
		if !t.Constants {
			m.writeTable(f, t)
			m.writeIndexes(f, t)
			for _, writeMethods := range t.meanings {
				writeMethods(f)
			}
		}
	}
}

func tablesParam() jen.Code { return jen.Id("t").Add(pointer("Tables")) }

func (m *model) writeRow(f *jen.File, t *tableView) {
	if t.id != nil {
		declare(f, "%s is a key of the table %s.", t.id.id, t.Name)
		f.Type().Add(t.id.name, t.id.under.name)
	}
	if t.Names != nil {
		key := m.fieldOf[t.Key[0]].typ
		declare(f, "The named keys of the table %s.", t.Name)
		f.Const().DefsFunc(func(defs *jen.Group) {
			for i, named := range t.Names {
				defs.Id(t.constants[i]).Add(key.name).Op("=").Add(key.literal(named.Key))
			}
		})
	}
	summary := "%s is a row of the table %s."
	if t.Constants {
		summary = "%s holds the constants of the table %s."
	}
	m.writeRecord(f, t.row, summary)
}

// method starts one of a table's methods.
func (t *tableView) method(f *jen.File, name string, params ...jen.Code) *jen.Statement {
	return f.Func().Params(jen.Id("t").Add(pointer(t.typeName))).Id(name).Params(params...)
}

// own is one of the fields or methods of the table t, in its own methods.
func own(name string) *jen.Statement { return jen.Id("t").Dot(name) }

// writeTable writes a table's type, and the methods that give its rows by position and by key.
func (m *model) writeTable(f *jen.File, t *tableView) {
	declare(f, "%s is the table %s.", t.typeName, t.Name)
	f.Type().Id(t.typeName).Struct(append([]jen.Code{jen.Id("rows").Index().Id(t.row.name)}, t.lookups...)...)
	row := pointer(t.row.name)
	declare(f, "Len returns the number of rows.")
	t.method(f, "Len").Int().Add(returning(jen.Len(own("rows"))))
	declare(f, "All yields the rows in sheet order.")
	t.method(f, "All").Add(sequence(row), returning(m.lib("All").Call(own("rows"))))
	declare(f, "Row returns the row at a position from 0 to Len()-1.")
	t.method(f, "Row", jen.Id("i").Int()).Add(row, returning(jen.Op("&").Add(own("rows")).Index(jen.Id("i"))))
	if t.key == nil {
		return
	}
	s := m.signature(t.key)
	declare(f, "Get returns the row with that %s.", t.key.prose())
	t.method(f, "Get", s.params...).Add(withOK(row), returning(own("key").Dot("Get").Call(s.packed)))
	declare(f, "MustGet is Get for a key that is known to exist, as a ref's does. It panics on any other.")
	t.method(f, "MustGet", s.params...).Add(row).Block(
		jen.List(jen.Id("r"), jen.Id("ok")).Op(":=").Add(own("Get")).Call(s.args...),
		jen.If(jen.Op("!").Id("ok")).Block(jen.Panic(m.lib("Missing").Call(append([]jen.Code{jen.Lit(t.Name)}, s.args...)...))),
		jen.Return(jen.Id("r")),
	)
}

func (m *model) writeIndexes(f *jen.File, t *tableView) {
	row := pointer(t.row.name)
	for _, x := range t.indexes {
		s := m.signature(x.tuple)
		if x.all != "" {
			declare(f, "%s yields the rows with that %s, in sheet order.", x.all, x.prose())
			t.method(f, x.all, s.params...).Add(sequence(row), returning(own(x.field).Dot("All").Call(s.packed)))
		}
		if x.one != "" {
			declare(f, "%s returns the row with that %s.", x.one, x.prose())
			t.method(f, x.one, s.params...).Add(withOK(row), returning(own(x.field).Dot("Get").Call(s.packed)))
		}
	}
}
