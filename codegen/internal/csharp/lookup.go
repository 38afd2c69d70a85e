package csharp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// tuple is the columns that rows are looked up by: a key, a group or an index.
type tuple struct {
	fields []*field
	types  []*csType
}

// lookup is a private field of a table, which its constructor builds from rows and reader.
type lookup struct{ typ, name, value string }

// index finds a table's rows by columns other than its key.
type index struct {
	tuple
	declared bool
	// field is where the table keeps it. The method all gives rows, and one, if the index is unique, a row.
	field, all, one string
}

func (m *model) tuple(fields []*ir.Field) tuple {
	u := tuple{fields: lists.Map(fields, func(f *ir.Field) *field { return m.fieldOf[f] })}
	u.types = lists.Map(u.fields, func(f *field) *csType { return f.typ })
	return u
}

func (u tuple) names() []string { return lists.Map(u.fields, func(f *field) string { return f.name }) }

// prose names the columns in a comment.
func (u tuple) prose() string { return emit.Listed(u.names(), "and") }

// isWrapped reports whether the values cannot be a dictionary's key as they are: there are none, or one that may be null.
func (u tuple) isWrapped() bool {
	return len(u.types) == 0 || len(u.types) == 1 && u.types[0].inner != nil
}

func (u tuple) typeName() string {
	names := commas(lists.Map(u.types, func(t *csType) string { return t.name })...)
	switch {
	case len(u.types) == 0:
		return "ValueTuple"
	case u.isWrapped():
		return "ValueTuple<" + names + ">"
	case len(u.types) == 1:
		return names
	}
	return "(" + names + ")"
}

// pack makes one value of the columns' values.
func (u tuple) pack(values []string) string {
	switch {
	case u.isWrapped():
		return "new " + u.typeName() + "(" + commas(values...) + ")"
	case len(values) == 1:
		return values[0]
	}
	return "(" + commas(values...) + ")"
}

// getter is the function from a row to the tuple's value.
func (u tuple) getter() string { return ofRow(u.pack(lists.Map(u.fields, (*field).value))) }

func ofRow(expression string) string { return "static row => " + expression }

// value is the field in a record called row.
func (f *field) value() string { return "row." + f.name }

// as is the field's value in the row, as the wanted type. A null is that type's zero.
func (f *field) as(want *csType) string { return f.valueAs(want, f.value()) }

// valueAs is as, given an expression for the field.
func (f *field) valueAs(want *csType, value string) string {
	switch {
	case f.typ.inner == nil:
		return want.convert(f.typ, value)
	case f.typ.inner.name == "string":
		return "(" + value + ` ?? "")`
	}
	return want.convert(f.typ.inner, value+".GetValueOrDefault()")
}

// asNullable is the field's value in the row, as the wanted type or null.
func (f *field) asNullable(want *csType) string {
	switch {
	case f.typ.inner == nil:
		return f.as(want)
	case f.typ.inner.name == want.name:
		return f.value()
	}
	return f.value() + " is { } value ? " + want.convert(f.typ.inner, "value") + " : null"
}

// signature is a method's parameters for a tuple.
type signature struct {
	params, args []string
	// packed is the tuple's value.
	packed string
	names  *emit.Scope
}

func (u tuple) signature() *signature {
	s := &signature{names: emit.NewScope(nil)}
	for i, f := range u.fields {
		s.add(f.name, u.types[i])
	}
	s.packed = u.pack(s.args)
	return s
}

// add appends a parameter, and returns it as an argument.
func (s *signature) add(name string, t *csType) string {
	arg := parameter(s.names, name)
	s.params = append(s.params, t.name+" "+arg)
	s.args = append(s.args, arg)
	return arg
}

// head is a public method's first line.
func (s *signature) head(result, name string) string {
	return fmt.Sprintf("public %s %s(%s)", result, name, commas(s.params...))
}

// asNumber returns a key as a long, if the table's is one whole number.
func (t *table) asNumber(value string) (string, bool) {
	if key := t.Key[0].Type; len(t.Key) > 1 || key.Nullable || !key.Kind.IsInteger() && key.Enum == nil {
		return "", false
	}
	return (&csType{name: "long"}).convert(t.key.types[0], value), true
}

func (t *table) addKey(key tuple) {
	t.key = key
	if len(key.fields) == 0 {
		return
	}
	if number, isNumber := t.asNumber(key.fields[0].value()); isNumber {
		finder := "NumberFinder<" + t.row.name + ">"
		t.lookups = append(t.lookups, lookup{finder, "key", "new " + finder + "(rows, " + ofRow(number) + ")"})
		return
	}
	t.addFinder("key", "OfRows", key, t.row.name, ofRow("row"))
}

// addFinder adds a lookup of what a function makes, either OfRows or OfGroups.
func (t *table) addFinder(name, of string, by tuple, found, maker string) {
	finder := "Finder<" + commas(by.typeName(), found) + ">"
	t.lookups = append(t.lookups, lookup{finder, name, finder + "." + of + "(" + commas("rows", by.getter(), maker) + ")"})
}

func (m *model) addIndexes(t *table) {
	// No other member of a table starts as these do.
	members := membersOf(t.typeName)
	for _, from := range t.Indexes {
		x := &index{tuple: m.tuple(from.Fields), declared: from.Declared}
		joined, keys := strings.Join(x.names(), ""), x.getter()
		if only := x.fields[0]; len(x.fields) == 1 && only.typ.inner != nil {
			x.types[0] = only.typ.inner
			keys = commas(ofRow(only.as(only.typ.inner)), ofRow(only.value()+" != null"))
		}
		x.field, x.all = members.Claim("by"+joined), members.Claim("By"+joined)
		if slices.Contains(t.Unique, from) {
			x.one = members.Claim("GetBy" + joined)
		}
		t.indexes = append(t.indexes, x)
		typ := "RowIndex<" + commas(x.typeName(), t.row.name) + ">"
		t.lookups = append(t.lookups, lookup{typ, x.field, "new " + typ + "(rows, " + keys + ")"})
	}
}
