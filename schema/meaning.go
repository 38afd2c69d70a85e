package schema

import "github.com/rulesheet/rulesheet/internal/base/exact"

// Pool declares a weighted draw. Unset columns are nil.
type Pool struct {
	// Group is empty with Entries, where the key names each pool.
	Group []*Column
	// Entries is a list-of-structs column that makes each row a pool. Weight,
	// Outcome, the counts, Slot and Nest are then fields of that struct.
	Entries *Column
	// Rolls and Miss are the row's own columns, with Entries only.
	Rolls, Miss *Column

	Weight *Column
	// Total is what a draw's weights sum to: as declared, or 1 for chances, or nil.
	Total *exact.Rat
	// Outcome is as declared, or else the key.
	Outcome []*Column
	// CountMin and CountMax are one column for a fixed count.
	CountMin, CountMax *Column
	Slot, Nest         *Column

	// Only lists the targets that get the pool's methods. Nil means all.
	Only []string

	Remainder, Independent, Loops bool
	Line, TotalLine               int
}

// Ladder declares consecutive steps with rising thresholds.
type Ladder struct {
	Group           []*Column
	Step, Threshold *Column
	Strict, Growing bool
	Line            int
	// Only is as in Pool.
	Only []string
}

// Bands declares ranges with no gap and no overlap.
type Bands struct {
	Group    []*Column
	From, To *Column
	// Covers is nil, or the low and high end in the columns' type; a null end is open.
	Covers *[2]Value
	// Exclusive says that To is not in the band: as declared, or as its type implies.
	Exclusive bool
	Line      int
	// Only is as in Pool.
	Only []string
}

// Chain declares upgrades that are tried in turn.
type Chain struct {
	Group                  []*Column
	Step, Chance, Fallback *Column
	Line                   int
	// Only is as in Pool.
	Only []string
}

// Pity declares banners whose chance rises with each miss.
type Pity struct {
	Group                          []*Column
	Base, SoftFrom, SoftStep, Hard *Column
	Line                           int
	// Only is as in Pool.
	Only []string
}

// WonFrom demands that a column's values are outcomes of a pool.
type WonFrom struct {
	// Table has the pool.
	Table *Table
	// Groups and GroupIn name the groups, one of which must give the value. With neither, any will do.
	Groups []string
	// GroupIn is a column whose values name groups: those of all its rows, or
	// where its Table is nil, the one in the same row as the value.
	GroupIn *RefTarget
	// Unless holds for the rows that the demand spares, or is nil.
	Unless Rule
	// Message is the author's advice to a designer, or empty.
	Message string
	Line    int
}
