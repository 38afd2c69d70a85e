package codegen

import (
	"slices"

	"github.com/rulesheet/rulesheet/schema"
)

// model is a build with a Go name and a Go type for everything in it.
type model struct {
	build        *schema.Build
	pkg, library string
	names        *scope

	enums   []*enumView
	structs []*record
	unions  []*unionView
	tables  []*tableView
}

type enumView struct {
	*schema.Enum
	name, parse, values, variable string
	members                       []string
}

// record is a table's row, or a struct.
type record struct {
	name, reader string
	fields       []*field
	// members holds the names of its fields and methods.
	members *scope
	// Exactly one of these is set.
	table    *tableView
	declared *schema.Struct
}

type field struct {
	*schema.Column
	name string
	// typ is set by fieldType.
	typ *goType
}

type unionView struct {
	*schema.Union
	name, reader, marker string
	// column is where it is used.
	column string
}

type tableView struct {
	*schema.Table
	rows *schema.Rows
	row  *record
	// field is its name in Tables; typeName is empty for constants.
	field, typeName string
	// id is the type of its key, if that has one of its own.
	id *goType
	// rowsVariable and plansVariable name its literals.
	rowsVariable, plansVariable string
	// members holds the names of its type's fields and methods.
	members *scope
	key     *tuple
	indexes []*index
	// groups holds the group of each meaning that it has.
	poolGroup, ladderGroup, bandsGroup, chainGroup *tuple
}

// fixedNames are declared or imported by every generated package.
var fixedNames = []string{
	"Tables", "Embedded", "Load", "embedded", "fill", "schemaDigest", "snapshot", "init", "main",
	"cmp", "embed", "io", "iter", "rand", "strings", "sync", "table", "time",
}

// newModel names things in order of their claim to a name: what the user
// named first, and what is derived from that later.
func newModel(b *schema.Build, pkg, library string) *model {
	m := &model{build: b, pkg: pkg, library: library, names: newScope(nil, fixedNames...)}
	m.nameDeclared()
	m.nameDerived()
	for _, r := range m.records() {
		r.reader = m.names.claim("read" + r.name)
	}
	for _, r := range m.records() {
		for _, f := range r.fields {
			m.fieldType(r, f)
		}
	}
	for _, t := range m.tables {
		m.addLookups(t)
	}
	for _, r := range m.records() {
		for _, f := range r.fields {
			m.indexTargets(f.Type)
		}
	}
	return m
}

func (m *model) nameDeclared() {
	fields := newScope(nil, "Digest")
	for _, rows := range m.build.Tables {
		t := &tableView{Table: rows.Table, rows: rows, field: fields.claim(exported(rows.Table.Name)), row: newRecord(rows.Table.Columns)}
		if t.row.table = t; t.RowName != "" {
			t.row.name = m.names.claim(rowName(t.RowName))
		}
		m.tables = append(m.tables, t)
	}
	for _, enum := range m.build.Spec.Enums {
		m.enums = append(m.enums, &enumView{Enum: enum, name: m.names.claim(exported(enum.Name))})
	}
	for _, declared := range m.build.Spec.Structs {
		r := newRecord(declared.Fields)
		r.declared, r.name = declared, m.names.claim(exported(declared.Name))
		m.structs = append(m.structs, r)
	}
}

func (m *model) nameDerived() {
	for _, t := range m.tables {
		stem := t.row.name
		if stem == "" {
			stem, t.row.name = t.field, m.names.claim(t.field+"Row")
		}
		if len(t.Key) == 1 && hasOwnID(t.Key[0].Type) {
			t.id = named(m.names.claim(stem+"ID"), m.valueType(t.Key[0].Type, nil))
		}
		if !t.Constants {
			t.typeName = m.names.claim(t.field + "Table")
		}
		t.rowsVariable = m.names.claim(unexported(t.field) + "Rows")
		t.plansVariable = m.names.claim(unexported(t.field) + "Plans")
	}
	for _, e := range m.enums {
		for _, value := range e.Values {
			suffix := camel(value.Name)
			if suffix == "" {
				suffix = "X"
			}
			e.members = append(e.members, m.names.claim(e.name+suffix))
		}
	}
	for _, e := range m.enums {
		e.parse, e.values = m.names.claim("Parse"+e.name), m.names.claim(e.name+"Values")
		e.variable = m.names.claim(unexported(e.name) + "Names")
	}
}

func hasOwnID(t *schema.Type) bool {
	return t.Kind != schema.KindRef && (t.IsInteger() || t.Kind == schema.KindString || t.Kind == schema.KindPath)
}

func newRecord(columns []*schema.Column) *record {
	r := &record{members: newScope(nil)}
	for _, column := range columns {
		r.fields = append(r.fields, &field{Column: column, name: r.members.claim(exported(column.Name))})
	}
	return r
}

// records lists the rows and then the structs.
func (m *model) records() []*record {
	var all []*record
	for _, t := range m.tables {
		all = append(all, t.row)
	}
	return append(all, m.structs...)
}

func (m *model) enum(e *schema.Enum) *enumView {
	return m.enums[slices.Index(m.build.Spec.Enums, e)]
}

func (m *model) record(s *schema.Struct) *record {
	return m.structs[slices.Index(m.build.Spec.Structs, s)]
}

func (r *record) field(c *schema.Column) *field { return r.fields[c.Index] }
