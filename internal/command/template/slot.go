package template

import (
	"slices"
	"strconv"

	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/internal/columndoc"
	"github.com/rulesheet/rulesheet/schema"
)

// freshEntries is how many numbered columns a list gets if it has no sheet yet.
const freshEntries = 3

// slot is one column of a tab, or one row of a tab of constants.
type slot struct {
	header string
	// column is the table's; field declares what the slot holds, and is column unless that is spread.
	column, field *schema.Column
	// path leads from the column's value to the slot's, part by part.
	path []int
	// order is the slot's place in today's sheet, or 0.
	order int
	form  form
	// col and row are those of its first value.
	col, row int
}

// value returns what the slot holds in a row. It is not there if the list is shorter, or the struct is null.
func (s *slot) value(rows *schema.Rows, row int) (value schema.Value, isThere bool) {
	value = rows.At(row, s.column)
	for _, part := range s.path {
		if part >= value.Len() {
			return schema.Null(), false
		}
		value = value.Part(part)
	}
	return value, true
}

// addColumn lays a column out as today's sheets do, so that patches still fit it.
func (t *tab) addColumn(c *schema.Column) {
	var layouts []*schema.Layout
	for _, grid := range t.rows.Grids() {
		if layout := grid.Layout(c); layout != nil {
			layouts = append(layouts, layout)
		}
	}
	declared := header.Declared{Name: c.Header(), Fields: c.FromFields}
	isList := c.Type.Kind == schema.KindList || c.Type.Kind == schema.KindFlags
	if !isList || !declared.IsNumbered() {
		t.addValue(slot{column: c, field: c}, declared, layouts)
		return
	}
	entry := &schema.Column{Name: c.Name, Doc: c.Doc, Type: c.Type.Elem}
	var entries []*schema.Layout
	for _, layout := range layouts {
		entries = append(entries, layout.Parts...)
	}
	for i, number := range t.entryNumbers(c, entries) {
		within := lists.Filter(entries, func(l *schema.Layout) bool { return l.Number == number })
		t.addValue(slot{column: c, field: entry, path: []int{i}}, declared.Entry(strconv.Itoa(number)), within)
	}
}

func (t *tab) entryNumbers(c *schema.Column, entries []*schema.Layout) []int {
	numbers := lists.Distinct(lists.Map(entries, func(l *schema.Layout) int { return l.Number }))
	slices.Sort(numbers)
	wanted := 0
	if numbers == nil {
		wanted = freshEntries
		if most, ok := columndoc.Bound(c, "maxItems"); ok {
			wanted = int(min(max(most.Float(), 1), 50))
		}
	}
	for row := range t.length {
		wanted = max(wanted, t.rows.At(row, c).Len())
	}
	for len(numbers) < wanted {
		numbers = append(numbers, slices.Max(append(slices.Clone(numbers), 0))+1)
	}
	return numbers
}

// addValue gives a value one slot; or, for a struct that no sheet keeps in one cell, a slot for each field.
func (t *tab) addValue(s slot, declared header.Declared, layouts []*schema.Layout) {
	isSpread := len(layouts) == 0 || declared.Fields != nil ||
		slices.ContainsFunc(layouts, func(l *schema.Layout) bool { return l.Parts != nil })
	if s.field.Type.Kind != schema.KindStruct || !isSpread {
		s.header = declared.Name
		if len(layouts) > 0 {
			s.order = layouts[0].Slot
		}
		t.slots = append(t.slots, &s)
		return
	}
	for i, field := range s.field.Type.Struct.Fields {
		part := slot{column: s.column, field: field, path: append(slices.Clone(s.path), i)}
		var within []*schema.Layout
		for _, layout := range layouts {
			if layout.Parts != nil && layout.Parts[i] != nil {
				within = append(within, layout.Parts[i])
			}
		}
		t.addValue(part, declared.Field(i, field.Header()), within)
	}
}
