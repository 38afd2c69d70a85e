package align

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// A list's entries can move without their rows or columns: when the first is deleted, the second is typed over it.
// Merged cell by cell, the other side's edit to one entry would then land on another.

// slot is the cells of one entry.
type slot []crossing

// move is an entry that a side took from some slots of a record, and put in others.
type move struct{ from, to []slot }

// doubtMoved marks the edits to entries that the other side moved.
func (m *merger) doubtMoved(p *Plan) (doubts []Doubt) {
	for _, side := range []Side{Ours, Theirs} {
		if len(m.tables[side].Lists) != len(m.tables[Base].Lists) {
			continue
		}
		for list := range m.tables[side].Lists {
			for _, moved := range m.moves(side, m.entries(side, list)) {
				for _, at := range m.crossed(side, moved) {
					row, col := p.Rows.place(at.row), p.Cols.place(at.col)
					if row != None && col != None {
						doubts = append(doubts, Doubt{row, col, at.row, at.col, Moved})
					}
				}
			}
		}
	}
	return doubts
}

// entries returns the columns of each entry that a list has in the base or in a side.
func (m *merger) entries(side Side, list int) (entries [][]Line) {
	for _, version := range []Side{Base, side} {
		for _, cols := range m.tables[version].Lists[list] {
			cols = lists.Filter(cols, func(col int) bool { return col < len(m.cols.of[version]) })
			entry := lists.Map(cols, func(col int) Line { return m.cols.lines[m.cols.of[version][col]] })
			if !slices.ContainsFunc(entries, func(known []Line) bool { return slices.Equal(known, entry) }) {
				entries = append(entries, entry)
			}
		}
	}
	return entries
}

// moves finds the entries that left one slot of a record and came to another.
func (m *merger) moves(side Side, entries [][]Line) []*move {
	type identity struct {
		record  int
		content uint64
	}
	var all []*move
	found := map[identity]*move{}
	moveOf := func(version Side, row Line, content uint64) *move {
		id := identity{m.record(version, row[version]), content}
		if found[id] == nil {
			found[id] = new(move)
			all = append(all, found[id])
		}
		return found[id]
	}
	for _, row := range m.rows.lines {
		for _, cols := range entries {
			var was, now uint64
			for i, col := range cols {
				was, now = mix(was, i, m.cell(Base, crossing{row, col})), mix(now, i, m.cell(side, crossing{row, col}))
			}
			if was == now {
				continue
			}
			cells := lists.Map(cols, func(col Line) crossing { return crossing{row, col} })
			if was != 0 {
				left := moveOf(Base, row, was)
				left.from = append(left.from, cells)
			}
			if now != 0 {
				came := moveOf(side, row, now)
				came.to = append(came.to, cells)
			}
		}
	}
	return lists.Filter(all, func(moved *move) bool { return moved.from != nil && moved.to != nil })
}

// crossed returns the cells at which the other side's edits meet a side's move.
func (m *merger) crossed(side Side, moved *move) []crossing {
	other := side.Other()
	differ := func(a, b Side) func(crossing) bool {
		return func(at crossing) bool { return m.cell(a, at) != m.cell(b, at) }
	}
	from, to := slices.Concat(moved.from...), slices.Concat(moved.to...)
	typed := lists.Filter(lists.Filter(to, differ(side, Base)), differ(side, other))
	edited := lists.Filter(slices.Concat(from, to), differ(other, Base))
	if len(typed) == 0 || len(edited) == 0 {
		return nil
	}
	edited = lists.Filter(edited, func(at crossing) bool { return at.row[other] != None && at.col[other] != None })
	edited = lists.Filter(edited, differ(other, side))
	if len(edited) > 0 {
		return edited
	}
	// The other side removed the entry, or changed its old slot alike. Only its new slot can show that.
	return typed
}

func (m *merger) cell(side Side, at crossing) uint64 {
	return m.tables[side].at(at.row[side], at.col[side])
}

// record returns the index in the merger's rows of the one that starts a row's record.
func (m *merger) record(side Side, row int) int {
	if t := m.tables[side]; t.Records && t.suppliers[0][row] != None {
		row = t.suppliers[0][row]
	}
	return m.rows.of[side][row]
}
