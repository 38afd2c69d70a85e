package schema

import "github.com/rulesheet/rulesheet/internal/base/exact"

// Constraint is a compiled JSON Schema keyword on a column or a field.
type Constraint interface {
	// Test returns nil if the value, which is set, satisfies the keyword.
	Test(v Value) *Violation
	// Clears is a quick test of a whole column. After false, each value needs its own.
	Clears(column *Vector) bool
	// Keyword returns the keyword and its argument as JSON. Keywords that work
	// together are one "allOf". A name that starts with "x-" is one that no
	// other validator could apply, such as a bound on a chance.
	Keyword() (name, argument string)
}

// RowSchema is a compiled JSON Schema that each row must satisfy.
type RowSchema interface {
	// Columns lists the columns that the schema looks at.
	Columns() []*Column
	Test(rows *Rows, row int) []Violation
}

// Violation is one way in which a value or a row fails a schema.
type Violation struct {
	// Column is the column at fault, where a row schema can tell.
	Column *Column
	// Part is the piece of the value that is at fault, or all of it.
	Part          Value
	Message, Hint string
	// Demand is the broken keyword as JSON, which changes with neither the file's lines nor the language.
	Demand string
}

// Assert is a rule that each row must satisfy.
type Assert struct {
	That, Message string
	Line          int
	Rule          Rule
}

// Rule is a compiled expression over a table's row, which is true or false.
type Rule interface {
	// Bind prepares the rule for one build's rows, and one goroutine. The
	// function that it returns gives an error where the rule cannot be
	// evaluated, and holds where a cell that it needs is not sound.
	Bind(b *Build, sound Soundness) func(row int) (holds bool, err error)
	// Explain is like Bind, for a function that says what the rule finds in a row: "price is 5".
	Explain(b *Build, sound Soundness) func(row int) []string
	// Columns lists the row's own columns that the rule names.
	Columns() []*Column
}

// Formula is a compiled expression over a pool's entry, which is a number.
type Formula interface {
	// Bind is like a Rule's. The entry is its position in the row's entries, if the pool has those.
	// The number is not known if there is an error, or if a cell that it needs is not sound.
	Bind(b *Build, sound Soundness) func(row, entry int) (number exact.Rat, known bool, err error)
	// Column returns the column or field that is the whole expression, or nil.
	Column() *Column
}

// Soundness reports whether a cell was read and has passed the checks so far.
type Soundness = func(rows *Rows, row int, c *Column) bool
