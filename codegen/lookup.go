package codegen

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
)

// tuple is the columns that rows are looked up by: a key, a group or an index.
type tuple struct {
	fields []*field
	types  []*goType
	// name is that of the struct which holds the values, if there are several.
	name string
}

// index finds a table's rows by columns other than its key.
type index struct {
	*tuple
	// field is where the table keeps it.
	field string
	// all and one name its methods, if it is declared as an index or as unique.
	all, one string
}

// tableMembers are the fields and methods that a table's type may have.
var tableMembers = []string{
	"Len", "All", "Row", "Get", "MustGet", "Pool", "Open", "Pick", "At", "Next", "Step", "BandAt", "Chain", "Pity",
	"rows", "key", "plans", "pools", "ladders", "bands", "chains", "read", "link",
}

func (m *model) addLookups(t *tableView) {
	if t.Constants {
		return
	}
	t.members = newScope(nil, tableMembers...)
	if len(t.Key) > 0 {
		t.key = m.tuple(t, t.Key, "Key")
	}
	for _, columns := range t.Indexes {
		if x := m.index(t, columns); x.all == "" {
			x.all = t.members.claim("By" + x.joined())
		}
	}
	for _, columns := range t.Unique {
		if !slices.Equal(columns, t.Key) && !slices.ContainsFunc(columns, hasParts) {
			if x := m.index(t, columns); x.one == "" {
				x.one = t.members.claim("GetBy" + x.joined())
			}
		}
	}
	if t.Pool != nil {
		t.poolGroup = m.tuple(t, poolGroup(t.Table), "Pool")
	}
	if t.Ladder != nil {
		t.ladderGroup = m.tuple(t, t.Ladder.Group, "Ladder")
	}
	if t.Bands != nil {
		t.bandsGroup = m.tuple(t, t.Bands.Group, "Bands")
	}
	if t.Chain != nil {
		t.chainGroup = m.tuple(t, t.Chain.Group, "Chain")
	}
}

func hasParts(c *schema.Column) bool { return !c.Type.IsScalar() }

func (m *model) tuple(t *tableView, columns []*schema.Column, suffix string) *tuple {
	u := &tuple{}
	for _, column := range columns {
		f := t.row.field(column)
		u.fields, u.types = append(u.fields, f), append(u.types, f.typ)
	}
	if len(columns) > 1 {
		u.name = m.names.claim(unexported(t.field) + suffix)
	}
	return u
}

// index returns the table's index of those columns, which it adds if need be.
// An index of one column leaves out nulls.
func (m *model) index(t *tableView, columns []*schema.Column) *index {
	for _, x := range t.indexes {
		if slices.EqualFunc(x.fields, columns, func(f *field, c *schema.Column) bool { return f.Column == c }) {
			return x
		}
	}
	x := &index{tuple: m.tuple(t, columns, "Index")}
	if len(columns) == 1 {
		x.types[0] = x.types[0].present()
	}
	x.field = t.members.claim("by" + x.joined())
	t.indexes = append(t.indexes, x)
	return x
}

func (u *tuple) joined() (name string) {
	for _, f := range u.fields {
		name += f.name
	}
	return name
}

// prose names the columns in a comment.
func (u *tuple) prose() string {
	var names []string
	for _, f := range u.fields {
		names = append(names, f.name)
	}
	return words.And(names)
}

func (m *model) tupleType(u *tuple) jen.Code {
	switch len(u.fields) {
	case 0:
		return m.lib("Whole")
	case 1:
		return u.types[0].name
	}
	return jen.Id(u.name)
}

// pack makes one value of the columns' values.
func (m *model) pack(u *tuple, values []jen.Code) jen.Code {
	if len(values) == 1 {
		return values[0]
	}
	return jen.Add(m.tupleType(u)).Values(values...)
}

// ofRow is the tuple's value in the row r.
func (m *model) ofRow(u *tuple) jen.Code {
	var values []jen.Code
	for _, f := range u.fields {
		values = append(values, jen.Id("r").Dot(f.name))
	}
	return m.pack(u, values)
}

// getter is a function of a row r.
func (t *tableView) getter(result, value jen.Code) jen.Code {
	return jen.Func().Params(jen.Id("r").Add(pointer(t.row.name))).Add(result, returning(value))
}

func (m *model) tupleGetter(t *tableView, u *tuple) jen.Code {
	if len(u.fields) == 0 {
		return m.lib("Ungrouped").Types(jen.Id(t.row.name))
	}
	return t.getter(m.tupleType(u), m.ofRow(u))
}

// signature is a method's parameters for a tuple.
type signature struct {
	params, args []jen.Code
	// packed is the tuple's value.
	packed jen.Code
	names  *scope
}

func (m *model) signature(u *tuple) *signature {
	s := &signature{names: newScope(m.names, "t", "r", "ok", "src", "found")}
	var values []jen.Code
	for i, f := range u.fields {
		arg := s.add(f.name, u.types[i])
		// Two times are == only in one zone.
		switch g := u.types[i]; {
		case g.id == "Time" && g.compare != nil:
			arg = jen.Add(arg).Dot("UTC").Call()
		case g.present().id == "Time" && g.present().compare != nil:
			arg = m.lib("Convert").Call(arg, jen.Qual("time", "Time").Dot("UTC"))
		}
		values = append(values, arg)
	}
	s.packed = m.pack(u, values)
	return s
}

// add appends a parameter, and returns it as an argument.
func (s *signature) add(name string, g *goType) jen.Code {
	if name = unexported(name); s.names.has(name) {
		name += "_"
	}
	arg := jen.Id(s.names.claim(name))
	s.params, s.args = append(s.params, jen.Add(arg, g.name)), append(s.args, arg)
	return arg
}
