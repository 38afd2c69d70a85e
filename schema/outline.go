package schema

import (
	"slices"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// Outline says how a table, or a patch of it, lies in a sheet. It reads no values.
// It reports false if the sheet has none of the table's headers.
func (s *Spec) Outline(table *Table, sheet *ingest.Sheet, isPatch bool) (header.Outline, bool) {
	var patched *Rows
	if isPatch {
		patched = &Rows{}
	}
	b := bind(s, table, foundSheet{Sheet: sheet}, patched)
	g := b.grid
	if g == nil || g.view == nil && len(g.slots()) == 0 {
		return header.Outline{}, false
	}
	rowOf := func(index int) int { return g.upright.Row(index).Number() - 1 }
	o := header.Outline{Transposed: table.Transpose, Header: lists.Map(g.headerRows, rowOf), First: rowOf(g.header) + 1}
	if !isPatch {
		o.First = max(o.First, table.FirstRow-1)
	}
	o.Comments = map[int]bool{}
	for i := b.firstDataIndex(); i < g.upright.Len(); i++ {
		if _, first := firstFilled(g.upright.Row(i), 1); b.isComment(first) {
			o.Comments[rowOf(i)] = true
		}
	}
	var key []int
	var carried [][]int
	var listSlots [][][]int
	switch view := g.view.(type) {
	case constantsView:
		key = []int{view.nameCol}
	case *matrixView:
		key = []int{view.corner.col}
	default:
		key, carried = b.keySlots(), b.carriedSlots()
		o.Records = g.down != nil && len(b.headSlots()) > 0
		for _, column := range table.Columns {
			listSlots = append(listSlots, entrySlots(column.Type, g.Layout(column))...)
		}
	}
	fromZero := func(slots []int) []int { return lists.Map(slots, func(slot int) int { return slot - 1 }) }
	o.Key, o.Carried = fromZero(key), lists.Map(carried, fromZero)
	for _, entries := range listSlots {
		o.Lists = append(o.Lists, lists.Map(entries, fromZero))
	}
	return o, true
}

// entrySlots returns the slots of each entry, for each list or map in a value that lies in several cells.
func entrySlots(t *Type, l *Layout) (all [][][]int) {
	if l == nil || l.Parts == nil {
		return nil
	}
	switch {
	case t.Kind == KindStruct:
		for i, field := range l.Parts {
			all = append(all, entrySlots(t.Struct.Fields[i].Type, field)...)
		}
	case t.Kind == KindList || t.Kind == KindMap && !l.isKeyed():
		all = append(all, lists.Map(l.Parts, (*Layout).ownSlots))
		for i := 0; t.Kind == KindList && i < len(l.Parts); i++ {
			all = append(all, entrySlots(t.Elem, l.Parts[i])...)
		}
	}
	return all
}

// carriedSlots lists the groups of slots in which a blank stands for what is above, those that start a record first.
func (b *binder) carriedSlots() (groups [][]int) {
	g := b.grid
	var heads []int
	if g.down != nil {
		heads = b.headSlots()
		groups = append(groups, heads)
	}
	for _, column := range g.Table.Columns {
		layout := g.Layout(column)
		layout.some(func(l *Layout) bool {
			if l.goesDown() && (l.nests || l.down.Fill) {
				groups = append(groups, l.starts)
			}
			return false
		})
		isFilled := column.Fill && !column.Down && (!b.isPatch || slices.Contains(g.Table.Key, column))
		isMerged := g.takesFrom[layout.first()] != nil && !column.Type.Optional && column.Default == nil
		if (isFilled || isMerged && g.down == nil) && !slices.Contains(heads, layout.first()) {
			groups = append(groups, layout.slots())
		}
	}
	return lists.Filter(groups, func(slots []int) bool { return len(slots) > 0 })
}
