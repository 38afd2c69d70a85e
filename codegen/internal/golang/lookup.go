package golang

import (
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/lists"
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

func (m *model) addLookups(t *tableView) {
	if len(t.Key) > 0 {
		t.key = m.tuple(t, t.Key, "Key")
		kind := t.keyKind()
		t.addLookup("key", m.lib(kind).Types(m.tupleType(t.key), t.row.id()))
		t.addLink("key", m.lib("New"+kind).Call(own("rows"), m.tupleGetter(t, t.key)))
	}
	// No other field or method of a table starts as these do.
	members := emit.NewScope(nil)
	for _, from := range t.Indexes {
		x := &index{tuple: m.tuple(t, from.Fields, "Index")}
		if len(x.fields) == 1 {
			x.types[0] = x.types[0].present()
		}
		x.field = members.Claim("by" + x.joined())
		if from.Declared {
			x.all = members.Claim("By" + x.joined())
		}
		t.indexes = append(t.indexes, x)
		t.addLookup(x.field, m.lib("Index").Types(m.tupleType(x.tuple), t.row.id()))
		t.links = append(t.links, own(x.field).Op("=").Add(m.lib("NewIndex")).Call(own("rows"), m.indexKeys(t, x)))
	}
	for _, unique := range t.Unique {
		x := t.index(unique)
		x.one = members.Claim("GetBy" + x.joined())
	}
}

func (t *tableView) addLookup(field string, typ jen.Code) {
	t.lookups = append(t.lookups, jen.Id(field).Add(typ))
}

// addLink builds a lookup by a call that may fail.
func (t *tableView) addLink(field string, call jen.Code) {
	t.links = append(t.links, jen.List(own(field), jen.Err()).Op("=").Add(call), unlessError(nil, jen.Err()))
}

// keyKind names the library's type that suits the table's key.
func (t *tableView) keyKind() string {
	if key := t.Key[0].Type; len(t.Key) == 1 && (key.Kind.IsInteger() || key.Enum != nil) {
		return "IntKey"
	}
	return "Key"
}

// indexKeys is the function that adds a row's keys to an index.
func (m *model) indexKeys(t *tableView, x *index) jen.Code {
	add := func(key jen.Code) jen.Code { return jen.Id("add").Call(key) }
	body := add(m.ofRow(x.tuple))
	if len(x.fields) == 1 {
		body = ifPresent(x.fields[0].typ, m.ofRow(x.tuple), "v", add)
	}
	return jen.Func().Params(jen.Id("r").Add(pointer(t.row.name)), jen.Id("add").Func().Params(m.tupleType(x.tuple))).Block(body)
}

func (t *tableView) index(x *ir.Index) *index { return t.indexes[slices.Index(t.Indexes, x)] }

func (m *model) tuple(t *tableView, fields []*ir.Field, suffix string) *tuple {
	u := &tuple{fields: lists.Map(fields, func(f *ir.Field) *field { return m.fieldOf[f] })}
	u.types = lists.Map(u.fields, func(f *field) *goType { return f.typ })
	if len(fields) > 1 {
		u.name = m.names.Claim(emit.Camel(t.field) + suffix)
	}
	return u
}

func (u *tuple) names() []string { return lists.Map(u.fields, func(f *field) string { return f.name }) }

func (u *tuple) joined() string { return strings.Join(u.names(), "") }

// prose names the columns in a comment.
func (u *tuple) prose() string { return emit.Listed(u.names(), "and") }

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
	return m.pack(u, lists.Map(u.fields, func(f *field) jen.Code { return f.value() }))
}

// value is the field in the record r.
func (f *field) value() *jen.Statement { return jen.Id("r").Dot(f.name) }

// getter is a function of a row r.
func (r *record) getter(result, value jen.Code) jen.Code {
	return jen.Func().Params(jen.Id("r").Add(pointer(r.name))).Add(result, returning(value))
}

func (m *model) tupleGetter(t *tableView, u *tuple) jen.Code {
	if len(u.fields) == 0 {
		return m.lib("Ungrouped").Types(t.row.id())
	}
	return t.row.getter(m.tupleType(u), m.ofRow(u))
}

// signature is a method's parameters for a tuple.
type signature struct {
	params, args []jen.Code
	// packed is the tuple's value.
	packed jen.Code
	names  *emit.Scope
}

func (m *model) signature(u *tuple) *signature {
	s := &signature{names: emit.NewScope(m.names, "t", "r", "ok", "src", "found")}
	var values []jen.Code
	for i, f := range u.fields {
		arg := s.add(f.name, u.types[i])
		// Two times are == only in one zone.
		switch isTime := f.Type.Kind == ir.KindDate || f.Type.Kind == ir.KindDateTime; {
		case isTime && u.types[i].inner == nil:
			arg = jen.Add(arg).Dot("UTC").Call()
		case isTime:
			arg = m.lib("Convert").Call(arg, jen.Qual("time", "Time").Dot("UTC"))
		}
		values = append(values, arg)
	}
	s.packed = m.pack(u, values)
	return s
}

// add appends a parameter, and returns it as an argument.
func (s *signature) add(name string, g *goType) jen.Code {
	name = emit.Camel(name)
	if s.names.Has(name) {
		name += "_"
	}
	arg := jen.Id(s.names.Claim(name))
	s.params = append(s.params, jen.Add(arg, g.name))
	s.args = append(s.args, arg)
	return arg
}
