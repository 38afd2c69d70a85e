package template

import (
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// planMatrix gives a matrix its three slots: the left labels, the top labels, and the cells where they meet.
func (t *tab) planMatrix() {
	for _, c := range t.table.Columns {
		t.slots = append(t.slots, &slot{header: c.Header(), column: c, field: c})
	}
	left, top, inner := t.slots[0], t.slots[1], t.slots[2]
	// Rows with different tags may share a left label, so a line is known by its label's cell.
	lines, cols := map[diag.Place]int{}, map[schema.Value]int{}
	for row := range t.rows.Len() {
		label, place := t.rows.At(row, top.column).Bare(), t.rows.Place(row, left.column)
		if _, known := cols[label]; !known {
			cols[label] = len(cols)
			top.add(spot{row: row, across: len(cols) - 1}, t.rows.At(row, top.column))
		}
		if _, known := lines[place]; !known {
			lines[place] = len(lines)
			left.add(spot{row: row, line: len(lines) - 1}, t.rows.At(row, left.column))
			t.starts = append(t.starts, spot{row: row, line: len(lines) - 1})
		}
		inner.add(spot{row, lines[place], cols[label]}, t.rows.At(row, inner.column))
	}
	for i, label := range t.freshLabels(left) {
		left.add(spot{row: noRow, line: i}, label)
	}
	for i, label := range t.freshLabels(top) {
		top.add(spot{row: noRow, across: i}, label)
	}
	t.width = 1 + max(1, len(top.cells))
	inner.form = t.formOf(inner)
	left.place(1, t.first, 1, t.LastRow())
	top.place(2, t.headerRow, t.width, t.headerRow)
	inner.place(2, t.first, t.width, t.LastRow())
}

// noRow marks a label that is from no row of today's.
const noRow = -1

// freshLabels returns labels to start from, for a matrix that has no rows yet.
func (t *tab) freshLabels(s *slot) []schema.Value {
	if t.rows.Len() == 0 && !t.withData {
		return t.freshKeys(s.field.Type)
	}
	return nil
}

func (w *writer) writeMatrix(t *tab) {
	left, top, inner := t.slots[0], t.slots[1], t.slots[2]
	w.startColumn(t, 1, left.header+` \ `+top.header, headerColor, asText)
	t.Note(1, t.headerRow, t.note(inner, true))
	for col := inner.col; col <= inner.right; col++ {
		w.startColumn(t, col, "", headerColor, inner.form)
	}
	// The labels are the matrix's shape, so they are there with or without its values.
	w.writeCells(t, left)
	w.writeCells(t, top)
	if t.withData {
		w.writeCells(t, inner)
	}
}
