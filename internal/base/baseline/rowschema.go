package baseline

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/schema/diag"
)

// The value of a row that breaks a row schema is "RULE: CELLS". RULE is the keyword as JSON. A baseline
// may also have it in words, which are never read: such an entry is known by its row and its cells.

// wholeRow returns a fault without its value, and whether it is that of a whole row against a row schema.
func wholeRow(fault Fault) (Fault, bool) {
	fault.Value = ""
	return fault, fault.Code == diag.Constraint && fault.Column == ""
}

// find returns the indexes of the entries that name a diagnostic's fault.
func (b *Baseline) find(d *diag.Diagnostic) []int {
	fault := FaultOf(d)
	found := slices.Clip(b.byFault[fault])
	row, _ := wholeRow(fault)
	for _, at := range b.worded[row] {
		if hasSameCells(b.entries[at].Value, d.Value) {
			found = append(found, at)
		}
	}
	return found
}

// hasSameCells reports whether a stored value, with its rule in words, could end in the cells that value does.
func hasSameCells(stored, value string) bool {
	rule, cells, hasCells := strings.Cut(value, ": ")
	for at := range len(stored) {
		if strings.HasPrefix(stored[at:], ": ") && storable(stored[:at]+": "+cells) == stored {
			return true
		}
	}
	// Where the words are so long that they were cut short, only the row is left to go by.
	mayEndInRule := !strings.Contains(stored, ": ") || strings.Contains(rule, `:\u0020`)
	return !hasCells || len(stored) > maxStored && mayEndInRule
}
