package schema

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// numberMark stands for the number in the header of a numbered column.
const numberMark = "{n}"

// NormalHeader returns a header without what matching ignores: letter case, width, spaces, "_" and "-".
func NormalHeader(header string) string {
	return strings.Map(func(r rune) rune {
		if r = narrowRune(r); r == '_' || r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, header)
}

// header is a text that names a slot.
type header struct {
	text, normal string
	slot         int
	claimed      bool
	// claimedAs is the declared spelling that it was taken for.
	claimedAs string
}

// headers matches a table's columns to one row of names.
type headers struct {
	list     []*header
	byNormal map[string][]*header
	// declared holds the exact headers of the table's columns, which no other column may take as a near match.
	declared map[string]bool

	missing []missingHeader
	repeats []repeatedHeader
}

type missingHeader struct {
	column *Column
	text   string
}

type repeatedHeader struct {
	column       *Column
	first, later *header
}

func newHeaders(columns []*Column) *headers {
	h := &headers{byNormal: map[string][]*header{}, declared: map[string]bool{}}
	for _, column := range columns {
		h.declared[column.Header()] = true
	}
	return h
}

func (h *headers) add(text string, slot int) {
	added := &header{text: text, normal: NormalHeader(text), slot: slot}
	h.list = append(h.list, added)
	h.byNormal[added.normal] = append(h.byNormal[added.normal], added)
}

// count returns how many of the columns have a header.
func (h *headers) count(columns []*Column) (named int) {
	for _, column := range columns {
		if h.match(column) != nil {
			named++
		}
	}
	return named
}

// match returns where a column lies, or nil. What it lacks is added to missing.
func (h *headers) match(c *Column) *layout {
	isList := c.Type.Kind == KindList || c.Type.Kind == KindFlags
	if isList && (c.FromFields != nil || strings.Contains(c.From, numberMark)) {
		return h.matchNumbered(c)
	}
	return h.matchValue(c, c.Type, c.Header(), c.FromFields)
}

// matchValue finds a value's own header, or for a struct its fields' headers.
func (h *headers) matchValue(c *Column, t *Type, name string, fromFields []string) *layout {
	if fromFields == nil {
		if slot := h.claim(c, name); slot != 0 {
			return &layout{slot: slot}
		}
	}
	missingBefore := len(h.missing)
	spread := &layout{}
	if t.Kind == KindStruct {
		for i, field := range t.Struct.Fields {
			spread.parts = append(spread.parts, h.matchValue(c, field.Type, fieldHeader(name, field, fromFields, i), nil))
		}
	}
	if spread.first() != 0 {
		return spread
	}
	if fromFields == nil {
		h.missing = append(h.missing[:missingBefore], missingHeader{c, name})
	}
	return nil
}

func fieldHeader(name string, field *Column, fromFields []string, i int) string {
	if fromFields != nil && fromFields[i] != "" {
		return fromFields[i]
	}
	return name + "." + field.Header()
}

// named returns the headers that say exactly this, or else those that nearly do.
func (h *headers) named(name string) []*header {
	var exact, near []*header
	for _, candidate := range h.byNormal[NormalHeader(name)] {
		if candidate.text == name {
			exact = append(exact, candidate)
		} else if !h.declared[candidate.text] && candidate.normal != "" && (!candidate.claimed || candidate.claimedAs == name) {
			near = append(near, candidate)
		}
	}
	if exact != nil {
		return exact
	}
	return near
}

// claim gives a column the first of the headers, and notes any others as repeats.
func (h *headers) claim(c *Column, name string) (slot int) {
	candidates := h.named(name)
	for i, candidate := range candidates {
		candidate.claimed, candidate.claimedAs = true, name
		if i > 0 {
			h.repeats = append(h.repeats, repeatedHeader{c, candidates[0], candidate})
		}
	}
	if candidates == nil {
		return 0
	}
	return candidates[0].slot
}

// matchNumbered finds the entries of a list that lies across numbered columns.
func (h *headers) matchNumbered(c *Column) *layout {
	patterns := slices.DeleteFunc(append([]string{c.From}, c.FromFields...), func(p string) bool { return p == "" })
	list := &layout{}
	for _, digits := range h.numbers(patterns, c.Type.Elem.Kind == KindStruct) {
		var fromFields []string
		for _, pattern := range c.FromFields {
			fromFields = append(fromFields, strings.Replace(pattern, numberMark, digits, 1))
		}
		entry := h.matchValue(c, c.Type.Elem, strings.Replace(c.Header(), numberMark, digits, 1), fromFields)
		if entry != nil {
			entry.number = atoi(digits)
			if twin := list.entry(entry.number); twin != nil {
				h.repeats = append(h.repeats, repeatedHeader{c, h.at(min(twin.first(), entry.first())), h.at(max(twin.first(), entry.first()))})
			}
			list.parts = append(list.parts, entry)
		}
	}
	if list.parts == nil {
		h.missing = append(h.missing, missingHeader{c, strings.Replace(patterns[0], numberMark, "1", 1)})
		return nil
	}
	return list
}

// numbers returns the numbers, as written, with which the headers fit the patterns, in rising order.
func (h *headers) numbers(patterns []string, dotted bool) []string {
	var found []string
	for _, pattern := range patterns {
		before, after, _ := strings.Cut(NormalHeader(pattern), numberMark)
		for _, candidate := range h.list {
			rest, ok := strings.CutPrefix(candidate.normal, before)
			digits := rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))]
			tail := rest[len(digits):]
			if _, err := strconv.Atoi(digits); ok && err == nil && (tail == after || dotted && strings.HasPrefix(tail, after+".")) {
				found = append(found, digits)
			}
		}
	}
	slices.SortFunc(found, func(a, b string) int {
		if order := atoi(a) - atoi(b); order != 0 {
			return order
		}
		return len(a) - len(b)
	})
	return slices.Compact(found)
}

func (h *headers) at(slot int) *header {
	return find(h.list, func(candidate *header) bool { return candidate.slot == slot })
}

func (h *header) isNote() bool { return !h.claimed && strings.HasPrefix(h.normal, "#") }

// valueSlots lists the slots that are not for notes.
func (h *headers) valueSlots() (slots []int) {
	for _, candidate := range h.list {
		if !candidate.isNote() {
			slots = append(slots, candidate.slot)
		}
	}
	return slots
}

// unclaimed lists the headers that no column took, but for those of notes.
func (h *headers) unclaimed() []*header {
	return slices.DeleteFunc(slices.Clone(h.list), func(candidate *header) bool { return candidate.claimed || candidate.isNote() })
}
