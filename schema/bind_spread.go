package schema

import (
	"math"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// matchSpread finds a value that takes every column with its header, or with those of its parts.
func (m *matcher) matchSpread(t *Type, want wanted) *Layout {
	want.isSpread = true
	names := m.claimOwn(t, want)
	if len(names) > 0 {
		return m.share(t, want, names)
	}
	if t.hasFields() {
		return m.matchFields(t, want)
	}
	faultsBefore := len(m.faults)
	l := m.matchRepeatedFields(entryOf(t), want)
	if l == nil && len(m.faults) == faultsBefore && want.Fields == nil {
		l = m.matchBeneath(t, want)
	}
	if l == nil && len(m.faults) == faultsBefore {
		m.missing = append(m.missing, missingHeader{want.column, want.firstHeader()})
	}
	return l
}

func (w wanted) firstHeader() string {
	if at := slices.IndexFunc(w.Fields, func(text string) bool { return text != "" }); at >= 0 {
		return w.Fields[at]
	}
	return w.Name
}

// matchBeneath takes the headers that go on from the value's own: a map's keys, flags' members, or any names
// for a list's entries.
func (m *matcher) matchBeneath(t *Type, want wanted) *Layout {
	pattern := want.Name + "." + header.KeyMark
	if t.Kind != KindList {
		return m.matchKeyed(t, want, pattern)
	}
	var entries []*Layout
	for _, fit := range m.Keys(pattern, t.Elem.hasFields()) {
		entries = append(entries, m.matchValue(t.Elem, want.named(header.Declared{Name: fit.Header})))
	}
	return listOf(entries)
}

// listOf numbers the entries that were found. It returns nil if there are none.
func listOf(entries []*Layout) *Layout {
	entries = slices.DeleteFunc(entries, func(entry *Layout) bool { return entry == nil })
	for i, entry := range entries {
		entry.Number = i + 1
	}
	if len(entries) == 0 {
		return nil
	}
	return &Layout{Parts: entries}
}

// fieldNames is the names that one field has, in all the entries of a list.
type fieldNames struct {
	header   string
	names    []*header.Name
	isSpread bool
}

func (m *matcher) namesOfFields(t *Type, want wanted) (found []fieldNames) {
	if t.Kind == KindUnion {
		text := want.Name + "." + caseKey
		found = append(found, fieldNames{header: text, names: m.ClaimAll(text)})
	}
	if t.Kind != KindStruct {
		return found
	}
	for i, field := range t.Struct.Fields {
		own := want.named(want.Field(i, field.Header()))
		found = append(found, fieldNames{own.Name, m.ClaimAll(own.Name), field.Spread})
		found = append(found, m.namesOfFields(field.rowType(), own)...)
	}
	return found
}

// matchRepeatedFields finds entries whose fields' headers repeat: reward.item, reward.count, reward.item, reward.count.
func (m *matcher) matchRepeatedFields(entry *Type, want wanted) *Layout {
	all := m.namesOfFields(entry, want)
	fields := lists.Filter(all, func(f fieldNames) bool { return len(f.names) > 0 })
	if len(fields) == 0 {
		return nil
	}
	if slices.ContainsFunc(all, func(f fieldNames) bool { return f.isSpread }) {
		return m.matchRuns(entry, want, slices.MinFunc(fields, func(a, b fieldNames) int { return a.names[0].Slot - b.names[0].Slot }))
	}
	most := slices.MaxFunc(fields, func(a, b fieldNames) int { return len(a.names) - len(b.names) })
	want.entries = len(most.names)
	for _, field := range fields {
		if len(field.names) != want.entries {
			m.fault(want, diag.MissingColumn, most.names[want.entries-1].Slot,
				message.New("The sheet has {header:quoted} {count:# time|# times}, but {other:quoted} {otherCount:# time|# times}.",
					most.header, want.entries, field.header, len(field.names)),
				message.New("Give each entry a column for each of its fields, even if it stays blank."))
			return nil
		}
	}
	entries := make([]*Layout, want.entries)
	for i := range entries {
		want.nth = i + 1
		entries[i] = m.matchFields(entry, want)
	}
	return listOf(entries)
}

// matchRuns finds entries that have a spread field, and so may differ in width. Each starts where the leftmost field comes again.
func (m *matcher) matchRuns(entry *Type, want wanted, leftmost fieldNames) *Layout {
	bounds := []int{0}
	for i, name := range leftmost.names[1:] {
		if before := leftmost.names[i]; !leftmost.isSpread || name.Slot > before.Slot+before.Span+1 {
			bounds = append(bounds, name.Slot)
		}
	}
	bounds = append(bounds, math.MaxInt)
	whole, missingBefore := m.Names, len(m.missing)
	defer func() { m.Names = whole }()
	var entries []*Layout
	for i, start := range bounds[:len(bounds)-1] {
		m.Names = whole.Between(start, bounds[i+1])
		entries = append(entries, m.matchFields(entry, want))
		if len(m.missing) > missingBefore {
			m.fault(want, diag.MissingColumn, max(start, leftmost.names[0].Slot),
				message.New("The entry that starts here has no {header:quoted}.", m.missing[missingBefore].text),
				message.New("Keep each entry's columns together, with one for each of its fields, even if it stays blank."))
			m.missing = m.missing[:missingBefore]
			return nil
		}
	}
	return listOf(entries)
}

func (m *matcher) fault(want wanted, code diag.Code, slot int, text, hint message.Text) {
	m.faults = append(m.faults, headerFault{want.column, slot, problem.Problem{Code: code, Message: text, Hint: hint}})
}

// share shares the columns of some names among a value's parts, from left to right.
// A struct within it is one cell if that makes the count come out, or else has a column for each field too.
func (m *matcher) share(t *Type, want wanted, names []*header.Name) *Layout {
	var slots []int
	for _, name := range names {
		m.spread[name] = true
		for slot := name.Slot; slot <= name.Slot+name.Span; slot++ {
			slots = append(slots, slot)
		}
	}
	last := names[len(names)-1]
	var fitting *Layout
	for _, s := range []sharing{{}, {isDeep: true}} {
		l, left, isShort := s.parts(t, slots)
		switch {
		case isShort:
		case left == 0 && (!t.hasFields() || s.width(t, true) <= len(slots)):
			return l
		// What is left of a merged header may be for show, and is checked to be blank.
		case left <= last.Span && t.hasFields() && (fitting == nil || left == 0):
			fitting = l
		}
	}
	if fitting == nil {
		m.misfit(t, want, slots)
	}
	return fitting
}

func (m *matcher) misfit(t *Type, want wanted, slots []int) {
	hint := message.New("Repeat the header, or merge it, over one column for each part. A text file does not keep merged cells.")
	last := slots[len(slots)-1]
	if !t.hasFields() {
		m.fault(want, diag.MissingColumn, last,
			message.New("The header {header:quoted} is over {count:# column|# columns}, but each entry takes {width}.",
				want.Name, len(slots), sharing{}.entryWidth(t)), hint)
		return
	}
	code, width := diag.MissingColumn, sharing{}.width(t, true)
	if len(slots) > width {
		code, last = diag.DuplicateColumn, slots[width]
	}
	m.fault(want, code, last, message.New("The header {header:quoted} is over {count:# column|# columns}, but {type} takes {width}.",
		want.Name, len(slots), t, width), hint)
}

// sharing is a way to share columns among a value's parts.
type sharing struct {
	// isDeep gives a column to each field of a struct that is itself a field.
	isDeep bool
}

// width returns how many columns a value takes. One with entries counts as having one.
func (s sharing) width(t *Type, isSpread bool) (width int) {
	switch {
	case !isSpread:
		return 1
	case t.Kind == KindStruct:
		for _, field := range t.Struct.Fields {
			width += s.width(field.rowType(), s.spreads(field))
		}
		return width
	case t.Kind == KindUnion:
		for _, c := range t.Union.Cases {
			if c.Type != nil {
				width = max(width, s.width(c.Type, true))
			}
		}
		return width + t.Union.namingParts()
	}
	return s.entryWidth(t)
}

func (s sharing) entryWidth(t *Type) int { return s.width(entryOf(t), spreadsEntries(t)) }

func (s sharing) spreads(field *Column) bool {
	return field.Spread || s.isDeep && field.rowType().hasFields() && !field.rowType().isOneCell()
}

func spreadsEntries(t *Type) bool { return entryOf(t).Kind == KindStruct && !entryOf(t).isOneCell() }

// isOneCell reports whether the project file has said how one cell holds the type's fields.
func (t *Type) isOneCell() bool { return t.FieldSep != "" || t.JSON || t.Labelled }

// namingParts counts the parts that come before a case's fields.
func (u *Union) namingParts() int {
	if u.By == nil {
		return 1
	}
	return 0
}

// parts lays a value's parts out over some slots. It says how many are left over, and whether a part that needs one has none.
func (s sharing) parts(t *Type, slots []int) (l *Layout, left int, isShort bool) {
	switch t.Kind {
	case KindStruct:
		return s.fields(t, slots)
	case KindUnion:
		l = &Layout{Parts: lists.Map(slots, func(slot int) *Layout { return &Layout{Slot: slot} })}
		for _, c := range t.Union.Cases {
			var fields *Layout
			if c.Type != nil {
				fields, _, _ = s.fields(c.Type, slots[t.Union.namingParts():])
			}
			l.cases = append(l.cases, fields)
		}
		return l, 0, false
	default:
	}
	var entries []*Layout
	width := s.entryWidth(t)
	for some := range slices.Chunk(slots, width) {
		entry := &Layout{Slot: some[0]}
		if spreadsEntries(t) {
			entry, _, _ = s.fields(entryOf(t), some)
		}
		entries = append(entries, entry)
	}
	return listOf(entries), 0, len(slots)%width != 0
}

// fields gives the slots that the others leave to the first field that can take any number.
func (s sharing) fields(t *Type, slots []int) (l *Layout, left int, isShort bool) {
	l = &Layout{Parts: make([]*Layout, len(t.Struct.Fields))}
	spare := max(0, len(slots)-s.width(t, true))
	for i, field := range t.Struct.Fields {
		if len(slots) == 0 {
			return l, 0, isShort || i < leastFields(t.Struct.Fields)
		}
		inner, isSpread := field.rowType(), s.spreads(field)
		width := min(s.width(inner, isSpread), len(slots))
		if isSpread && !inner.hasFields() {
			width, spare = width+spare, 0
		}
		l.Parts[i] = &Layout{Slot: slots[0]}
		if isSpread {
			part, _, lacks := s.parts(inner, slots[:width])
			l.Parts[i], isShort = part, isShort || lacks
		}
		if field.Down {
			l.Parts[i] = downward(field, l.Parts[i])
		}
		slots = slots[width:]
	}
	return l, len(slots), isShort
}
