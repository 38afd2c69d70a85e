package header

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// Name is a text that names a slot: a sheet's column, or a constant's row.
type Name struct {
	Text string
	Slot int
	// Span counts the further slots that the name is merged across.
	Span int

	normal string
	// claimedAs is the declared spelling that it was taken for, if any.
	claimedAs string
}

// IsNote reports whether the name is that of a column of notes.
func (n *Name) IsNote() bool {
	return n.claimedAs == "" && (strings.HasPrefix(n.normal, "#") || strings.Contains(n.normal, ".#"))
}

// Names holds a sheet's names, for declared columns to claim.
type Names struct {
	All      []*Name
	byNormal map[string][]*Name
	// declared holds the exact headers of the table's columns, which no other column may take as a near match.
	declared []string
	// taken holds what ClaimAll gave, since each of a list's entries asks again.
	taken map[string][]*Name
}

// NewNames returns an empty set of names, for a table whose columns have these headers.
func NewNames(declared []string) *Names {
	return &Names{byNormal: make(map[string][]*Name, len(declared)), declared: declared, taken: map[string][]*Name{}}
}

// Add appends a name, and returns it.
func (n *Names) Add(text string, slot int) *Name {
	added := &Name{Text: text, Slot: slot, normal: Normal(text)}
	n.All = append(n.All, added)
	n.byNormal[added.normal] = append(n.byNormal[added.normal], added)
	return added
}

// Between returns the names from one slot to before another, to be claimed on their own.
func (n *Names) Between(from, before int) *Names {
	some := NewNames(n.declared)
	bySlot := func(name *Name, slot int) int { return name.Slot - slot }
	start, _ := slices.BinarySearchFunc(n.All, from, bySlot)
	end, _ := slices.BinarySearchFunc(n.All, before, bySlot)
	some.All = n.All[start:end]
	for _, name := range some.All {
		some.byNormal[name.normal] = append(some.byNormal[name.normal], name)
	}
	return some
}

// Claim takes the names that say exactly this header, or else those that nearly do.
func (n *Names) Claim(header string) []*Name {
	exact := lists.Filter(n.byNormal[Normal(header)], func(name *Name) bool { return name.Text == header })
	if len(exact) == 0 {
		return n.ClaimAll(header)
	}
	return claimed(exact, header)
}

// ClaimAll takes the names that say this header, exactly or nearly.
func (n *Names) ClaimAll(header string) []*Name {
	if len(n.taken[header]) == 0 {
		n.taken[header] = claimed(lists.Filter(n.byNormal[Normal(header)], func(name *Name) bool {
			isFree := name.claimedAs == "" || name.claimedAs == header
			return name.Text == header || isFree && name.normal != "" && !slices.Contains(n.declared, name.Text)
		}), header)
	}
	return n.taken[header]
}

func claimed(names []*Name, header string) []*Name {
	for _, name := range names {
		name.claimedAs = header
	}
	return names
}

// Has reports whether a name says exactly this header.
func (n *Names) Has(header string) bool {
	return slices.ContainsFunc(n.byNormal[Normal(header)], func(name *Name) bool { return name.Text == header })
}

// Numbers returns the numbers, as written, with which the names fit a numbered list's headers, in rising order.
// With hasFields, a name may go on with a dot and a field.
func (n *Names) Numbers(list Declared, hasFields bool) []string {
	var found []string
	values := map[string]int{}
	for _, pattern := range list.patterns() {
		before, after, _ := strings.Cut(Normal(pattern), NumberMark)
		for _, name := range n.All {
			rest, ok := strings.CutPrefix(name.normal, before)
			tail := strings.TrimLeft(rest, "0123456789")
			digits := strings.TrimSuffix(rest, tail)
			value, err := strconv.Atoi(digits)
			if ok && err == nil && (tail == after || hasFields && strings.HasPrefix(tail, after+".")) {
				found = append(found, digits)
				values[digits] = value
			}
		}
	}
	slices.SortFunc(found, func(a, b string) int { return cmp.Or(values[a]-values[b], len(a)-len(b)) })
	return slices.Compact(found)
}

// At returns the name of a slot that has one.
func (n *Names) At(slot int) *Name {
	return n.All[slices.IndexFunc(n.All, func(name *Name) bool { return name.Slot <= slot && slot <= name.Slot+name.Span })]
}

// Unclaimed lists the names that no column took, but for those of notes.
func (n *Names) Unclaimed() []*Name {
	return lists.Filter(n.All, func(name *Name) bool { return name.claimedAs == "" && !name.IsNote() })
}
