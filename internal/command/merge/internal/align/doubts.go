package align

import "slices"

// crossing is a cell in each version.
type crossing struct{ row, col Line }

// doubtAdded marks the filled cells among some that one side added.
func (m *merger) doubtAdded(p *Plan, added []crossing, reason Reason) (doubts []Doubt) {
	for _, at := range added {
		if m.cell(at.row.Holder(), at) != 0 && p.Cols.place(at.col) != None {
			doubts = append(doubts, Doubt{p.Rows.place(at.row), p.Cols.place(at.col), at.row, at.col, reason})
		}
	}
	return doubts
}

// unshared returns the cells of the rows that only one side gave to a record which both added.
func (m *merger) unshared() (cells []crossing) {
	for _, row := range m.rows.lines[len(m.rows.of[Base]):] {
		side := row.Holder()
		if head := m.rows.lines[m.record(side, row[side])]; row.IsTwin() || !head.IsTwin() || m.overlaid[head] {
			continue
		}
		for _, col := range m.cols.lines {
			cells = append(cells, crossing{row, col})
		}
	}
	return cells
}

// Holder returns a version that has the line, by preference a side.
func (l Line) Holder() Side {
	switch {
	case l[Ours] != None:
		return Ours
	case l[Theirs] != None:
		return Theirs
	}
	return Base
}

// doubtCarried marks each row that, where it now stands, would take another value from above than its author saw.
func (m *merger) doubtCarried(p *Plan) (doubts []Doubt) {
	ours := m.tables[Ours]
	for group, cols := range ours.Carried {
		if slices.ContainsFunc(m.tables[:], func(t *table) bool { return len(t.Carried) != len(ours.Carried) }) {
			break
		}
		col := p.Cols.To(Ours, cols[0])
		if col == None || col >= len(p.Cols.Lines) {
			continue
		}
		supplier := func(side Side, row int) int { return m.tables[side].suppliers[group][row] }
		value := func(side Side, row int) uint64 { return m.tables[side].hash(row, m.tables[side].Carried[group]) }
		for row, sources := range strays(p.Rows, supplier, value) {
			doubts = append(doubts, Doubt{row, col, sources, p.Cols.Lines[col], Stranded})
		}
	}
	return doubts
}

// doubtHeadings does the same for the columns under a tall header's top row.
func (m *merger) doubtHeadings(p *Plan) (doubts []Doubt) {
	if slices.ContainsFunc(m.tables[:], func(t *table) bool { return len(t.Header) < 2 }) {
		return nil
	}
	supplier := func(side Side, col int) int {
		for col != None && m.tables[side].sharesHeading(0, col) {
			col--
		}
		return col
	}
	value := func(side Side, col int) uint64 { return m.tables[side].at(m.tables[side].Header[0], col) }
	if row := p.Rows.To(Ours, m.tables[Ours].Header[0]); row != None && row < len(p.Rows.Lines) {
		for col, sources := range strays(p.Cols, supplier, value) {
			doubts = append(doubts, Doubt{row, col, p.Rows.Lines[row], sources, Stranded})
		}
	}
	return doubts
}

// strays finds the lines that follow another supplier than they should, and gives each one's supplier in each version.
// Only the first of a run is a stray, since the rest follow it.
func strays(axis *Axis, supplier func(Side, int) int, value func(Side, int) uint64) map[int]Line {
	found := map[int]Line{}
	last, lastValue := None, uint64(0)
	for i, line := range axis.Lines {
		sources, merged := Line{None, None, None}, Line{None, None, None}
		for side, index := range line {
			if index != None {
				sources[side] = supplier(Side(side), index)
			}
			if sources[side] != None {
				merged[side] = axis.To(Side(side), sources[side])
			}
		}
		side := line.Holder()
		if line[Theirs] != None && line[Base] != None && merged[Ours] == merged[Base] {
			side = Theirs
		}
		switch {
		case sources[side] == None:
		case merged[side] == i:
			last, lastValue = i, value(side, sources[side])
		case merged[side] != last && value(side, sources[side]) != lastValue:
			found[i] = sources
			last, lastValue = merged[side], value(side, sources[side])
		}
	}
	return found
}
