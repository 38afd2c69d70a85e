package schema

import "github.com/rulesheet/rulesheet/internal/base/exact"

// Economy holds what is said of all the tables' exchanges together.
type Economy struct {
	// Free lists what play gives.
	Free []FixedThing
	Line int
}

// Exchange declares that each row trades things for things. Like an assert, it is checked and has no part in any output.
type Exchange struct {
	Pay, Get []ExchangePart
	// Limit is nil, or a column that is filled in the rows that can be used only so often.
	Limit *Column
	// Unless holds for the rows that are no exchange, or is nil.
	Unless Rule
	// When is the opposite of that, as it was written.
	When string
	Line int
}

// ExchangePart is something that an exchange pays or gets.
type ExchangePart struct {
	// Each is nil, or a column of structs. Thing and Count are then fields of the struct.
	Each *Column
	// Thing is a ref, a list of them, a map from them to their counts, or the table's key. If it is nil, Fixed names the thing.
	Thing *Column
	Fixed FixedThing
	// Count is nil if Number gives the count.
	Count  *Column
	Number exact.Rat
}

// FixedThing is a row by its key, or else a group of the table's pool, as the project file names it.
type FixedThing struct {
	Table *Table
	Name  string
	Line  int
}

// Acyclic demands that following the refs in some columns never leads back.
type Acyclic struct {
	Columns []*Column
	Line    int
}
