package schema

import (
	"cmp"

	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema/internal/badcell"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// keyedLayout is a map, or flags, with a column for each key.
type keyedLayout struct {
	column  *Column
	keyType *Type
	entries []*Layout
}

var boolType = &Type{Kind: KindBool}

// matchKeyed finds an entry for each header that fits a pattern. For now, its key is a text.
func (m *matcher) matchKeyed(t *Type, want wanted, pattern string) *Layout {
	keyType, valueType := t.Key, t.Elem
	if t.Kind == KindFlags {
		keyType, valueType = t.Elem, boolType
	}
	var entries []*Layout
	for _, fit := range m.Keys(pattern, valueType.hasFields()) {
		if value := m.matchValue(valueType, want.named(header.Declared{Name: fit.Header})); value != nil {
			entries = append(entries, &Layout{Parts: []*Layout{value}, key: new(StringValue(fit.Key))})
		}
	}
	m.keyed = append(m.keyed, keyedLayout{want.column, keyType, entries})
	return listOf(entries)
}

// readKeys gives the keys their type. A bad one is reported once, at its header.
func (b *binder) readKeys(keyed keyedLayout) {
	g := b.grid
	reading := g.Table.Reading
	reading.Decimal = cmp.Or(reading.Decimal, '.')
	p := newParser(reading)
	firstWith := map[Value]int{}
	for _, entry := range keyed.entries {
		slot, text := entry.first(), entry.key.text
		key, bad := p.cell(keyed.keyType, nil, celltext.Of(text), &Vector{})
		if bad == nil && key.IsNull() {
			bad = badcell.New(text, message.New("{@cell} means nothing, so it cannot be a key."), message.New("Take it out."))
		}
		switch first, isRepeated := firstWith[key]; {
		case bad != nil:
			bad.Place, bad.Column = g.headerPlace(slot), keyed.column.Name
			bad.Hint = message.Join(bad.Hint, message.New("If the header is not for {column}, rename it.", keyed.column.Name))
			b.report(badcell.Complete(*bad, text, message.New("the header {header:quoted}", g.slotHeader(slot))))
			key = badValue(text)
		case isRepeated:
			b.report(g.repeated(keyed.column, g.slotHeader(slot), g.headerPlace(first), g.headerPlace(slot)))
			key = badValue(text)
		default:
			firstWith[key] = slot
		}
		key.col = uint32(slot) | inHeader
		*entry.key = key
	}
}
