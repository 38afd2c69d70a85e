package odds

// Fault is a set of things wrong with a draw or an entry, for the check to put into words.
type Fault uint16

// The faults.
const (
	// UnknownWeight, UnknownCount and UnknownPrize mark a cell that is not sound.
	UnknownWeight Fault = 1 << iota
	UnknownCount
	UnknownPrize
	// BadWeight is a negative weight, or an independent one above the total.
	BadWeight
	BadMiss
	// BadCount is a negative count, or a least count above the greatest.
	BadCount
	BadRolls
	// HugeCount is a count, and HugeRolls a number of rolls, past 63 bits.
	HugeCount
	HugeRolls
	// NoSuchGroup is a nest cell that had to name a group and does not.
	NoSuchGroup
	// Empty is a draw with no positive weight. An independent entry of weight 0 is not one.
	Empty
	// WrongTotal is a draw that misses its total. Its weights are taken as relative.
	WrongTotal
	// HugeWeights is a draw whose weights, as whole numbers, sum past 63 bits.
	HugeWeights
)

// Has reports whether any of the given faults is in the set.
func (f Fault) Has(faults Fault) bool { return f&faults != 0 }

// Fatal reports whether the faults leave the odds undefined.
func (f Fault) Fatal() bool { return f&^WrongTotal != 0 }
