package align

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// pairEntries pairs the columns of the lists whose headers do not tell their entries apart. Their cells cannot be trusted
// to, since one entry's count is much like another's.
func pairEntries(rows *rowMatcher, cols pairing, names []uint64) {
	for i := 0; len(rows.a.Lists) == len(rows.b.Lists) && i < len(rows.a.Lists); i++ {
		a, b := rows.a.Lists[i], rows.b.Lists[i]
		headers := lists.Map(lists.Filter(slices.Concat(a...), func(col int) bool { return col < len(names) }),
			func(col int) uint64 { return names[col] })
		isNamed := len(lists.Distinct(headers)) == len(headers) && !slices.Contains(headers, 0)
		if isNamed || !lists.All(slices.Concat(a, b), func(entry []int) bool { return len(entry) == len(a[0]) }) {
			continue
		}
		pairs := rows.alignEntries(a, b)
		for j, x := range pairs.a {
			if y := pairs.b[j]; x < len(cols.to) && y < len(cols.from) {
				cols.repair(x, y)
			}
		}
	}
}

// alignEntries keeps the entries in order. Those that only one version has lie together, where the most cells then agree.
func (m *rowMatcher) alignEntries(a, b [][]int) gap {
	paired, shared := m.pairs(), min(len(a), len(b))
	score := func(x, y []int) (total int) {
		for i := range x {
			equal, _ := m.columnAgreement(paired, 1+len(paired.a)/sampleRows, x[i], y[i])
			total += equal
		}
		return total
	}
	// Tail is how many entries are counted from the end.
	tail, gain, best := 0, 0, 0
	for n := 1; n <= shared && len(a) != len(b); n++ {
		gain += score(a[len(a)-n], b[len(b)-n]) - score(a[shared-n], b[shared-n])
		if gain > best {
			tail, best = n, gain
		}
	}
	kept := func(entries [][]int) []int {
		return slices.Concat(slices.Concat(entries[:shared-tail], entries[len(entries)-tail:])...)
	}
	return gap{kept(a), kept(b)}
}

// keepEntries keeps the columns of an entry that one side took off a list, and that the other filled in a new row.
// It returns those cells.
func (m *merger) keepEntries() (added []crossing) {
	for list := range m.tables[Base].Lists {
		entries := m.entries(Base, list)
		isRemoved := func(cols []Line) bool { return lists.All(cols, Line.IsRemoved) }
		if lists.All(entries, isRemoved) {
			continue
		}
		for _, cols := range lists.Filter(entries, isRemoved) {
			for _, row := range m.rows.lines[len(m.rows.of[Base]):] {
				filled := lists.Filter(slotAt(row, cols), func(at crossing) bool { return m.cell(row.Holder(), at) != 0 })
				for i := 0; len(filled) > 0 && i < len(cols); i++ {
					m.cols.kept[cols[i][Base]] = true
				}
				added = append(added, filled...)
			}
		}
	}
	return added
}

// slot is the cells of one entry.
type slot []crossing

func slotAt(row Line, cols []Line) slot {
	return lists.Map(cols, func(col Line) crossing { return crossing{row, col} })
}

// move is an entry that a side took from some slots of a record, and put in others.
type move struct{ from, to []slot }

// doubtMoved marks the edits to entries that the other side moved without their rows or columns, as by typing the second
// over the first. Merged cell by cell, an edit to one entry would land on another.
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
			cells := slotAt(row, cols)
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
