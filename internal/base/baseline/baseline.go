// Package baseline records the faults that a project already has, so that a
// check can fail on new ones only.
package baseline

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// Baseline is a set of excused faults. A nil one excuses nothing.
type Baseline struct {
	// entries is sorted, with each fault once an edition.
	entries []Entry
	// byFault finds the entries of a fault, the plain build's first.
	byFault map[Fault][]int
	// worded finds, by their fault less its value, the entries that spell out a row schema in words.
	worded map[Fault][]int
	// only is set when a run checks one build alone, and names its edition.
	only *string
}

// New returns the baseline that excuses exactly these diagnostics.
func New(list []diag.Diagnostic) *Baseline {
	entries := make([]Entry, len(list))
	for i := range list {
		entries[i] = Entry{Fault: FaultOf(&list[i]), Edition: list[i].Edition, Count: 1}
	}
	return fromEntries(entries)
}

func fromEntries(entries []Entry) *Baseline {
	slices.SortFunc(entries, compareEntries)
	b := &Baseline{byFault: make(map[Fault][]int, len(entries)), worded: map[Fault][]int{}}
	for _, entry := range entries {
		if last := len(b.entries) - 1; last >= 0 && compareEntries(b.entries[last], entry) == 0 {
			b.entries[last].Count += entry.Count
			continue
		}
		b.byFault[entry.Fault] = append(b.byFault[entry.Fault], len(b.entries))
		if row, isWhole := wholeRow(entry.Fault); isWhole && !strings.HasPrefix(entry.Value, "{") {
			b.worded[row] = append(b.worded[row], len(b.entries))
		}
		b.entries = append(b.entries, entry)
	}
	return b
}

// Only returns the baseline for a run that checks one edition, or the plain
// build for "", and no other. There it does not matter whether a diagnostic
// carries the edition, and other builds' entries are never stale.
func (b *Baseline) Only(edition string) *Baseline {
	if b == nil {
		return nil
	}
	narrowed := *b
	narrowed.only = &edition
	return &narrowed
}

// Has reports whether some entry names the fault, whatever its count or edition.
func (b *Baseline) Has(d *diag.Diagnostic) bool {
	return b != nil && len(b.find(d)) > 0
}

// Apply parts diagnostics into new and excused ones, keeping their order. An
// entry excuses as many as it counts. A stale entry's Count is what is left over.
func (b *Baseline) Apply(list []diag.Diagnostic) (fresh, excused []diag.Diagnostic, stale []Entry) {
	if b == nil {
		return list, nil, nil
	}
	left := slices.Clone(b.entries)
	for i := range list {
		if b.spend(left, &list[i]) {
			excused = append(excused, list[i])
		} else {
			fresh = append(fresh, list[i])
		}
	}
	for _, entry := range left {
		if entry.Count > 0 && (b.only == nil || entry.Edition == *b.only) {
			stale = append(stale, entry)
		}
	}
	return fresh, excused, stale
}

func (b *Baseline) spend(left []Entry, d *diag.Diagnostic) bool {
	for _, at := range b.find(d) {
		entry := &left[at]
		applies := entry.Edition == d.Edition
		if b.only != nil {
			applies = entry.Edition == "" || entry.Edition == *b.only
		}
		if applies && entry.Count > 0 {
			entry.Count--
			return true
		}
	}
	return false
}

// The value of a row that breaks a row schema is "RULE: CELLS". RULE is the keyword as JSON. A baseline
// may also have it in words, which are never read: such an entry is known by its row and its cells.

// wholeRow returns a fault without its value, and whether it is that of a whole row against a row schema.
func wholeRow(fault Fault) (Fault, bool) {
	fault.Value = ""
	return fault, fault.Code == diag.Constraint && fault.Column == ""
}

// digestOfFacts ends the value of an assert that looks beyond its row. An entry may lack it, and is then known by the rest.
var digestOfFacts = lazy.Regexp(` #[0-9a-f]{16}$`)

// find returns the indexes of the entries that name a diagnostic's fault.
func (b *Baseline) find(d *diag.Diagnostic) []int {
	fault := FaultOf(d)
	found := slices.Clip(b.byFault[fault])
	if d.Code == diag.Assert && digestOfFacts().MatchString(d.Value) {
		bare := fault
		bare.Value = storable(digestOfFacts().ReplaceAllString(d.Value, ""))
		found = append(found, b.byFault[bare]...)
	}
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
