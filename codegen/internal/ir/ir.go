// Package ir holds what is to be generated, as plain data that names no language.
// Back ends and snapshots read it, and never the schema. Names are the project file's own.
package ir

import (
	"crypto/sha256"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema"
)

// Program is one build. Its lists are in the order of their declaration.
type Program struct {
	Enums   []*Enum
	Structs []*Record
	Unions  []*Union
	Tables  []*Table
	// Format is that of the project's snapshots: 1 or 2.
	Format int
	// Digest identifies the values. It is of the JSON export, so New's caller sets it.
	Digest [sha256.Size]byte
}

// File is one file that a back end makes. Its name is relative, with forward slashes.
type File struct {
	Name string
	Data []byte
}

// Value is a cell's value, or a part of one. Its Type says which accessor applies.
type Value = schema.Value

// Record is a struct, or the shape of a table's rows.
type Record struct {
	Name, Doc string
	Fields    []*Field
}

// Field is a struct's field or a table's column.
type Field struct {
	Name, Doc string
	Type      *Type
	// Was lists the names that it had before.
	Was []string
	// Blank is its value where a snapshot lacks it: its default, null or no entries. It is nil if none will do.
	Blank *Value
}

// Table is a record with rows, and the ways to find them.
type Table struct {
	Record
	// RowName is the name asked for the row's type, or empty.
	RowName string
	// Was lists the names that it had before.
	Was []string
	// Constants marks a table that is one record. It has no key, index or meaning.
	Constants bool
	Key       []*Field
	// OwnID says that the key gets a type of its own, which refs to it share.
	OwnID bool
	// Names lists the keys that get a constant, in row order. The key is then one field, of ints, strings or an enum.
	Names []NamedKey
	// Indexes also holds those that only Unique or a ref needs.
	Indexes []*Index
	// Unique lists the indexes that find one row at most.
	Unique   []*Index
	Meanings []*Meaning
	// Plans has one for each pool, in the order in which the groups first appear.
	Plans []Plan

	// Len is the number of rows.
	Len     int
	columns []*schema.Vector
}

// NamedKey is a constant for one row's key. No two names of a table have the same letters and digits, in any letter case.
type NamedKey struct {
	Name string
	Key  Value
}

// At returns a row's value of the field at that position.
func (t *Table) At(row, field int) Value { return t.columns[field].At(row) }

// Meaning returns the meaning of that name, or nil.
func (t *Table) Meaning(name string) *Meaning {
	return lists.Find(t.Meanings, func(m *Meaning) bool { return m.Name == name })
}

// Index finds rows by fields other than the key. An index of one field leaves out nulls.
type Index struct {
	Fields []*Field
	// Declared says that the project file asks for a lookup of all the rows with a value.
	Declared bool
}

// Meaning is a pool, a ladder or the like. Its names are those of [schema.Meaning].
//
// In "translations", the roles "source" and "into" hold string fields, each named for its language.
// Any may be nullable, and a target may have none of "into". A null or empty translation is missing.
type Meaning struct {
	Name string
	// Group holds the fields whose values name each pool, ladder and so on.
	Group    []*Field
	Roles    map[string][]*Field
	Settings map[string]string
}

// Has reports whether a setting is true.
func (m *Meaning) Has(setting string) bool { return m.Settings[setting] == "true" }

// Field returns the field that has a role, or nil.
func (m *Meaning) Field(role string) *Field {
	if len(m.Roles[role]) == 0 {
		return nil
	}
	return m.Roles[role][0]
}
