package ir

import (
	"maps"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema"
)

// builder maps a build's declarations to their forms in the program.
type builder struct {
	*Program
	enums   map[*schema.Enum]*Enum
	structs map[*schema.Struct]*Record
	fields  map[*schema.Column]*Field
}

// New describes a build that has no errors. It shares the build's values.
func New(build *schema.Build) *Program {
	b := builder{&Program{}, map[*schema.Enum]*Enum{}, map[*schema.Struct]*Record{}, map[*schema.Column]*Field{}}
	b.Format = max(build.Spec.Snapshot, 1)
	for _, e := range build.Spec.Enums {
		enum := &Enum{Name: e.Name, Doc: e.Doc, Positions: map[int64]int{}}
		for i, v := range e.Values {
			enum.Members = append(enum.Members, Member{v.Name, v.Doc, v.Number})
			enum.Positions[v.Number] = i
		}
		b.enums[e] = enum
		b.Enums = append(b.Enums, enum)
	}
	var columns, fields []*schema.Column
	for _, s := range build.Spec.Structs {
		b.structs[s] = new(b.record(s.Name, s.Doc, s.Fields))
		b.Structs = append(b.Structs, b.structs[s])
		fields = append(fields, s.Fields...)
	}
	for _, rows := range build.Tables {
		b.Tables = append(b.Tables, b.table(rows))
		columns = append(columns, rows.Table.Columns...)
	}
	// Types come last, since a ref may point to a later table.
	for _, c := range slices.Concat(columns, fields) {
		b.fields[c].Type = b.typeOf(c.Type, c.Type.Nullable(), b.fields[c])
	}
	return b.Program
}

func (b builder) record(name, doc string, columns []*schema.Column) Record {
	for _, c := range columns {
		b.fields[c] = &Field{Name: c.Name, Doc: c.Doc, Was: c.Was, Blank: blankOf(c)}
	}
	return Record{name, doc, b.fieldsOf(columns)}
}

// blankOf does not count on a null that only some values of a neighbour allow.
func blankOf(c *schema.Column) *Value {
	t := c.Type
	tagged := t.Ref != nil && t.Ref.By != nil || t.Union != nil && t.Union.By != nil
	switch {
	case c.Default != nil:
		return c.Default
	case t.Optional || t.Nullable() && !tagged:
		return new(schema.Null())
	case t.Elem != nil:
		return &Value{}
	}
	return nil
}

// fieldsOf passes over the nil that stands for a column which a target lacks.
func (b builder) fieldsOf(columns []*schema.Column) []*Field {
	present := lists.Filter(columns, func(c *schema.Column) bool { return c != nil })
	return lists.Map(present, func(c *schema.Column) *Field { return b.fields[c] })
}

func (b builder) table(rows *schema.Rows) *Table {
	from := rows.Table
	t := &Table{Record: b.record(from.Name, from.Doc, from.Columns), RowName: from.RowName, Constants: from.Constants}
	t.Was, t.Len = from.Was, rows.Len()
	t.columns = lists.Map(from.Columns, rows.Column)
	t.Key = b.fieldsOf(from.Key)
	if len(t.Key) == 1 && from.Key[0].Type.Kind != schema.KindRef {
		kind := kindOf(from.Key[0].Type)
		t.OwnID = kind.IsInteger() || kind == KindString || kind == KindPath
	}
	for row := 0; from.Names != nil && row < t.Len; row++ {
		if name := from.Names.Type.Text(rows.At(row, from.Names)); name != "" {
			t.Names = append(t.Names, NamedKey{name, rows.At(row, from.Key[0])})
		}
	}
	for _, columns := range from.Indexes {
		t.index(b.fieldsOf(columns)...).Declared = true
	}
	for _, columns := range from.Unique {
		if lists.All(columns, func(c *schema.Column) bool { return c.Type.IsScalar() }) && !slices.Equal(columns, from.Key) {
			t.Unique = append(t.Unique, t.index(b.fieldsOf(columns)...))
		}
	}
	t.Unique = lists.Distinct(t.Unique)
	for _, m := range from.Meanings() {
		meaning := &Meaning{m.Name, b.fieldsOf(m.Group.Columns), map[string][]*Field{}, map[string]string{}}
		for _, role := range m.Roles {
			meaning.Roles[role.Name] = b.fieldsOf(role.Columns)
		}
		for _, setting := range m.Settings {
			meaning.Settings[setting.Name] = setting.Value
		}
		t.Meanings = append(t.Meanings, meaning)
	}
	t.planPools(rows)
	return t
}

// index returns the table's index of those fields, which it adds if need be.
func (t *Table) index(fields ...*Field) *Index {
	if at := slices.IndexFunc(t.Indexes, func(x *Index) bool { return slices.Equal(x.Fields, fields) }); at >= 0 {
		return t.Indexes[at]
	}
	x := &Index{Fields: fields}
	t.Indexes = append(t.Indexes, x)
	return x
}

// kindOf takes the word from the type's written form, so that a new kind needs no code here.
func kindOf(t *schema.Type) Kind {
	word, _, _ := strings.Cut(strings.TrimSuffix(t.String(), "?"), "<")
	return Kind(word)
}

func (b builder) typeOf(from *schema.Type, nullable bool, in *Field) *Type {
	plain := from.Plain()
	t := &Type{Kind: kindOf(plain), Nullable: nullable, DropsNulls: !nullable && from.Nullable(), BigInt: plain.BigInt}
	if plain.Key != nil {
		t.Key = b.typeOf(plain.Key, false, in)
	}
	switch {
	case plain.Elem != nil:
		t.Elem = b.typeOf(plain.Elem, plain.HoldsNulls(), in)
	case plain.Enum != nil:
		t.Kind, t.Enum = KindEnum, b.enums[plain.Enum]
	case plain.Struct != nil:
		t.Kind, t.Struct = KindStruct, b.structs[plain.Struct]
	case plain.Union != nil:
		t.Kind, t.Union = KindUnion, b.union(plain.Union, in)
	}
	if from.Kind == schema.KindRef {
		t.Ref = b.ref(from.Ref)
	}
	return t
}

func (b builder) union(from *schema.Union, in *Field) *Union {
	u := &Union{Field: in, Cases: make([]*Record, len(from.Cases))}
	for i, c := range from.Cases {
		if c.Type != nil {
			u.Cases[i] = b.structs[c.Type.Struct]
		}
	}
	if from.Names != nil {
		u.Names = from.Names.Names()
		b.separateCases(u, from)
	}
	if from.By != nil {
		u.By = b.fields[from.By]
		u.Tags = lists.Map(from.Cases, func(c schema.UnionCase) string { return from.By.Type.Text(c.Tag) })
	}
	u.Structs = lists.Distinct(lists.Filter(u.Cases, func(r *Record) bool { return r != nil }))
	b.Unions = append(b.Unions, u)
	return u
}

// separateCases makes a struct for each case that has none or shares one, since code tells cases apart by their types.
func (b builder) separateCases(u *Union, from *schema.Union) {
	uses := map[*Record]int{}
	for _, record := range u.Cases {
		uses[record]++
	}
	for i, c := range from.Cases {
		if u.Cases[i] != nil && uses[u.Cases[i]] == 1 {
			continue
		}
		// Its fields are its own too, and a tagged ref among them must find its By there.
		own, declared := b, c.Type.Struct
		own.fields = maps.Clone(b.fields)
		u.Cases[i] = new(own.record(u.Field.Name+"_"+u.Names[i], declared.Doc, declared.Fields))
		b.Structs = append(b.Structs, u.Cases[i])
		for _, field := range declared.Fields {
			own.fields[field].Type = own.typeOf(field.Type, field.Type.Nullable(), own.fields[field])
		}
	}
}

func (b builder) ref(from *schema.Ref) *Ref {
	ref, all := &Ref{By: b.fields[from.By]}, from.AllTargets()
	for _, to := range all {
		ref.Targets = append(ref.Targets, Target{Table: b.Tables[to.Table.Index], Field: b.fields[to.Column]})
	}
	for i, to := range all {
		if target := &ref.Targets[i]; ref.Followable() && !to.IsKey() {
			target.Index = target.Table.index(target.Field)
			target.Pool = target.Table.namesPools(target.Field) && !to.Column.Type.Nullable()
		}
	}
	for _, c := range from.Cases {
		if c.Target != nil {
			ref.Cases = append(ref.Cases, Case{c.Tag, from.By.Type.Text(c.Tag), ref.Targets[slices.Index(all, *c.Target)]})
		} else {
			ref.Free = append(ref.Free, from.By.Type.Text(c.Tag))
		}
	}
	return ref
}
