package typescript

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// model is a program with a name for everything in it.
type model struct {
	*ir.Program
	names *emit.Scope
	types emit.Types
	// err is set if a type or a meaning has no form in TypeScript.
	err error

	// tables has each one's name in Tables, and constants those of its named keys.
	tables    map[*ir.Table]string
	constants map[*ir.Table][]string
	// ids has the name of the type of each key that has its own.
	ids map[*ir.Field]string
	// enums has the name of each one's rt.Enum.
	enums   map[*ir.Enum]string
	unions  map[*ir.Union]string
	fields  map[*ir.Field]string
	members map[*ir.Record]*emit.Scope
	indexes map[*ir.Index]indexNames
	// checked lists the records whose refs load verifies.
	checked []*ir.Record
}

// indexNames has the name of an index's field, and of its methods. One that it lacks is empty.
type indexNames struct{ field, all, one string }

var (
	// reservedTypes are declared or used by every generated folder.
	reservedTypes = strings.Fields(`Tables Pcg DamagedError MismatchError
		ArrayBuffer ArrayBufferView BigInt IterableIterator Object ReadonlyMap`)
	// inherited are the members of every object. Hiding one would break what prints or compares it.
	inherited = emit.NewScope(nil, strings.Fields(`constructor hasOwnProperty isPrototypeOf propertyIsEnumerable
		toLocaleString toString valueOf`)...)
	// keywords cannot name a parameter, and nor can what a method's body uses.
	keywords = emit.NewScope(nil, strings.Fields(`arguments await break case catch class const continue debugger default
		delete do else enum eval export extends false finally for function if implements import in instanceof interface let
		new null package private protected public return static super switch this throw true try typeof undefined var void
		while with yield r rt`)...)
)

// property returns the name of a field: pokemon_id is pokemonID.
func property(name string) string { return emit.Camel(emit.Title(name)) }

func newModel(p *ir.Program) *model {
	m := &model{
		Program: p, names: emit.NewScope(nil, reservedTypes...),
		tables: map[*ir.Table]string{}, constants: map[*ir.Table][]string{}, ids: map[*ir.Field]string{},
		enums: map[*ir.Enum]string{}, unions: map[*ir.Union]string{}, fields: map[*ir.Field]string{},
		members: map[*ir.Record]*emit.Scope{}, indexes: map[*ir.Index]indexNames{},
	}
	m.types = emit.NameTypes(p, m.names, emit.NewScope(nil), emit.Pascal)
	owners, tables := map[*ir.Field]string{}, emit.NewScope(inherited, "digest")
	for r, name := range m.types.Records {
		m.members[r] = emit.NewScope(inherited)
		for _, f := range r.Fields {
			m.fields[f], owners[f] = m.members[r].Claim(property(f.Name)), name
		}
	}
	for _, t := range p.Tables {
		m.tables[t] = tables.Claim(property(t.Name))
		if t.OwnID {
			m.ids[t.Key[0]] = m.types.Tables[t].ID
		}
		m.nameIndexes(t)
	}
	for _, e := range p.Enums {
		m.enums[e] = m.names.Claim(m.types.Enums[e] + "Enum")
	}
	for _, u := range p.Unions {
		m.unions[u] = m.names.Claim(owners[u.Field] + emit.Pascal(u.Field.Name))
	}
	// These come from the sheets, so they are last: no edit of a cell renames a type.
	for _, t := range p.Tables {
		for _, named := range t.Names {
			m.constants[t] = append(m.constants[t], m.names.Claim(m.types.Tables[t].Stem+emit.Words(named.Name)))
		}
	}
	return m
}

// nameIndexes also gives a method to an index that only a ref needs.
func (m *model) nameIndexes(t *ir.Table) {
	// No other member of a table starts as these do.
	members := emit.NewScope(nil)
	for _, x := range t.Indexes {
		joined := strings.Join(lists.Map(x.Fields, func(f *ir.Field) string { return cmp.Or(emit.Words(f.Name), "X") }), "")
		names, unique := indexNames{field: members.Claim("index" + joined)}, slices.Contains(t.Unique, x)
		if unique {
			names.one = members.Claim("getBy" + joined)
		}
		if x.Declared || !unique {
			names.all = members.Claim("by" + joined)
		}
		m.indexes[x] = names
	}
}

func (m *model) row(t *ir.Table) string { return m.types.Records[&t.Record] }

// listed names some fields in a comment.
func (m *model) listed(fields []*ir.Field) string {
	return emit.Listed(lists.Map(fields, func(f *ir.Field) string { return m.fields[f] }), "and")
}
