package schema

// Constraint is a compiled JSON Schema keyword on a column or a field.
type Constraint interface {
	// Test returns nil if the value, which is set, satisfies the keyword.
	Test(v Value) *Violation
	// Keyword returns the keyword and its argument as JSON.
	Keyword() (name, argument string)
}

// RowSchema is a compiled JSON Schema that each row must satisfy.
type RowSchema interface {
	Test(rowJSON []byte) []Violation
}

// Violation is one way in which a value or a row fails a schema.
type Violation struct {
	// Column names the column at fault, where a row schema can tell.
	Column        string
	Message, Hint string
}

// Assert is a rule that each row must satisfy.
type Assert struct {
	That, Message string
	Line          int
	Rule          Rule
}

// Rule is a compiled assert.
type Rule interface {
	// Bind prepares the rule for one build's rows. The function that it returns
	// gives an error where the rule cannot be evaluated, and holds where a cell
	// that it needs is not sound.
	Bind(b *Build, sound func(rows *Rows, row int, c *Column) bool) func(row int) (holds bool, err error)
}
