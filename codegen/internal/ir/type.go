package ir

import "slices"

// Kind is a family of types, under the word that a project file has for it.
type Kind string

// The kinds. A ref is none: it has the kind of its targets.
const (
	KindInt      Kind = "int"
	KindInt32    Kind = "int32"
	KindUint32   Kind = "uint32"
	KindUint64   Kind = "uint64"
	KindFloat    Kind = "float"
	KindDecimal  Kind = "decimal"
	KindChance   Kind = "chance"
	KindBool     Kind = "bool"
	KindString   Kind = "string"
	KindPath     Kind = "path"
	KindDuration Kind = "duration"
	KindDate     Kind = "date"
	KindDateTime Kind = "datetime"
	KindEnum     Kind = "enum"
	KindFlags    Kind = "flags"
	KindList     Kind = "list"
	KindMap      Kind = "map"
	KindStruct   Kind = "struct"
	KindUnion    Kind = "union"
)

// IsInteger reports whether the kind is one of the four ints.
func (k Kind) IsInteger() bool {
	return k == KindInt || k == KindInt32 || k == KindUint32 || k == KindUint64
}

// Type is the type of a field, or of a part of one.
type Type struct {
	Kind     Kind
	Nullable bool
	// DropsNulls marks an element or a key that a cell may give as none, and that is then left out.
	DropsNulls bool
	// BigInt marks an int that may pass 2^53, for a language whose numbers are doubles. A ref has its targets'.
	BigInt bool

	Enum   *Enum
	Struct *Record
	Union  *Union
	// Elem is the type of a list's or flags' elements or of a map's values, and Key that of a map's keys.
	Elem, Key *Type
	// Ref is set if the values refer to rows.
	Ref *Ref
}

// Enum is a set of named numbers.
type Enum struct {
	Name, Doc string
	Members   []Member
	// Positions gives a member's place in Members, by its number.
	Positions map[int64]int
}

// Member is one value of an enum.
type Member struct {
	Name, Doc string
	Number    int64
}

// Union holds one of several structs. It has no name but that of the field which has it.
type Union struct {
	Field *Field
	// Structs lists each once. Cases has the struct for each Value.Case, or nil for a blank.
	Structs, Cases []*Record
	// By is the field beside it that selects the case, or nil. Tags has its text for each of Cases.
	By   *Field
	Tags []string
	// Names has the name of each case, if cells name them. Then no two cases share a struct, so Structs equals Cases.
	Names []string
}

// CaseName returns the name that cells give one of Structs, or else the struct's own.
func (u *Union) CaseName(at int) string {
	if u.Names != nil {
		return u.Names[at]
	}
	return u.Structs[at].Name
}

// Ref says where values point.
type Ref struct {
	// Targets lists each place once. Any will do, unless By chooses.
	Targets []Target
	// By is the field beside the ref whose value selects one of Cases, or nil.
	By    *Field
	Cases []Case
	// Free has the text of each value of By for which the ref points nowhere.
	Free []string
}

// Case is where a ref points for one value of its By field. Text is that value as a cell writes it.
type Case struct {
	Tag    Value
	Text   string
	Target Target
}

// Target is a field that a ref points to.
type Target struct {
	Table *Table
	Field *Field
	// Index finds the rows. It is nil if the key does, or the ref cannot be followed.
	Index *Index
	// Pool says that a value names one of the table's pools.
	Pool bool
}

// Single reports whether there is a ref, and it always points to one place.
func (r *Ref) Single() bool { return r != nil && r.By == nil && len(r.Targets) == 1 }

// Followable reports whether there is a ref, and it leads to rows. One into constants does not.
func (r *Ref) Followable() bool {
	return r != nil && !slices.ContainsFunc(r.Targets, func(to Target) bool { return to.Table.Constants })
}

// HasRefs reports whether a value can hold a followable ref, which a loader must verify.
func (t *Type) HasRefs() bool {
	switch {
	case t == nil:
		return false
	case t.Struct != nil:
		return t.Struct.HasRefs()
	case t.Union != nil:
		return slices.ContainsFunc(t.Union.Structs, (*Record).HasRefs)
	}
	return t.Ref.Followable() || t.Key.HasRefs() || t.Elem.HasRefs()
}

// HasRefs reports whether the type of any field has refs.
func (r *Record) HasRefs() bool {
	return slices.ContainsFunc(r.Fields, func(f *Field) bool { return f.Type.HasRefs() })
}

// Part returns the type of v.Part(i).
func (t *Type) Part(v Value, i int) *Type {
	switch {
	case t.Struct != nil:
		return t.Struct.Fields[i].Type
	case t.Union != nil:
		return t.Union.Cases[v.Case()].Fields[i].Type
	case t.Key != nil && i%2 == 0:
		return t.Key
	}
	return t.Elem
}
