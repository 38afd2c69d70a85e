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
}

// NewNames returns an empty set of names, for a table whose columns have these headers.
func NewNames(declared []string) *Names {
	return &Names{byNormal: map[string][]*Name{}, declared: declared}
}

// Add appends a name, and returns it.
func (n *Names) Add(text string, slot int) *Name {
	added := &Name{Text: text, Slot: slot, normal: Normal(text)}
	n.All = append(n.All, added)
	n.byNormal[added.normal] = append(n.byNormal[added.normal], added)
	return added
}

// Claim takes the names that say exactly this header, or else those that nearly do.
func (n *Names) Claim(header string) []*Name {
	var exact, near []*Name
	for _, name := range n.byNormal[Normal(header)] {
		if name.Text == header {
			exact = append(exact, name)
		} else if !slices.Contains(n.declared, name.Text) && name.normal != "" && (name.claimedAs == "" || name.claimedAs == header) {
			near = append(near, name)
		}
	}
	if exact == nil {
		exact = near
	}
	for _, name := range exact {
		name.claimedAs = header
	}
	return exact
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
