package schema

import (
	"cmp"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// Table is what the project file says of one table.
type Table struct {
	Name, Doc string
	// Index is the table's position in Spec.Tables.
	Index int
	Line  int
	// RowName is the name asked for the row's Go type, or empty.
	RowName string
	// Was lists the names that the table had before.
	Was []string
	// Permanent says that saves hold the table's keys, so none may go.
	Permanent bool

	Sources []Source
	Reading Reading
	// HeaderRow and FirstRow are row numbers, or 0 to detect them.
	HeaderRow, FirstRow int
	// HeaderRows is the header's height. 0 means 1.
	HeaderRows int
	// Transpose says that the sheet lies on its side. The row numbers above then count columns.
	Transpose bool
	// Constants marks a table that is one record: a sheet of names and values, unless Record is set.
	Constants bool
	// NameHeader and ValueHeader are the headers of a sheet of constants, where they are not "name" and "value".
	NameHeader, ValueHeader string
	// Record says that the one record lies as any row does, under a header.
	Record bool
	// Matrix says that the three columns are the label at the left, the label on top and the cell where they meet.
	Matrix bool
	// SkipRows lists what makes a row no data.
	SkipRows []SkipRule
	// Tags is the header of the column of edition tags, or empty.
	Tags string

	Columns []*Column
	Key     []*Column
	// Names is the column that names a constant for each row's key, or nil.
	Names *Column
	// Unique lists the sets of columns that are unique together, single ones too.
	Unique [][]*Column
	// Indexes lists the sets of columns that generated code can look rows up by.
	Indexes [][]*Column

	Asserts   []Assert
	RowSchema RowSchema
	Exchanges []*Exchange
	// Acyclic is nil unless it is declared.
	Acyclic *Acyclic
	// Used asks for a warning about each row that nothing refers to.
	Used bool
	// Severity holds the table's own settings; Spec.Severity holds the rest.
	Severity map[diag.Code]diag.Severity
	// Only lists the targets that get the table. Nil means all.
	Only []string

	Pool   *Pool
	Ladder *Ladder
	Bands  *Bands
	Chain  *Chain
	Pity   *Pity

	Translations *Translations
}

// SkipRule skips the rows that have one of the texts under a header. An empty text is a blank.
type SkipRule struct {
	Header string
	Texts  []string
}

// Column is a column of a table, or a field of a struct.
type Column struct {
	Name, Doc string
	// Index is the position among the table's columns or the struct's fields.
	Index int
	Line  int
	Type  *Type
	// Was lists the names that it had before.
	Was []string

	// From is the header, if that is not Name. With "{n}" in it, it names the
	// numbered columns of a list, and with "{key}" the columns of a map.
	From string
	// FromFields gives a header for each field of a struct, by the field's
	// index; for a list of structs each has "{n}". Empty means the field's name.
	// A map that goes down has two: its keys' and its values'. A union has its case's, and then those of the fields in order.
	FromFields []string
	// Nth picks one of several equal headers, counting from 1; or it is 0.
	Nth int
	// Spread gives the value every column that has its header.
	Spread bool
	// Down takes an entry of a list or a map from each row of a record, and SkipBlanks passes over the rows that have none.
	Down, SkipBlanks bool
	// Default is the value of a blank cell, or nil.
	Default *Value
	// Fill gives a blank cell the value above it; with Down, the entry above it.
	Fill bool
	// BlankEntry is the entry that a blank stands for in a list across columns. With nil, the blank is left out.
	BlankEntry *Value
	// Omissible lets a sheet lack the column, which is then blank in its rows.
	Omissible bool

	Constraints []Constraint
	// WonFrom lists the demands that each value can be won from a pool.
	WonFrom []*WonFrom
	// Only lists the targets that get the column. Nil means all.
	Only []string
}

// Column returns the column of that name, or nil.
func (t *Table) Column(name string) *Column { return columnNamed(t.Columns, name) }

// Header returns the header that the column has in a sheet.
func (c *Column) Header() string { return cmp.Or(c.From, c.Name) }

// Names returns the columns' names.
func Names(columns []*Column) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	return names
}

func columnNamed(columns []*Column, name string) *Column {
	return lists.Find(columns, func(c *Column) bool { return c.Name == name })
}
