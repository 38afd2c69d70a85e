package csharp

import (
	"cmp"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
	"github.com/rulesheet/rulesheet/codegen/internal/ir"
)

// model is a program with a C# name and a C# type for everything in it.
type model struct {
	*ir.Program
	namespace string
	// schemaName is that of the constant in Tables.
	schemaName string
	// err is set if a type or a meaning has no form in C#.
	err error

	tables []*table
	// records lists the rows and then the structs.
	records  []*record
	enumOf   map[*ir.Enum]*enum
	unionOf  map[*ir.Union]*union
	recordOf map[*ir.Record]*record
	fieldOf  map[*ir.Field]*field
}

type enum struct {
	*ir.Enum
	// values names the class that lists, names and parses the members.
	name, values string
	members      []string
}

type union struct {
	*ir.Union
	name, reader string
}

// record is a table's row, or a struct.
type record struct {
	*ir.Record
	name    string
	fields  []*field
	members *emit.Scope
	// unions names the interfaces that it implements.
	unions    []string
	followers []follower
	// dangling names the method that verifies its refs.
	dangling string
	// methods has what writes those that a meaning gives it.
	methods []func(*writer)
	// table is nil for a struct.
	table *table
}

type field struct {
	*ir.Field
	record *record
	name   string
	// typ is set by fieldType.
	typ *csType
}

type table struct {
	*ir.Table
	row *record
	// member is its name in Tables, and holder that of the field behind it. Constants have their row's typeName.
	member, holder, typeName string
	// id is the type of its key, if that has one of its own.
	id *csType
	// keys names the class of its named keys.
	keys string

	key     tuple
	indexes []*index
	lookups []lookup
	// methods has what writes each meaning's.
	methods []func(*writer)
}

func newModel(p *ir.Program, namespace string) (*model, error) {
	m := &model{
		Program: p, namespace: namespace, enumOf: map[*ir.Enum]*enum{}, unionOf: map[*ir.Union]*union{},
		recordOf: map[*ir.Record]*record{}, fieldOf: map[*ir.Field]*field{},
	}
	types, members := emit.NewScope(nil, reservedTypes...), membersOf("Tables", "Digest", "Load", "LoadLazy")
	names := emit.NameTypes(p, types, members, spelled)
	m.schemaName = members.Claim("Schema")
	m.nameDeclared(names)
	m.nameDerived(names, types)
	for _, r := range m.records {
		for _, f := range r.fields {
			m.fieldType(f)
		}
	}
	for _, t := range m.tables {
		t.holder = members.Claim("lazy" + t.member)
		t.addKey(m.tuple(t.Key))
		m.addIndexes(t)
		m.addMeanings(t)
	}
	for _, r := range m.records {
		m.addFollowers(r)
		r.dangling = r.members.Claim("DanglingRef")
	}
	return m, m.err
}

func (m *model) nameDeclared(names emit.Types) {
	for _, from := range m.Tables {
		t := &table{Table: from, row: m.addRecord(&from.Record, names), member: names.Tables[from].Member}
		t.typeName = cmp.Or(names.Tables[from].Type, t.row.name)
		t.row.table = t
		m.tables = append(m.tables, t)
	}
	for _, s := range m.Structs {
		m.addRecord(s, names)
	}
	for _, from := range m.Enums {
		e, members := &enum{Enum: from, name: names.Enums[from]}, emit.NewScope(nil)
		for _, member := range from.Members {
			e.members = append(e.members, claim(members, member.Name))
		}
		m.enumOf[from] = e
	}
}

func (m *model) nameDerived(names emit.Types, types *emit.Scope) {
	for _, e := range m.Enums {
		m.enumOf[e].values = types.Claim(names.Enums[e] + "Values")
	}
	for _, from := range m.Unions {
		f := m.fieldOf[from.Field]
		name := types.Claim("I" + f.record.name + spelled(f.Name))
		m.unionOf[from] = &union{from, name, "Read" + name[1:]}
		for _, s := range from.Structs {
			m.recordOf[s].unions = append(m.recordOf[s].unions, name)
		}
	}
	for _, t := range m.tables {
		if t.OwnID {
			t.id = idType(identifier(names.Tables[t.Table].ID), m.valueType(t.Key[0].Type))
		}
		if t.Names != nil {
			t.keys = identifier(types.Claim(names.Tables[t.Table].Stem + "Keys"))
		}
	}
}

func (m *model) addRecord(from *ir.Record, names emit.Types) *record {
	r := &record{Record: from, name: identifier(names.Records[from])}
	r.members = membersOf(r.name)
	for _, f := range from.Fields {
		m.fieldOf[f] = &field{Field: f, record: r, name: claim(r.members, f.Name)}
		r.fields = append(r.fields, m.fieldOf[f])
	}
	m.recordOf[from] = r
	m.records = append(m.records, r)
	return r
}
