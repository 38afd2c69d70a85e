package template

import (
	"cmp"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema"
)

// slot is one column of a tab, or one row of a tab of constants. As everywhere here, a transposed tab swaps the two.
type slot struct {
	header string
	// column is the table's; field declares what the slot holds, and is column unless that has several cells.
	column, field *schema.Column
	// by holds a tagged ref's tag, or is nil.
	by *slot
	// order is the slot's place in today's sheet, or 0.
	order int
	form  form
	// col and row are those of its first value, and right and bottom those of the last that it could have.
	col, row, right, bottom int
	cells                   []cell
}

// spot is where a part of a table's row goes: so many lines under its slot's first cell, and in a matrix so many to the right.
type spot struct{ row, line, across int }

// cell is a value in a slot. It has text instead of a type where it is no whole value.
type cell struct {
	spot
	kind  *schema.Type
	value schema.Value
	text  string
}

func (s *slot) isWhole() bool { return s.field == s.column }

func (s *slot) add(at spot, value schema.Value) {
	s.cells = append(s.cells, cell{spot: at, kind: s.field.Type, value: value})
}

func (s *slot) place(col, row, right, bottom int) {
	s.col, s.row, s.right, s.bottom = col, row, right, bottom
}

// placer hands a value's parts to their slots, and returns how many lines they take.
type placer func(at spot, value schema.Value) (lines int)

// part is a column, or a part of one, that is being given slots.
type part struct {
	column, field *schema.Column
	header.Declared
	// layouts says how today's sheets have it, and values what they hold.
	layouts []*schema.Layout
	values  []schema.Value
	// order is that of all its slots, where they must stay as they are made; or 0.
	order int
}

// inner returns the part that some of a value's parts make: every step-th from the first.
func (p part) inner(field *schema.Column, declared header.Declared, first, step int) part {
	inner := part{column: p.column, field: field, Declared: declared, order: p.order}
	if field.Type.IsScalar() {
		return inner
	}
	for _, value := range p.values {
		for i := first; i < value.Len(); i += step {
			inner.values = append(inner.values, value.Part(i))
		}
	}
	return inner
}

// partsOf returns the parts of some layouts that pass a test.
func partsOf(layouts []*schema.Layout, test func(at int, l *schema.Layout) bool) (parts []*schema.Layout) {
	for _, layout := range layouts {
		for at, l := range layout.Parts {
			if l != nil && test(at, l) {
				parts = append(parts, l)
			}
		}
	}
	return parts
}

func partsAt(layouts []*schema.Layout, index int) []*schema.Layout {
	return partsOf(layouts, func(at int, _ *schema.Layout) bool { return at == index })
}

func (p part) hasPartsToday() bool {
	return slices.ContainsFunc(p.layouts, func(l *schema.Layout) bool { return l.Parts != nil })
}

// inOrder keeps the slots of a part together and in their order, which means something where headers repeat.
func (p part) inOrder() part {
	for layouts := p.layouts; p.order == 0 && len(layouts) > 0; {
		p.order, layouts = layouts[0].Slot, partsOf(layouts[:1], func(int, *schema.Layout) bool { return true })
	}
	return p
}

// addColumn lays a column out as today's sheets do, so that patches still fit it.
func (t *tab) addColumn(c *schema.Column) placer {
	p := part{column: c, field: c, Declared: header.Declared{Name: c.Header(), Fields: c.FromFields}}
	for _, grid := range t.rows.Grids() {
		if layout := grid.Layout(c); layout != nil {
			p.layouts = append(p.layouts, layout)
		}
	}
	for row := 0; !c.Type.IsScalar() && row < t.rows.Len(); row++ {
		p.values = append(p.values, t.rows.At(row, c))
	}
	return t.addMember(p)
}

// addValue gives a value one slot; or, for a struct or a union that no sheet keeps in one cell, a slot for each field.
func (t *tab) addValue(p part) placer {
	kind := p.field.Type
	isSplit := p.field.Spread || p.Fields != nil || p.hasPartsToday()
	// A union's cases share their slots, so a struct in one keeps to the cell that it is declared for.
	isOneCell := kind.JSON || t.shared != nil && kind.FieldSep != ""
	switch {
	case kind.Luban && !kind.IsScalar() && (!isSplit || slices.ContainsFunc(p.layouts, (*schema.Layout).IsStream)):
		return t.addStream(p.inOrder())
	case kind.Kind == schema.KindStruct && (isSplit || len(p.layouts) == 0 && !isOneCell):
		return t.addFields(p, kind.Struct.Fields)
	case kind.Kind == schema.KindUnion && isSplit:
		return t.addCases(p.inOrder())
	}
	s := t.addSlot(p)
	return func(at spot, value schema.Value) int {
		s.cells = append(s.cells, cell{spot: at, kind: kind, value: value})
		return 1
	}
}

// addStream repeats the header of a value with `format: luban` as often as today's sheets or values need.
func (t *tab) addStream(p part) placer {
	cellsOf := func(value schema.Value) []string {
		if !value.IsSet() {
			return nil
		}
		return p.field.Type.LubanCells(value, func(kind *schema.Type, v schema.Value) string {
			return formatValue(kind, v, t.table.Reading.Decimal)
		})
	}
	width := 1
	for _, layout := range p.layouts {
		width = max(width, len(layout.Parts))
	}
	for _, value := range p.values {
		width = max(width, len(cellsOf(value)))
	}
	slots := make([]*slot, width)
	for i := range slots {
		slots[i] = t.addSlot(p)
	}
	return func(at spot, value schema.Value) int {
		for i, text := range cellsOf(value) {
			slots[i].cells = append(slots[i].cells, cell{spot: at, text: text})
		}
		return 1
	}
}

func (t *tab) addSlot(p part) *slot {
	if s := t.shared.take(p); s != nil {
		return s
	}
	s := &slot{header: p.Name, column: p.column, field: p.field, order: p.inOrder().order}
	t.slots = append(t.slots, s)
	t.shared.add(s)
	return s
}

func (t *tab) addFields(p part, fields []*schema.Column) placer {
	start := len(t.slots)
	placers := make([]placer, len(fields))
	for i, field := range fields {
		inner := p.inner(field, p.Field(i, field.Header()), i, len(fields))
		inner.layouts = partsAt(p.layouts, i)
		placers[i] = t.addMember(inner)
	}
	linkTags(t.slots[start:])
	return func(at spot, value schema.Value) (lines int) {
		for i := range value.Len() {
			lines = max(lines, placers[i](at, value.Part(i)))
		}
		return lines
	}
}

// linkTags finds the tag of each tagged ref among its neighbours.
func linkTags(slots []*slot) {
	for _, s := range slots {
		if ref := s.field.Type.Ref; ref != nil && ref.By != nil && s.by == nil {
			s.by = lists.Find(slots, func(other *slot) bool { return other.field == ref.By })
		}
	}
}

// sharedSlots lets a union's cases use one slot for their fields of one name. Nil shares nothing.
type sharedSlots struct {
	byHeader map[string][]*slot
	// taken counts those that the current case has.
	taken map[string]int
}

func (shared *sharedSlots) take(p part) *slot {
	if shared == nil || shared.taken[p.Name] == len(shared.byHeader[p.Name]) {
		return nil
	}
	s := shared.byHeader[p.Name][shared.taken[p.Name]]
	shared.taken[p.Name]++
	if s.field != p.field {
		// No one rule holds for the cases' fields.
		s.field = &schema.Column{Name: p.field.Name, Doc: s.field.Doc, Type: &schema.Type{Kind: schema.KindString, Optional: true}}
	}
	return s
}

func (shared *sharedSlots) add(s *slot) {
	if shared != nil {
		shared.byHeader[s.header] = append(shared.byHeader[s.header], s)
		shared.taken[s.header]++
	}
}

// addCases gives a union a slot for its case's name, unless another column has that, and one for each field of any case.
func (t *tab) addCases(p part) placer {
	union := p.field.Type.Union
	var placeName placer
	if union.By == nil {
		names := &schema.Type{Kind: schema.KindEnum, Enum: union.Names, Optional: p.field.Type.Optional}
		placeName = t.addValue(part{
			column: p.column, field: &schema.Column{Name: p.field.Name, Doc: p.field.Doc, Type: names},
			Declared: p.Case("$type"), order: p.order,
		})
		p.Declared = p.AfterCase()
	}
	outer := t.shared
	t.shared = cmp.Or(outer, &sharedSlots{byHeader: map[string][]*slot{}})
	placers := make([]placer, len(union.Cases))
	for i, c := range union.Cases {
		if c.Type == nil {
			continue
		}
		if outer == nil {
			t.shared.taken = map[string]int{}
		}
		one := p
		one.layouts = nil
		one.values = lists.Filter(p.values, func(v schema.Value) bool { return v.IsSet() && v.Case() == i })
		placers[i] = t.addFields(one, c.Type.Struct.Fields)
	}
	t.shared = outer
	return func(at spot, value schema.Value) int {
		if !value.IsSet() {
			return 0
		}
		if placeName != nil {
			placeName(at, schema.IntValue(int64(value.Case()+1)))
		}
		return max(1, placers[value.Case()](at, value))
	}
}
