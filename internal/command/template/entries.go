package template

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/internal/columndoc"
	"github.com/rulesheet/rulesheet/schema"
)

// freshEntries is how many entries a list or a map gets columns for if it has no sheet yet, and mostFresh what a setting can ask.
const freshEntries, mostFresh = 3, 50

// entryPlacer is a placer for the entry of a list or a map at an index.
type entryPlacer func(at spot, whole schema.Value, index int) (lines int)

func entryCount(t *schema.Type, value schema.Value) int {
	if t.Kind == schema.KindMap {
		return value.Len() / 2
	}
	return value.Len()
}

// addMember lays out a column or a struct's field, by its own settings.
func (t *tab) addMember(p part) placer {
	if !p.field.Down {
		return t.addLine(p)
	}
	kind := p.field.Type
	place := t.addEntry(p, partsAt(p.layouts, 0), t.addLine)
	return func(at spot, value schema.Value) (lines int) {
		for i := range entryCount(kind, value) {
			lines += max(1, place(spot{row: at.row, line: at.line + lines}, value, i))
		}
		return lines
	}
}

// addLine lays out what one line holds of a member.
func (t *tab) addLine(p part) placer {
	kind := p.field.Type
	isKeyedToday := len(partsOf(p.layouts, func(_ int, l *schema.Layout) bool { return !l.Key().IsNull() })) > 0
	switch {
	case kind.Elem == nil:
		return t.addValue(p)
	case p.IsNumbered():
		return t.addNumbered(p)
	case strings.Contains(p.Name, header.KeyMark):
		return t.addKeyed(p.inOrder(), p.Name)
	case !p.field.Spread:
		return t.addValue(p)
	case isKeyedToday, kind.Kind == schema.KindFlags && len(p.layouts) == 0:
		return t.addKeyed(p.inOrder(), p.Name+"."+header.KeyMark)
	}
	p = p.inOrder()
	layouts := partsOf(p.layouts, func(int, *schema.Layout) bool { return true })
	if kind.Elem.Kind == schema.KindStruct && kind.Elem.FieldSep != "" && layouts == nil {
		// The project file has said how one cell holds an entry.
		layouts = []*schema.Layout{{}}
	}
	placers := make([]entryPlacer, p.entriesWanted())
	for i := range placers {
		placers[i] = t.addEntry(p, layouts, t.addValue)
	}
	return across(kind, placers)
}

func across(kind *schema.Type, placers []entryPlacer) placer {
	return func(at spot, value schema.Value) (lines int) {
		for i := range entryCount(kind, value) {
			lines = max(lines, placers[i](at, value, i))
		}
		return lines
	}
}

// entriesWanted counts the entries that today's sheets have columns or values for.
func (p part) entriesWanted() (wanted int) {
	for _, layout := range p.layouts {
		wanted = max(wanted, len(layout.Parts))
	}
	if wanted == 0 {
		wanted = freshEntries
		if most, ok := columndoc.Bound(p.field, "maxItems"); ok {
			wanted = int(min(max(most.Float(), 1), mostFresh))
		}
	}
	for _, value := range p.values {
		wanted = max(wanted, entryCount(p.field.Type, value))
	}
	return wanted
}

// entryField declares a part of a list or a map.
func (p part) entryField(kind *schema.Type) *schema.Column {
	return &schema.Column{Name: p.field.Name, Doc: p.field.Doc, Type: kind}
}

// addEntry lays out one entry of a list, by the function, or one of a map.
func (t *tab) addEntry(p part, layouts []*schema.Layout, add func(part) placer) entryPlacer {
	kind := p.field.Type
	if kind.Kind == schema.KindMap {
		p.layouts = layouts
		return t.addPair(p)
	}
	entry := p.inner(p.entryField(kind.Elem), p.Declared, 0, 1)
	entry.layouts, entry.field.Spread = layouts, p.field.Down && p.field.Spread
	place := add(entry)
	return func(at spot, list schema.Value, i int) int { return place(at, list.Part(i)) }
}

func (t *tab) addPair(p part) entryPlacer {
	kind := p.field.Type
	if p.Fields == nil && !p.hasPartsToday() && (kind.FieldSep != "" || len(p.layouts) > 0) {
		p.field = p.entryField(kind)
		s := t.addSlot(p)
		return func(at spot, pairs schema.Value, i int) int {
			s.cells = append(s.cells, cell{spot: at, text: formatPair(kind, pairs, i, t.table.Reading.Decimal)})
			return 1
		}
	}
	var placers [2]placer
	for i, inner := range []*schema.Type{kind.Key, kind.Elem} {
		half := p.inner(p.entryField(inner), p.Field(i, header.EntryParts[i]), i, 2)
		half.layouts = partsAt(p.layouts, i)
		half.field.Spread = inner.Kind == schema.KindStruct && !inner.JSON
		placers[i] = t.addValue(half)
	}
	return func(at spot, pairs schema.Value, i int) int {
		return max(placers[0](at, pairs.Part(2*i)), placers[1](at, pairs.Part(2*i+1)))
	}
}

func (t *tab) addNumbered(p part) placer {
	byNumber := map[int][]*schema.Layout{}
	var numbers []int
	for _, l := range partsOf(p.layouts, func(int, *schema.Layout) bool { return true }) {
		if byNumber[l.Number] == nil {
			numbers = append(numbers, l.Number)
		}
		byNumber[l.Number] = append(byNumber[l.Number], l)
	}
	slices.Sort(numbers)
	for wanted := p.entriesWanted(); len(numbers) < wanted; {
		numbers = append(numbers, slices.Max(append([]int{0}, numbers[max(0, len(numbers)-1):]...))+1)
	}
	placers := make([]entryPlacer, len(numbers))
	for i, number := range numbers {
		// The one entry's own values are enough to size it, and keep a wide list linear.
		entry := p.inner(p.entryField(p.field.Type.Elem), p.Entry(strconv.Itoa(number)), i, len(numbers))
		entry.layouts = byNumber[number]
		place := t.addValue(entry)
		placers[i] = func(at spot, list schema.Value, i int) int { return place(at, list.Part(i)) }
	}
	return across(p.field.Type, placers)
}

// addKeyed gives a map a slot for each key, or flags one for each member.
func (t *tab) addKeyed(p part, pattern string) placer {
	kind := p.field.Type
	keyType, valueType := kind.Key, kind.Elem
	if kind.Kind == schema.KindFlags {
		keyType, valueType = kind.Elem, &schema.Type{Kind: schema.KindBool, Optional: true}
	}
	keys, byKey := t.keysOf(p, keyType)
	placers := map[schema.Value]placer{}
	for _, key := range keys {
		entry := byKey[key]
		entry.column, entry.field, entry.order = p.column, p.entryField(valueType), p.order
		entry.Name = strings.Replace(pattern, header.KeyMark, formatValue(keyType, key, t.table.Reading.Decimal), 1)
		placers[key] = t.addValue(*entry)
	}
	return func(at spot, value schema.Value) (lines int) {
		for i := range entryCount(kind, value) {
			if kind.Kind == schema.KindFlags {
				lines = placers[value.Part(i).Bare()](at, schema.IntValue(1))
			} else {
				lines = max(lines, placers[value.Part(2*i).Bare()](at, value.Part(2*i+1)))
			}
		}
		// Blanks alone would be null, or the default.
		if kind.Kind == schema.KindFlags && value.IsSet() && lines == 0 && (kind.Optional || p.field.Default != nil) {
			lines = placers[keys[0]](at, schema.IntValue(0))
		}
		return lines
	}
}

// keysOf lists the keys in today's headers and values, each with its layouts and values; or else some to start from.
func (t *tab) keysOf(p part, keyType *schema.Type) (keys []schema.Value, byKey map[schema.Value]*part) {
	byKey = map[schema.Value]*part{}
	entry := func(key schema.Value) *part {
		key = key.Bare()
		if byKey[key] == nil {
			keys, byKey[key] = append(keys, key), &part{}
		}
		return byKey[key]
	}
	for _, l := range partsOf(p.layouts, func(_ int, l *schema.Layout) bool { return l.Key().IsSet() }) {
		entry(l.Key()).layouts = append(entry(l.Key()).layouts, l.Parts[0])
	}
	for _, value := range p.values {
		for i := range entryCount(p.field.Type, value) {
			if p.field.Type.Kind == schema.KindFlags {
				entry(value.Part(i))
			} else {
				entry(value.Part(2 * i)).values = append(entry(value.Part(2*i)).values, value.Part(2*i+1))
			}
		}
	}
	if len(keys) == 0 {
		for _, key := range t.freshKeys(keyType) {
			entry(key)
		}
	}
	return keys, byKey
}

// freshKeys returns an enum's members, what a ref may point to, or else examples.
func (t *tab) freshKeys(kind *schema.Type) (keys []schema.Value) {
	if kind.Enum != nil {
		return lists.Map(kind.Enum.Values, func(member schema.EnumValue) schema.Value { return schema.IntValue(member.Number) })
	}
	if kind.Ref != nil {
		keys = targetValues(t.build, kind.Ref.AllTargets())
	}
	for _, example := range []string{"1", "1s", "100%", "2026-01-01"} {
		if key, err := kind.ParseText(example, t.table.Reading); len(keys) == 0 && err == nil && key.IsSet() {
			keys = append(keys, key)
		}
	}
	return keys[:min(len(keys), mostFresh)]
}
