package schema

import (
	"time"

	"github.com/rulesheet/rulesheet/internal/exact"
)

// Kind is a family of types. Each has its behaviour in one file.
type Kind uint8

// The kinds.
const (
	KindInt Kind = iota
	KindInt32
	KindUint32
	KindUint64
	KindFloat
	KindDecimal
	KindChance
	KindBool
	KindString
	KindPath
	KindDuration
	KindDate
	KindDateTime
	KindEnum
	KindFlags
	KindList
	KindMap
	KindStruct
	KindUnion
	KindRef
	// KindFigure is a fraction of any size. Only the claims sheet has it.
	KindFigure
	kindCount
)

// Type says how a cell is read, compared and exported.
type Type struct {
	Kind Kind
	// Optional lets a blank be null.
	Optional bool

	// Enum is set for an enum; flags have that enum as their Elem.
	Enum   *Enum
	Struct *Struct
	// Elem is the type of a list's or flags' elements, or of a map's values.
	Elem *Type
	// Key is the type of a map's keys.
	Key   *Type
	Ref   *Ref
	Union *Union

	// Sep parts the elements of a list, flags or map. Empty means "|".
	Sep string
	// FieldSep parts a struct's or union's fields, or a map's key from its value. Empty means ":".
	FieldSep string
	// Scale is the bare number that means certainty, for a chance; or 0.
	Scale int64
	// Unit is what a bare 1 means, for a duration; or 0.
	Unit time.Duration
	// KeepSpaces leaves a string untrimmed.
	KeepSpaces bool
	// Root is the folder of a path, relative to the project file, and Suffix what its file's name adds.
	Root, Suffix string
}

// Struct is a named record.
type Struct struct {
	Name, Doc string
	Fields    []*Column
	Line      int
}

// Field returns the field of that name, or nil.
func (s *Struct) Field(name string) *Column { return columnNamed(s.Fields, name) }

// Enum is a named set of values.
type Enum struct {
	Name, Doc string
	Values    []EnumValue
	Line      int

	lookup enumLookup
}

// EnumValue is one member of an enum.
type EnumValue struct {
	Name, Doc string
	Number    int64
	Aliases   []string
}

// Ref says where a reference's value must be found.
type Ref struct {
	// Targets lists the places, any one of which will do. A tagged ref has Cases instead.
	Targets []RefTarget
	// By is the sibling column or field whose value selects one of Cases.
	By    *Column
	Cases []RefCase
	// Plain is the type that all the targets share: never a ref, never optional.
	Plain *Type
	// None is the cell's text that means null, or empty.
	None string
}

// RefTarget is a column that references point into.
type RefTarget struct {
	Table  *Table
	Column *Column
}

// IsKey reports whether the column is its table's whole key.
func (t RefTarget) IsKey() bool { return len(t.Table.Key) == 1 && t.Table.Key[0] == t.Column }

// RefCase is where a tagged ref points for one value of its By column.
type RefCase struct {
	Tag Value
	// Target is nil where any value, or a blank, will do.
	Target *RefTarget
}

// Union is a column whose struct is selected by another column.
type Union struct {
	By    *Column
	Cases []UnionCase
}

// UnionCase is the struct that one value of the By column selects.
type UnionCase struct {
	Tag Value
	// Type is a struct's, or nil where the cell must be blank.
	Type *Type
}

// Plain returns the type that the values have: a ref's targets' type, else t.
func (t *Type) Plain() *Type {
	if t.Kind == KindRef {
		return t.Ref.Plain
	}
	return t
}

// Nullable reports whether a sound value can be null.
func (t *Type) Nullable() bool {
	nullable := t.Optional
	switch t.Kind {
	case KindRef:
		nullable = nullable || t.Ref.None != ""
		for _, c := range t.Ref.Cases {
			nullable = nullable || c.Target == nil
		}
		nullable = nullable || t.Ref.By != nil && t.Ref.By.Type.Optional
	case KindUnion:
		for _, c := range t.Union.Cases {
			nullable = nullable || c.Type == nil
		}
		nullable = nullable || t.Union.By.Type.Optional
	default:
	}
	return nullable
}

// IsInteger reports whether the plain type is one of the four ints.
func (t *Type) IsInteger() bool { return t.Plain().Kind <= KindUint64 }

// IsExact reports whether the plain type is an int, a decimal or a chance.
func (t *Type) IsExact() bool {
	kind := t.Plain().Kind
	return t.IsInteger() || kind == KindDecimal || kind == KindChance
}

// IsScalar reports whether the values have no parts.
func (t *Type) IsScalar() bool {
	kind := t.Plain().Kind
	return kind < KindFlags || kind > KindUnion
}

// IsMeasurable reports whether Exact works: for numbers, durations, dates and times.
func (t *Type) IsMeasurable() bool { return behaviours[t.Plain().Kind].exact != nil }

// String returns the type as a project file writes it.
func (t *Type) String() string {
	name := behaviours[t.Kind].name(t)
	if t.Optional {
		name += "?"
	}
	return name
}

// Exact returns a measurable value as a fraction. A float gives its shortest
// decimal form; a duration, date or time gives seconds.
func (t *Type) Exact(v Value) exact.Rat { return behaviours[t.Plain().Kind].exact(v) }

// Compare orders two scalar values of the type, nulls first. Enums go by number.
func (t *Type) Compare(a, b Value) int {
	if !a.IsSet() || !b.IsSet() {
		return int(b.state) - int(a.state)
	}
	return behaviours[t.Plain().Kind].compare(a, b)
}

// Text returns the value as a cell would best write it; a null is empty, and a
// bad cell is its text. It names groups and outcomes, and reads back as the same value.
func (t *Type) Text(v Value) string {
	if !v.IsSet() {
		return v.text
	}
	plain := t.Plain()
	return behaviours[plain.Kind].text(plain, v)
}

// AppendJSON appends the value's JSON form. A bad cell is null.
func (t *Type) AppendJSON(out []byte, v Value) []byte {
	if !v.IsSet() {
		return append(out, "null"...)
	}
	plain := t.Plain()
	return behaviours[plain.Kind].appendJSON(out, plain, v)
}

// JSONSchema describes the type's JSON form.
func (t *Type) JSONSchema() *JSONSchema {
	plain := t.Plain()
	described := behaviours[plain.Kind].jsonSchema(plain)
	if t.Nullable() {
		return &JSONSchema{AnyOf: []*JSONSchema{described, {Type: "null"}}}
	}
	return described
}
