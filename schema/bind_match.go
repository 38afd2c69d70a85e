package schema

import (
	"strconv"

	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// NormalHeader returns a header without what matching ignores: letter case, width, spaces, "_" and "-".
func NormalHeader(text string) string { return header.Normal(text) }

// matcher matches a table's columns to one row of names.
type matcher struct {
	*header.Names
	missing []missingHeader
	repeats []repeatedHeader
}

type missingHeader struct {
	column *Column
	text   string
}

type repeatedHeader struct {
	column       *Column
	first, later *header.Name
}

func newMatcher(columns []*Column) *matcher {
	return &matcher{Names: header.NewNames(headersOf(columns))}
}

// count returns how many of the columns have a header, or -1 if there are no names.
func (m *matcher) count(columns []*Column) int {
	if len(m.All) == 0 {
		return -1
	}
	return lists.Count(columns, func(c *Column) bool { return m.match(c) != nil })
}

// match returns where a column lies, or nil. What it lacks is added to missing.
func (m *matcher) match(c *Column) *Layout {
	declared := header.Declared{Name: c.Header(), Fields: c.FromFields}
	if (c.Type.Kind == KindList || c.Type.Kind == KindFlags) && declared.IsNumbered() {
		return m.matchNumbered(c, declared)
	}
	return m.matchValue(c, c.Type, declared)
}

// matchValue finds a value's own header, or for a struct its fields' headers.
func (m *matcher) matchValue(c *Column, t *Type, declared header.Declared) *Layout {
	if declared.Fields == nil {
		names := m.Claim(declared.Name)
		if len(names) > 0 {
			for _, later := range names[1:] {
				m.repeats = append(m.repeats, repeatedHeader{c, names[0], later})
			}
			return &Layout{Slot: names[0].Slot}
		}
	}
	missingBefore := len(m.missing)
	spread := &Layout{}
	if t.Kind == KindStruct {
		for i, field := range t.Struct.Fields {
			spread.Parts = append(spread.Parts, m.matchValue(c, field.Type, declared.Field(i, field.Header())))
		}
	}
	if spread.first() != 0 {
		return spread
	}
	if declared.Fields == nil {
		m.missing = append(m.missing[:missingBefore], missingHeader{c, declared.Name})
	}
	return nil
}

// matchNumbered finds the entries of a list that lies across numbered columns.
func (m *matcher) matchNumbered(c *Column, declared header.Declared) *Layout {
	list := &Layout{}
	for _, digits := range m.Numbers(declared, c.Type.Elem.Kind == KindStruct) {
		entry := m.matchValue(c, c.Type.Elem, declared.Entry(digits))
		if entry == nil {
			continue
		}
		entry.Number, _ = strconv.Atoi(digits)
		if twin := list.entry(entry.Number); twin != nil {
			a, b := twin.first(), entry.first()
			m.repeats = append(m.repeats, repeatedHeader{c, m.At(min(a, b)), m.At(max(a, b))})
		}
		list.Parts = append(list.Parts, entry)
	}
	if list.Parts == nil {
		m.missing = append(m.missing, missingHeader{c, declared.FirstEntry()})
		return nil
	}
	return list
}
