package schema

import (
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/internal/badcell"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// rowProblem is a bad cell of a table's row.
type rowProblem struct {
	row int
	problem.Problem
}

// columnReader turns one column's cells into values.
type columnReader struct {
	column *Column
	layout *Layout
	// top is the sheet being read, and beneath the one that it patches, if any.
	top, beneath layer

	// row and tag are the table's row being read, and a union's tag in it.
	row int
	tag Value

	problems []rowProblem
	// scratch owns the parts of a value that is only tried. While it is set, problems are dropped.
	scratch *Vector
}

// layer is one record of a sheet, with the conventions that it is read under.
type layer struct {
	grid *Grid
	// first is the record. Record is its row that is being read, and what goes down from there stops before end.
	first, record, end int32
	parser             *parser
	shortCuts          []typedShortCut
	// mark is beneathPatch, or 0.
	mark uint32
}

func (l *layer) moveTo(record int32) { l.first, l.record, l.end = record, record, l.grid.endOf(record) }

// spot is what a part keeps of its cell: the slot, and in the bits above it how far down in the record.
func (l *layer) spot(slot int) uint32 { return l.grid.down.join(l.record-l.first, slot) | l.mark }

func (l *layer) isFilled(layout *Layout) bool {
	return l.grid.someCell(l.record, l.end, layout, isFilled)
}

// reader reads a column under the sheet's own conventions.
func (g *Grid) reader(c *Column) *columnReader { return g.readerWith(c, g.parsers[c.Index]) }

func (g *Grid) readerWith(c *Column, p *parser) *columnReader {
	return &columnReader{column: c, layout: g.layouts[c.Name], top: layer{grid: g, parser: p}}
}

// readingOrder puts unions last, since they need their tags.
func readingOrder(columns []*Column) []*Column {
	return append(lists.Filter(columns, func(c *Column) bool { return !isUnion(c) }), lists.Filter(columns, isUnion)...)
}

func isUnion(c *Column) bool { return c.Type.unionBy() != nil }

// appendTo reads a record's value into the next row.
func (r *columnReader) appendTo(rows *Rows, record int32) {
	vector := rows.columns[r.column.Index]
	vector.append(r.readRow(rows, vector.length, record))
}

func (r *columnReader) readRow(rows *Rows, row int, record int32) Value {
	r.row = row
	if by := r.column.Type.unionBy(); by != nil {
		r.tag = rows.At(row, by)
	}
	return r.read(record, rows.columns[r.column.Index])
}

// try reads a record's value, to keep neither it nor its problems.
func (r *columnReader) try(record int32) Value {
	if r.scratch == nil || r.scratch.parts != nil {
		r.scratch = &Vector{}
	}
	if by := r.column.Type.unionBy(); by != nil {
		r.tag = r.top.grid.readerWith(by, r.top.parser).try(record)
	}
	return r.read(record, r.scratch)
}

func (r *columnReader) read(record int32, owner *Vector) Value {
	r.top.moveTo(record)
	switch g := r.top.grid; {
	case r.layout == nil && r.column.Omissible:
		value, _ := blank(r.column.Type, r.column.Default, owner)
		return value
	case r.layout == nil:
		return badValue("")
	case len(g.broken) > 0 && r.isBroken():
		return badValue(celltext.Written(g.cell(record, r.layout.first())))
	}
	return r.value(r.column.Type, r.column.Default, r.layout, owner)
}

func (r *columnReader) isBroken() bool {
	g := r.top.grid
	return r.layout.some(func(l *Layout) bool { return g.broken[g.own(r.top.record, l.Slot).index] })
}

func (r *columnReader) value(t *Type, fallback *Value, l *Layout, owner *Vector) Value {
	switch {
	case l == nil:
		return r.single(t, fallback, &Layout{}, owner)
	case l.instead != nil && !r.top.isFilled(l):
		r.top, r.beneath = r.beneath, r.top
		value := r.value(t, fallback, l.instead, owner)
		r.top, r.beneath = r.beneath, r.top
		return value
	case l.isStream:
		return r.stream(t, fallback, l, owner)
	case l.Parts == nil, !celltext.IsBlank(r.top.grid.cell(r.top.record, l.Slot)):
		return r.single(t, fallback, l, owner)
	case (fallback != nil || t.Optional) && !r.isFilled(l):
		value, _ := blank(t, fallback, owner)
		return value
	case t.Kind == KindStruct:
		return r.fields(t, fallback, l, owner)
	case t.Kind == KindUnion:
		return r.spreadUnion(t, l, owner)
	}
	return r.entries(t, l, owner)
}

// single reads a value that has one cell.
func (r *columnReader) single(t *Type, fallback *Value, l *Layout, owner *Vector) Value {
	from, slot := &r.top, l.Slot
	cell := from.grid.cell(from.record, slot)
	if l.under != 0 && celltext.IsBlank(cell) {
		from, slot = &r.beneath, l.under
		cell = from.grid.cell(from.record, slot)
	}
	var value Value
	var bad *problem.Problem
	if t.unionBy() != nil {
		value, bad = from.parser.union(t, r.tag, cell, owner)
	} else {
		value, bad = from.parser.cell(t, fallback, cell, owner)
	}
	if bad != nil {
		return r.fail(bad, from, slot)
	}
	if l != r.layout {
		value.col = from.spot(slot)
		if value.parts != nil && value.parts == owner.parts {
			value.parts.stamp(int(value.num), int(value.num+value.den), value.col)
		}
	}
	return value
}

func (r *columnReader) fields(t *Type, fallback *Value, l *Layout, owner *Vector) Value {
	original := r.original(t, fallback, l)
	if original.IsBad() {
		return original
	}
	parts := owner.arena()
	start, problemsBefore := parts.length, len(r.problems)
	sound := true
	for i, field := range t.Struct.Fields {
		if r.appendUsual(field.Type, l.Parts[i], parts) {
			continue
		}
		var value Value
		if original.IsSet() && !r.isFilled(l.Parts[i]) {
			value = original.Part(i)
			value.col = uint32(l.under) | beneathPatch
		} else {
			value = r.value(field.Type, field.Default, l.Parts[i], parts)
		}
		sound = sound && !value.IsBad()
		parts.append(value)
	}
	if sound {
		value := parts.since(start)
		value.col = firstCol(value)
		return value
	}
	// A struct left wholly blank is one omission.
	if len(r.problems) > problemsBefore && !r.isFilled(l) {
		r.problems = r.problems[:problemsBefore+1]
	}
	return parts.since(start).markedBad()
}

// firstCol returns the col of a struct's first field; under a patch, of the first that the patch fills.
func firstCol(value Value) uint32 {
	tags := value.parts.tags
	for i := range value.Len() {
		if col := fieldAt(tags, int(value.num)+i).col; col != 0 && col&beneathPatch == 0 {
			return col
		}
	}
	if value.Len() == 0 {
		return 0
	}
	return fieldAt(tags, int(value.num)).col
}

// original returns the struct in the one cell beneath a patch that gives its fields a column each; or null.
func (r *columnReader) original(t *Type, fallback *Value, l *Layout) Value {
	if l.under == 0 {
		return Null()
	}
	cell := r.beneath.grid.cell(r.beneath.record, l.under)
	value, bad := r.beneath.parser.cell(t, fallback, cell, &Vector{})
	switch {
	case bad == nil:
		return value
	case celltext.IsBlank(cell):
		return Null()
	}
	return badValue(celltext.Written(cell))
}

func (r *columnReader) isFilled(l *Layout) bool {
	return r.top.isFilled(l) || r.beneath.grid != nil && l.some(func(l *Layout) bool {
		return l.instead != nil && r.beneath.isFilled(l.instead) ||
			l.under != 0 && isFilled(r.beneath.grid.cell(r.beneath.record, l.under))
	})
}

func (r *columnReader) fail(bad *problem.Problem, from *layer, slot int) Value {
	g := from.grid
	text := celltext.Written(g.cell(from.record, slot))
	if r.scratch == nil {
		r.failAt(bad, g.place(from.record, slot), text, g.slotName(slot, r.column))
	}
	return badValue(text)
}

func (r *columnReader) failAt(bad *problem.Problem, place diag.Place, text string, column message.Text) {
	if r.scratch == nil {
		bad.Place, bad.Table, bad.Column = place, r.top.grid.Table.Name, r.column.Name
		r.problems = append(r.problems, rowProblem{r.row, badcell.Complete(*bad, text, column)})
	}
}
