package golang

import (
	"cmp"

	"github.com/dave/jennifer/jen"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
	"github.com/rulesheet/rulesheet/codegen/internal/ir"
)

// model is a program with a Go name and a Go type for everything in it.
type model struct {
	*ir.Program
	Options
	names *emit.Scope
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
	members *emit.Scope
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
		Program: p, Options: opts, names: emit.NewScope(universe(), fixedNames...),
		enumOf: map[*ir.Enum]*enumView{}, unionOf: map[*ir.Union]*unionView{},
		recordOf: map[*ir.Record]*record{}, fieldOf: map[*ir.Field]*field{},
	}
	types := emit.NameTypes(p, m.names, emit.NewScope(nil, "Digest"), emit.Pascal)
	m.nameDeclared(types)
	m.nameDerived(types)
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

func (m *model) nameDeclared(types emit.Types) {
	for _, table := range m.Tables {
		names := types.Tables[table]
		t := &tableView{Table: table, field: names.Member, typeName: names.Type}
		t.row = m.addRecord(&table.Record, types.Records[&table.Record])
		t.row.table = t
		m.tables = append(m.tables, t)
	}
	for _, e := range m.Enums {
		m.enumOf[e] = &enumView{Enum: e, name: types.Enums[e]}
	}
	for _, s := range m.Structs {
		m.addRecord(s, types.Records[s])
	}
}

func (m *model) nameDerived(types emit.Types) {
	for _, t := range m.tables {
		if t.OwnID {
			t.id = named(types.Tables[t.Table].ID, m.valueType(t.Key[0].Type))
		}
		t.rowsVariable = m.names.Claim(emit.Camel(t.field) + "Rows")
		t.plansVariable = m.names.Claim(emit.Camel(t.field) + "Plans")
	}
	for _, enum := range m.Enums {
		e := m.enumOf[enum]
		for _, member := range e.Members {
			e.members = append(e.members, m.names.Claim(e.name+cmp.Or(emit.Words(member.Name), "X")))
		}
	}
	for _, enum := range m.Enums {
		e := m.enumOf[enum]
		e.parse = m.names.Claim("Parse" + e.name)
		e.values = m.names.Claim(e.name + "Values")
		e.variable = m.names.Claim(emit.Camel(e.name) + "Names")
	}
	for _, r := range m.records {
		r.reader = m.names.Claim("read" + r.name)
	}
	for _, u := range m.Unions {
		f := m.fieldOf[u.Field]
		name := m.names.Claim(f.record.name + f.name)
		m.unionOf[u] = &unionView{u, name, m.names.Claim("read" + name)}
	}
	// These come from the sheets, so they are last: no edit of a cell renames a type.
	for _, t := range m.tables {
		for _, named := range t.Names {
			t.constants = append(t.constants, m.names.Claim(types.Tables[t.Table].Stem+emit.Words(named.Name)))
		}
	}
}

func (m *model) addRecord(from *ir.Record, name string) *record {
	r := &record{Record: from, name: name, members: emit.NewScope(nil)}
	for _, f := range from.Fields {
		m.fieldOf[f] = &field{Field: f, record: r, name: r.members.Claim(emit.Pascal(f.Name))}
		r.fields = append(r.fields, m.fieldOf[f])
	}
	m.recordOf[from] = r
	m.records = append(m.records, r)
	return r
}
