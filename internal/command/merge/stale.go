package merge

import (
	"cmp"
	"maps"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/merge/internal/align"
	"github.com/rulesheet/rulesheet/internal/command/merge/internal/refs"
)

// cellSet holds a bit for each row of each column.
type cellSet [][]uint64

func (s *cellSet) add(at position) {
	*s = lists.Padded(*s, at.col+1)
	(*s)[at.col] = lists.Padded((*s)[at.col], at.row/64+1)
	(*s)[at.col][at.row/64] |= 1 << (at.row % 64)
}

func (s *cellSet) has(at position) bool { return s.meets(area{nil, at.row, at.col, at.row, at.col}) }

func (s *cellSet) meets(a area) bool {
	for col := max(0, a.left); col <= min(a.right, len(*s)-1); col++ {
		words := (*s)[col]
		for i := max(0, a.top) / 64; i <= min(a.bottom/64, len(words)-1); i++ {
			word := words[i]
			if i == a.top/64 {
				word &= ^uint64(0) << (max(0, a.top) % 64)
			}
			if i == a.bottom/64 {
				word &= ^uint64(0) >> (63 - max(0, a.bottom)%64)
			}
			if word != 0 {
				return true
			}
		}
	}
	return false
}

// maxPasses bounds the following of changes from formula to formula. Past it, all results count as stale.
const maxPasses = 50

// dropStaleResults leaves each formula the saved result of a side in which all that it reads is as in the merged workbook.
func (m *bookMerge) dropStaleResults() {
	type placed struct {
		*mergedFormula
		tab *tabMerge
	}
	var all []placed
	for _, t := range m.tabs {
		for _, f := range slices.SortedFunc(maps.Values(t.formulas), func(a, b *mergedFormula) int {
			return cmp.Or(a.at.row-b.at.row, a.at.col-b.at.col)
		}) {
			all = append(all, placed{f, t})
		}
	}
	for _, side := range sides {
		waiting := slices.Clone(all)
		for pass, before := 0, -1; len(waiting) != before; pass++ {
			before = len(waiting)
			changed := map[area]bool{}
			waiting = slices.DeleteFunc(waiting, func(f placed) bool {
				if f.fresh[side] && pass < maxPasses && (!f.opaque || !m.differs[side]) && !readsChange(f.reads, side, changed) {
					return false
				}
				f.fresh[side], m.differs[side] = false, true
				f.tab.eachResult(f.mergedFormula, f.tab.changes[side].add)
				return true
			})
			slices.Reverse(waiting) // so that a chain of formulas is followed quickly whichever way it runs
		}
	}
	dropped := 0
	for _, f := range all {
		if !f.tab.chooseResult(f.mergedFormula) {
			dropped++
		}
	}
	if dropped > 0 {
		m.note("The merge outdates the saved {count:result of # formula|results of # formulas}, which Excel will compute again.",
			dropped)
	}
}

// readsChange reports whether any of the areas holds a change. Known keeps the answers for ranges.
func readsChange(areas []area, side align.Side, known map[area]bool) bool {
	return slices.ContainsFunc(areas, func(a area) bool {
		if a.top == a.bottom {
			return a.tab.changes[side].meets(a)
		}
		if _, ok := known[a]; !ok {
			known[a] = a.tab.changes[side].meets(a)
		}
		return known[a]
	})
}

// eachResult visits the cells that hold a formula's results: its own, and those of an array.
func (m *tabMerge) eachResult(f *mergedFormula, visit func(position)) {
	visit(f.at)
	ref, isArray := refs.Parse(f.attrs.Attr("ref"))
	a := areaOf(m, ref)
	for row := a.top; isArray && row <= min(a.bottom, len(m.cells)-1); row++ {
		for col := a.left; col <= min(a.right, len(m.cells[row])-1); col++ {
			if at := (position{row, col}); at != f.at {
				visit(at)
			}
		}
	}
}

// source returns a version's cell for a merged one.
func (m *tabMerge) source(side align.Side, at position) (cell, *extra) {
	c := m.versions[side].cell(m.Rows.At(at.row)[side], m.Cols.At(at.col)[side])
	return c, m.versions[side].extra(c)
}

// chooseResult points a formula's cells at a side whose result holds, or blanks them. It reports false if a result is lost.
func (m *tabMerge) chooseResult(f *mergedFormula) bool {
	hasResult := func(side align.Side) bool {
		_, e := m.source(side, f.at)
		// Our workbook's word on its results stays with it, but theirs does not come along.
		return e.saved != "" && (side == ours || !m.versions[theirs].isUncalculated)
	}
	i := slices.IndexFunc(sides, func(side align.Side) bool { return f.fresh[side] && hasResult(side) })
	m.eachResult(f, func(at position) {
		merged := &m.cells[at.row][at.col]
		if _, e := m.source(align.Side(merged.side), at); at != f.at && !e.spilled {
			return
		}
		merged.blank = i < 0
		if i >= 0 {
			merged.side = uint8(sides[i])
		}
	})
	m.part.Changed = m.part.Changed || i == 1 || i < 0 && hasResult(ours)
	return i >= 0 || !slices.ContainsFunc(sides, hasResult)
}
