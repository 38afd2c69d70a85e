package golang

import (
	"cmp"

	"github.com/dave/jennifer/jen"

	"github.com/rulesheet/rulesheet/codegen/internal/ir"
)

// model is a program with a Go name and a Go type for everything in it.
type model struct {
	*ir.Program
	Options
	names *scope
	// err is set if a type or a meaning has no form in Go.
	err error

	// described is nil if the project's snapshots are in format 1.
	described *describedNames

	tables []*tableView
	// records lists the rows and then the structs.
	records []*record

	enumOf   map[*ir.Enum]*enumView
	unionOf  map[*ir.Union]*unionView
	recordOf map[*ir.Record]*record
	fieldOf  map[*ir.Field]*field
}

type enumView struct {
	*ir.Enum
	name, parse, values, variable string
	// members holds the constants' names.
	members []string
}

type unionView struct {
	*ir.Union
	name, reader string
}

// record is a table's row, or a struct.
type record struct {
	*ir.Record
	name, reader string
	fields       []*field
	// members holds the names of its fields and methods.
	members *scope
	// table is nil for a struct.
	table *tableView
}

type field struct {
	*ir.Field
	record *record
	name   string
	// typ is set by fieldType.
	typ *goType
}

type tableView struct {
	*ir.Table
	row *record
	// field is its name in Tables; typeName is empty for constants.
	field, typeName string
	// id is the type of its key, if that has one of its own.
	id *goType
	// constants names those of Names.
	constants []string
	// rowsVariable and plansVariable name its literals.
	rowsVariable, plansVariable string
	// embedded says that its values are in the package's snapshot, and not literals.
	embedded bool

	key     *tuple
	indexes []*index
	groups  []*tuple
	// lookups declares its fields other than the rows, and links holds the statements that build them.
	lookups, links []jen.Code
	// meanings has what writes each meaning's methods.
	meanings []func(*jen.File)
}

// fixedNames are declared or imported by every generated package.
var fixedNames = []string{
	"Tables", "Embedded", "Load", "embedded", "fill", "schemaDigest", "snapshot", "init", "main",
	"cmp", "embed", "io", "iter", "rand", "strings", "sync", "table", "time",
}

// newModel names things in order of their claim to a name: what the user
// named first, and what is derived from that later.
func newModel(p *ir.Program, opts Options) (*model, error) {
	m := &model{
		Program: p, Options: opts, names: newScope(nil, fixedNames...),
		enumOf: map[*ir.Enum]*enumView{}, unionOf: map[*ir.Union]*unionView{},
		recordOf: map[*ir.Record]*record{}, fieldOf: map[*ir.Field]*field{},
	}
	m.nameDeclared()
	m.nameDerived()
	for _, r := range m.records {
		for _, f := range r.fields {
			m.fieldType(f)
		}
	}
	for _, t := range m.tables {
		m.addLookups(t)
		m.addMeanings(t)
	}
	if p.Format > 1 {
		m.nameDescribed()
	}
	return m, m.err
}

func (m *model) nameDeclared() {
	fields := newScope(nil, "Digest")
	for _, table := range m.Tables {
		t := &tableView{Table: table, field: fields.claim(Exported(table.Name)), row: m.addRecord(&table.Record)}
		t.row.table = t
		if t.RowName != "" {
			t.row.name = m.names.claim(rowName(t.RowName))
		}
		m.tables = append(m.tables, t)
	}
	for _, e := range m.Enums {
		m.enumOf[e] = &enumView{Enum: e, name: m.names.claim(Exported(e.Name))}
	}
	for _, s := range m.Structs {
		m.addRecord(s).name = m.names.claim(Exported(s.Name))
	}
}

func (m *model) nameDerived() {
	for _, t := range m.tables {
		stem := cmp.Or(t.row.name, t.field)
		if t.row.name == "" {
			t.row.name = m.names.claim(t.field + "Row")
		}
		if t.OwnID {
			t.id = named(m.names.claim(stem+"ID"), m.valueType(t.Key[0].Type))
		}
		if !t.Constants {
			t.typeName = m.names.claim(t.field + "Table")
		}
		t.rowsVariable = m.names.claim(unexported(t.field) + "Rows")
		t.plansVariable = m.names.claim(unexported(t.field) + "Plans")
	}
	for _, enum := range m.Enums {
		e := m.enumOf[enum]
		for _, member := range e.Members {
			e.members = append(e.members, m.names.claim(e.name+cmp.Or(camel(member.Name), "X")))
		}
	}
	for _, enum := range m.Enums {
		e := m.enumOf[enum]
		e.parse = m.names.claim("Parse" + e.name)
		e.values = m.names.claim(e.name + "Values")
		e.variable = m.names.claim(unexported(e.name) + "Names")
	}
	for _, r := range m.records {
		r.reader = m.names.claim("read" + r.name)
	}
	for _, u := range m.Unions {
		f := m.fieldOf[u.Field]
		name := m.names.claim(f.record.name + f.name)
		m.unionOf[u] = &unionView{u, name, m.names.claim("read" + name)}
	}
	// These come from the sheets, so they are last: no edit of a cell renames a type.
	for _, t := range m.tables {
		stem := t.field
		if t.RowName != "" {
			stem = t.row.name
		}
		for _, named := range t.Names {
			t.constants = append(t.constants, m.names.claim(stem+camel(named.Name)))
		}
	}
}

func (m *model) addRecord(from *ir.Record) *record {
	r := &record{Record: from, members: newScope(nil)}
	for _, f := range from.Fields {
		m.fieldOf[f] = &field{Field: f, record: r, name: r.members.claim(Exported(f.Name))}
		r.fields = append(r.fields, m.fieldOf[f])
	}
	m.recordOf[from] = r
	m.records = append(m.records, r)
	return r
}
