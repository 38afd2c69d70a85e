package lua

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// model is a program with a name for everything in it. Tables, fields and members keep their own, since any string can
// index a Lua table. So it is the methods that give way in a clash.
type model struct {
	*ir.Program
	types emit.Types
	// prefix starts the name of each type, since the language server has one scope for a whole workspace.
	prefix string
	names  *emit.Scope
	// digest is the name of that method.
	digest string

	records map[*ir.Record]*record
	unions  map[*ir.Union]*union
	indexes map[*ir.Index]index
	// samplers has the types of a table's pools and chains, by such words as "Pool".
	samplers map[*ir.Table]map[string]string
	// ids has the type of each key that has its own.
	ids map[*ir.Field]string
	// err is set if a type or a meaning has no form in Lua.
	err error
}

// record has the methods of a row or a struct.
type record struct {
	members   *emit.Scope
	followers []follower
	// text is the method that gives a translation, if there are any.
	text string
}

type union struct {
	name string
	// field gives a value's case.
	field string
	// classes has the type for each of its structs.
	classes []string
}

// index has the methods that give all the rows with a value and the only one. Either may be empty.
type index struct{ all, one string }

// follower is a method that follows a ref.
type follower struct {
	ir.Follower
	method string
}

func newModel(p *ir.Program, opts emit.Options) *model {
	m := &model{
		Program: p, prefix: "gamedata.", names: emit.NewScope(nil, "Tables"),
		records: map[*ir.Record]*record{}, unions: map[*ir.Union]*union{}, indexes: map[*ir.Index]index{},
		samplers: map[*ir.Table]map[string]string{}, ids: map[*ir.Field]string{},
	}
	if isName(opts.Folder) && opts.Folder != "rulesheet" {
		m.prefix = opts.Folder + "."
	}
	m.types = emit.NameTypes(p, m.names, emit.NewScope(nil), emit.Pascal)
	m.digest = emit.NewScope(nil, lists.Map(p.Tables, func(t *ir.Table) string { return t.Name })...).Claim("digest")
	for _, t := range p.Tables {
		m.addRecord(&t.Record)
		m.addTable(t)
	}
	for _, s := range p.Structs {
		m.addRecord(s)
	}
	return m
}

func fieldNames(fields []*ir.Field) []string {
	return lists.Map(fields, func(f *ir.Field) string { return f.Name })
}

func (m *model) addTable(t *ir.Table) {
	names := m.types.Tables[t]
	if t.OwnID {
		m.ids[t.Key[0]] = m.prefix + names.ID
	}
	// No other method of a table starts as these do.
	methods := emit.NewScope(nil)
	for _, x := range t.Indexes {
		var named index
		by := "by_" + emit.Snake(strings.Join(fieldNames(x.Fields), " "))
		if x.Declared {
			named.all = methods.Claim(by)
		}
		if slices.Contains(t.Unique, x) {
			named.one = methods.Claim("get_" + by)
		}
		m.indexes[x] = named
	}
	m.samplers[t] = map[string]string{}
	for _, meaning := range t.Meanings {
		for _, word := range map[string][]string{"pool": {"Pool", "Win"}, "chain": {"Chain", "Attempt"}}[meaning.Name] {
			m.samplers[t][word] = m.prefix + m.names.Claim(names.Member+word)
		}
	}
	if row := m.records[&t.Record]; t.Meaning("translations") != nil {
		row.text = row.members.Claim("text_in")
	}
}

func (m *model) addRecord(from *ir.Record) {
	r := &record{members: emit.NewScope(nil, fieldNames(from.Fields)...)}
	m.records[from] = r
	for _, f := range from.Fields {
		r.addFollowers(f)
		if u := innermost(f.Type).Union; u != nil {
			m.addUnion(u, m.types.Records[from]+emit.Words(f.Name))
		}
	}
}

// innermost returns the type of the values inside any lists and maps.
func innermost(t *ir.Type) *ir.Type {
	for t.Elem != nil {
		t = t.Elem
	}
	return t
}

func (m *model) addUnion(from *ir.Union, name string) {
	name = m.names.Claim(name)
	u := &union{name: m.prefix + name}
	var fields []string
	for i, s := range from.Structs {
		fields = append(fields, fieldNames(s.Fields)...)
		u.classes = append(u.classes, m.prefix+m.names.Claim(name+emit.Words(from.CaseName(i))))
	}
	u.field = emit.NewScope(nil, fields...).Claim("case")
	m.unions[from] = u
}

func (r *record) addFollowers(f *ir.Field) {
	stem := strings.TrimSuffix(strings.TrimSuffix(emit.Snake(f.Name), "_ids"), "_id")
	for _, from := range f.Followers() {
		suffix := string(from.To.Finds())
		switch {
		case from.Each:
			suffix += "s"
		case from.Branch && from.To.Index != nil:
			suffix = emit.Snake("in " + from.To.Table.Name + " " + from.To.Field.Name)
		case from.Branch:
			suffix = emit.Snake("in " + from.To.Table.Name)
		}
		r.followers = append(r.followers, follower{from, r.members.Claim(cmp.Or(stem, "ref") + "_" + suffix)})
	}
}
