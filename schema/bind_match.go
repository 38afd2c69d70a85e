package schema

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/problem"
)

// NormalHeader returns a header without what matching ignores: letter case, width, spaces, "_" and "-".
func NormalHeader(text string) string { return header.Normal(text) }

// matcher matches a table's columns to one row of names.
type matcher struct {
	*header.Names
	missing []missingHeader
	repeats []repeatedHeader
	faults  []headerFault
	// keyed holds the layouts whose keys are still to be read from their headers.
	keyed []keyedLayout
	// spread holds the names that a spread value has taken.
	spread map[*header.Name]bool
	// picked says of each of several equal names whether `nth` has picked it, and numbered which headers have an `nth`.
	picked   map[*header.Name]bool
	numbered map[string]bool
}

// headerFault is a problem with the headers of a column, at one of them.
type headerFault struct {
	column *Column
	slot   int
	problem.Problem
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
	m := &matcher{
		Names:  header.NewNames(headersOf(columns)),
		spread: map[*header.Name]bool{}, picked: map[*header.Name]bool{}, numbered: map[string]bool{},
	}
	for _, c := range columns {
		if c.Nth > 0 {
			m.numbered[c.Header()] = true
		}
	}
	return m
}

// count returns how many of the columns have a header, or -1 if there are no names.
func (m *matcher) count(columns []*Column) int {
	if len(m.All) == 0 {
		return -1
	}
	layouts := map[string]*Layout{}
	m.matchAll(columns, layouts)
	return lists.Count(columns, func(c *Column) bool { return layouts[c.Name] != nil || m.hasFault(c) })
}

func (m *matcher) hasFault(c *Column) bool {
	return slices.ContainsFunc(m.faults, func(fault headerFault) bool { return fault.column == c })
}

// Unclaimed also lists the equal names that no `nth` picks.
func (m *matcher) Unclaimed() []*header.Name {
	passedOver := lists.Filter(m.All, func(name *header.Name) bool {
		picked, isOneOfSeveral := m.picked[name]
		return isOneOfSeveral && !picked
	})
	return append(m.Names.Unclaimed(), passedOver...)
}

// matchAll finds where each column lies. A pattern of keys takes only what the others leave, the longest first.
func (m *matcher) matchAll(columns []*Column, layouts map[string]*Layout) {
	isKeyed := func(c *Column) bool { return strings.Contains(c.From, header.KeyMark) }
	keyed := lists.Filter(columns, isKeyed)
	slices.SortStableFunc(keyed, func(a, b *Column) int { return len(b.From) - len(a.From) })
	for _, column := range append(lists.Filter(columns, func(c *Column) bool { return !isKeyed(c) }), keyed...) {
		layouts[column.Name] = m.match(column)
	}
}

// match returns where a column lies, or nil. What it lacks is added to missing.
func (m *matcher) match(c *Column) *Layout {
	want := wanted{column: c, Declared: header.Declared{Name: c.Header(), Fields: c.FromFields}, nth: c.Nth}
	if m.numbered[c.Header()] {
		want.nth = max(1, c.Nth)
	}
	return m.matchMember(c, want)
}

// wanted is the headers of a column, or of a part of one.
type wanted struct {
	column *Column
	header.Declared
	// nth picks one of several equal names, or is 0. Where entries is not 0 they are shared among so many entries.
	nth, entries int
	// isSpread takes every spelling of a header, where one column would take only the best.
	isSpread bool
}

func (w wanted) named(declared header.Declared) wanted {
	w.Declared = declared
	return w
}

// matchMember finds a column or a struct's field.
func (m *matcher) matchMember(member *Column, want wanted) *Layout {
	t := member.rowType()
	var l *Layout
	switch {
	case (t.Kind == KindList || t.Kind == KindFlags) && want.IsNumbered() && member == want.column:
		l = m.matchNumbered(t, want)
	case t.Kind == KindMap && strings.Contains(want.Name, header.KeyMark):
		l = m.matchKeyed(t, want, want.Name)
		if l == nil {
			m.missing = append(m.missing, missingHeader{want.column, want.Name})
		}
	case member.Spread:
		l = m.matchSpread(t, want)
	default:
		l = m.matchValue(t, want)
	}
	if member.Down {
		return downward(member, l)
	}
	return l
}

// rowType returns the type of what one row holds. That of a map's entry is a struct of the key and the value.
func (c *Column) rowType() *Type {
	switch {
	case !c.Down:
		return c.Type
	case c.Type.Kind == KindMap:
		return entryOf(c.Type)
	}
	return c.Type.Elem
}

func entryOf(t *Type) *Type {
	if t.Kind != KindMap {
		return t.Elem
	}
	key := &Column{Name: header.EntryParts[0], Type: t.Key}
	value := &Column{Name: header.EntryParts[1], Index: 1, Type: t.Elem, Spread: t.Elem.Kind == KindStruct && !t.Elem.isOneCell()}
	return &Type{Kind: KindStruct, Struct: &Struct{Fields: []*Column{key, value}}, FieldSep: t.FieldSep, Luban: t.Luban}
}

// claim takes the names that a value has for its own.
func (m *matcher) claim(want wanted) []*header.Name {
	if want.Fields != nil {
		return nil
	}
	claim := m.Claim
	if want.isSpread {
		claim = m.ClaimAll
	}
	names := claim(want.Name)
	switch {
	case want.nth == 0:
		return names
	case want.entries > 0:
		each := len(names) / want.entries
		return names[(want.nth-1)*each:][:each]
	}
	for i, name := range names {
		m.picked[name] = m.picked[name] || i+1 == want.nth
	}
	return names[min(want.nth-1, len(names)):min(want.nth, len(names))]
}

// matchValue finds a value's own header, or else its fields' headers.
func (m *matcher) matchValue(t *Type, want wanted) *Layout {
	names := m.claimOwn(t, want)
	if t.Luban {
		if l := m.matchStream(t, want, names); l != nil {
			return l
		}
	}
	if len(names) == 0 {
		return m.matchFields(t, want)
	}
	for _, later := range names[1:] {
		m.repeats = append(m.repeats, repeatedHeader{want.column, names[0], later})
	}
	return &Layout{Slot: names[0].Slot}
}

func (m *matcher) matchFields(t *Type, want wanted) *Layout {
	missingBefore, faultsBefore := len(m.missing), len(m.faults)
	fields := &Layout{}
	switch t.Kind {
	case KindStruct:
		for i, field := range t.Struct.Fields {
			fields.Parts = append(fields.Parts, m.matchMember(field, want.named(want.Field(i, field.Header()))))
		}
	case KindUnion:
		fields = m.matchCases(t, want)
	default:
	}
	if fields.first() != 0 {
		return fields
	}
	if want.Fields == nil && len(m.faults) == faultsBefore {
		m.missing = append(m.missing[:missingBefore], missingHeader{want.column, want.Name})
	}
	return nil
}

// matchCases finds a union whose fields have headers of their own, which its cases may share.
// A case need not have them all until a row is of that case.
func (m *matcher) matchCases(t *Type, want wanted) *Layout {
	union := &Layout{}
	if t.Union.By == nil {
		name := m.matchValue(&Type{Kind: KindString}, want.named(m.caseHeader(t, want)))
		if name == nil {
			return union
		}
		union.Parts = append(union.Parts, name)
		want.Declared = want.AfterCase()
	}
	missingBefore := len(m.missing)
	for _, c := range t.Union.Cases {
		var fields *Layout
		if c.Type != nil {
			fields = cmp.Or(m.matchFields(c.Type, want), &Layout{Parts: make([]*Layout, len(c.Type.Struct.Fields))})
		}
		union.cases = append(union.cases, fields)
		for _, slot := range fields.slots() {
			if !slices.Contains(union.slots(), slot) {
				union.Parts = append(union.Parts, &Layout{Slot: slot})
			}
		}
	}
	m.missing = m.missing[:missingBefore]
	return union
}

// matchNumbered finds the entries of a list that lies across numbered columns.
func (m *matcher) matchNumbered(t *Type, want wanted) *Layout {
	list, c := &Layout{}, want.column
	for _, digits := range m.Numbers(want.Declared, t.Elem.hasFields()) {
		entry := m.matchValue(t.Elem, want.named(want.Entry(digits)))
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
		m.missing = append(m.missing, missingHeader{c, want.FirstEntry()})
		return nil
	}
	return list
}

func (t *Type) hasFields() bool { return t.Kind == KindStruct || t.Kind == KindUnion }
