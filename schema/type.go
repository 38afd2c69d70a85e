package schema

import (
	"strings"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/exact"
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
	// Labelled says that a struct's cell names its fields: "x: 1 y: 2".
	Labelled bool
	// KeepSpaces leaves a string untrimmed.
	KeepSpaces bool
	// Escapes reads \n, \t and \\ in a string.
	Escapes bool
	// Translate says that a string is a text which PO files translate.
	Translate bool
	// BigInt makes an int a bigint in TypeScript.
	BigInt bool
	// JSON says that a cell writes a value with parts as JSON.
	JSON bool
	// Luban says that cells write the value as Luban reads it. Sep is then the characters that cut it, or empty for none.
	Luban bool
	// Aliases gives the number that each of some names stands for, in such cells; or is nil.
	// It is a pointer because a Type must stay comparable.
	Aliases *map[string]string
	// None is the cell's text that means null, or empty. A ref has its own, in Ref.
	None string
	// Case is the name that a struct's cell starts with, where it is a case of a union with no By.
	Case string
	// Root is the folder of a path, relative to the project file, and Suffix what its file's name adds.
	Root, Suffix string

	// zone is set only in the copy that TextIn makes.
	zone *time.Location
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
	nullable := behaviours[t.Kind].nullable
	return t.Optional || t.None != "" || nullable != nil && nullable(t)
}

// HoldsNulls reports whether a list's elements or a map's values can be null.
// A list leaves out a ref that says none.
func (t *Type) HoldsNulls() bool { return t.Elem.Optional || t.Kind == KindMap && t.Elem.Nullable() }

// IsInteger reports whether the plain type is one of the four ints.
func (t *Type) IsInteger() bool { return t.plainBehaviour().isInteger }

// IsExact reports whether the plain type is an int, a decimal or a chance.
func (t *Type) IsExact() bool { return t.plainBehaviour().isExact }

// IsScalar reports whether the values have no parts.
func (t *Type) IsScalar() bool { return t.plainBehaviour().compare != nil }

// IsMeasurable reports whether Exact works: for numbers, durations, dates and times.
func (t *Type) IsMeasurable() bool { return t.plainBehaviour().exact != nil }

// String returns the type as a project file writes it.
func (t *Type) String() string {
	name := behaviours[t.Kind].word
	if name == "" {
		name = behaviours[t.Kind].name(t)
	}
	if t.Optional {
		name += "?"
	}
	return name
}

// Exact returns a measurable value as a fraction. A float gives its shortest
// decimal form; a duration, date or time gives seconds.
func (t *Type) Exact(v Value) exact.Rat { return t.plainBehaviour().exact(v) }

// Compare orders two scalar values of the type, nulls first. Enums go by number.
func (t *Type) Compare(a, b Value) int {
	if !a.IsSet() || !b.IsSet() {
		return int(b.state) - int(a.state)
	}
	return t.plainBehaviour().compare(a, b)
}

// Text returns the value as a cell would best write it; a null is empty, and a
// bad cell is its text. It names groups and outcomes, and reads back as the same value.
func (t *Type) Text(v Value) string {
	if !v.IsSet() {
		return v.text
	}
	if t.JSON {
		return string(appendJSONCell(nil, t, v))
	}
	if t.Luban && !t.IsScalar() {
		return strings.Join(t.LubanCells(v, (*Type).Text), " ")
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
