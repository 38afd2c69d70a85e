package align

import (
	"errors"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/parallel"
)

// The reasons why a sheet has no plan. The caller words them for people.
var (
	ErrOrder     = errors.New("both sides moved the same rows or columns")
	ErrRewritten = errors.New("both sides rewrote the same rows")
)

// Plan is the shape of a merged sheet.
type Plan struct {
	Rows, Cols *Axis
	Transposed bool
	// Overlaid marks the rows that one side typed in, and the other left blank above rows of its own.
	Overlaid map[Line]bool
	// Doubts lists cells that are in conflict for where they stand, whatever they hold.
	Doubts []Doubt
}

// Doubt is a merged cell, and the cell of each version that says what it should be.
type Doubt struct {
	Row, Col   int
	Rows, Cols Line
	Reason     Reason
}

// Reason is why a cell is in doubt.
type Reason int

// The reasons.
const (
	// Stranded is a cell whose record, heading or filled value the other side removed or moved.
	Stranded Reason = iota
	// Moved is a cell of a list's entry, which one side moved and the other changed.
	Moved
	// Unshared is a cell of a row that only one side gave to a record which both added.
	Unshared
)

// Merge aligns the three versions of a sheet.
func Merge(grids [3]Grid) (*Plan, error) {
	transposed := grids[Base].Transposed || grids[Ours].Transposed || grids[Theirs].Transposed
	m := &merger{}
	copy(m.tables[:], parallel.Map(grids[:], func(g Grid) *table { return newTable(g, transposed) }))
	parallel.Map([]Side{Ours, Theirs}, func(side Side) bool {
		m.rowPairs[side], m.colPairs[side] = match(m.tables[Base], m.tables[side])
		return true
	})
	if err := m.pairAdded(); err != nil {
		return nil, err
	}
	m.keepEdited()
	added := slices.Concat(m.keepRemarked(), m.keepRecords(), m.keepEntries())
	rows, rowsAgree := m.rows.order(func(side Side, row int) bool { return m.tables[side].continues(row) })
	cols, colsAgree := m.cols.order(func(side Side, col int) bool { return m.tables[side].sharesHeading(0, col) })
	if !rowsAgree || !colsAgree {
		return nil, ErrOrder
	}
	p := &Plan{Rows: newAxis(rows, m.rows), Cols: newAxis(cols, m.cols), Transposed: transposed, Overlaid: m.overlaid}
	p.Doubts = slices.Concat(m.doubtAdded(p, added, Stranded), m.doubtAdded(p, m.unshared(), Unshared),
		m.doubtCarried(p), m.doubtHeadings(p), m.doubtMoved(p))
	if transposed {
		p.Rows, p.Cols = p.Cols, p.Rows
		for i, d := range p.Doubts {
			p.Doubts[i] = Doubt{d.Col, d.Row, d.Cols, d.Rows, d.Reason}
		}
	}
	return p, nil
}

type merger struct {
	tables [3]*table
	// rowPairs and colPairs pair the base with each side.
	rowPairs   [3]*rowMatcher
	colPairs   [3]pairing
	rows, cols *lineSet
	overlaid   map[Line]bool
}

// pairAdded finds the rows and columns that both sides added.
func (m *merger) pairAdded() error {
	ours, theirs := m.tables[Ours], m.tables[Theirs]
	rowsOurs, rowsTheirs := m.rowPairs[Ours].pairing, m.rowPairs[Theirs].pairing
	if len(m.tables[Base].Rows) == 0 {
		rows, cols := match(ours, theirs)
		m.rows, m.cols = newLineSet(rowsOurs, rowsTheirs, rows.pairing), newLineSet(m.colPairs[Ours], m.colPairs[Theirs], cols)
		return nil
	}
	namesOurs, namesTheirs := ours.names(), theirs.names()
	twins := newPairing(ours.width, theirs.width)
	twins.pairUnique(gap{m.colPairs[Ours].rest().b, m.colPairs[Theirs].rest().b}, namesOurs, namesTheirs)
	pairNeighbours(m.colPairs[Ours], m.colPairs[Theirs], twins, namesOurs, namesTheirs)
	m.cols = newLineSet(m.colPairs[Ours], m.colPairs[Theirs], twins)
	for _, line := range m.cols.lines {
		if line[Ours] != None && line[Theirs] != None {
			twins.pair(line[Ours], line[Theirs])
		}
	}

	rows := newRowMatcher(ours, theirs, twins)
	added := gap{rowsOurs.rest().b, rowsTheirs.rest().b}
	rows.pairUnique(added, ours.heads(rows.keyA), theirs.heads(rows.keyB))
	for _, a := range added.a {
		// The further rows of a record that both added go together as its first rows do.
		if a == 0 || !ours.Records || !theirs.Records || rows.to[a-1] == None || ours.suppliers[0][a] == a {
			continue
		}
		if b := rows.to[a-1] + 1; b < len(theirs.Rows) && rowsTheirs.from[b] == None && theirs.suppliers[0][b] != b {
			rows.pair(a, b)
		}
	}
	m.overlay(rows.pairing)
	pairNeighbours(rowsOurs, rowsTheirs, rows.pairing, rows.hashA, rows.hashB)
	m.rows = newLineSet(rowsOurs, rowsTheirs, rows.pairing)

	byTheirs := m.rowPairs[Theirs].rewritten()
	for row, instead := range m.rowPairs[Ours].rewritten() {
		if partners(instead, rows.to) == nil && byTheirs[row] != nil && partners(byTheirs[row], rows.from) == nil {
			return ErrRewritten
		}
	}
	return nil
}

// overlay pairs the rows after the base's last that stand equally far down, where a side left its own blank.
func (m *merger) overlay(twins pairing) {
	m.overlaid = map[Line]bool{}
	var next [3]int
	for _, side := range []Side{Ours, Theirs} {
		from := m.rowPairs[side].from
		for next[side] = len(from); next[side] > 0 && from[next[side]-1] == None; {
			next[side]--
		}
	}
	for a, b := next[Ours], next[Theirs]; a < len(twins.to) && b < len(twins.from); a, b = a+1, b+1 {
		both := slices.ContainsFunc(m.tables[Ours].Rows[a], isFilled) && slices.ContainsFunc(m.tables[Theirs].Rows[b], isFilled)
		if both || twins.to[a] != None || twins.from[b] != None || m.tables[Theirs].continues(b) || m.tables[Ours].continues(a) {
			return
		}
		twins.pair(a, b)
		m.overlaid[Line{None, a, b}] = true
	}
}

// pairNeighbours pairs equal lines that both sides added at one place.
func pairNeighbours(ours, theirs, twins pairing, hashOurs, hashTheirs []uint64) {
	runs := func(from, twin []int) map[int][]int {
		runs, place := map[int][]int{}, None
		for i, inBase := range from {
			switch {
			case inBase == None && twin[i] == None:
				runs[place] = append(runs[place], i)
			case inBase != None && ours.to[inBase] != None && theirs.to[inBase] != None:
				place = inBase
			}
		}
		return runs
	}
	inTheirs := runs(theirs.from, twins.from)
	for place, run := range runs(ours.from, twins.to) {
		if len(inTheirs[place]) > 0 {
			twins.pairInOrder(gap{run, inTheirs[place]}, hashOurs, hashTheirs)
		}
	}
}

// keepEdited keeps each row and column that one side removed, and in which the other changed a cell.
func (m *merger) keepEdited() {
	edited := func(row, col Line) bool {
		return slices.ContainsFunc([]Side{Ours, Theirs}, func(side Side) bool {
			return row[side] != None && col[side] != None &&
				m.tables[side].at(row[side], col[side]) != m.tables[Base].at(row[Base], col[Base])
		})
	}
	rows, cols := m.rows.lines[:len(m.rows.of[Base])], m.cols.lines[:len(m.cols.of[Base])]
	for id, row := range rows {
		if row.IsRemoved() && slices.ContainsFunc(cols, func(col Line) bool { return edited(row, col) }) {
			m.rows.kept[id] = true
		}
	}
	for id, col := range cols {
		if col.IsRemoved() && slices.ContainsFunc(rows, func(row Line) bool { return edited(row, col) }) {
			m.cols.kept[id] = true
		}
	}
}

// keepRemarked keeps each row that one side removed, and beside which the other typed something under no header.
// That is an edit of the row, more than a new column. It returns those cells.
func (m *merger) keepRemarked() (added []crossing) {
	for _, side := range []Side{Ours, Theirs} {
		names := m.tables[side].names()
		for _, col := range m.cols.lines[len(m.cols.of[Base]):] {
			if col[side] == None || names[col[side]] != 0 {
				continue
			}
			for id, row := range m.rows.lines {
				if row.IsRemoved() && m.tables[side].at(row[side], col[side]) != 0 {
					m.rows.kept[id], added = true, append(added, crossing{row, col})
				}
			}
		}
	}
	return added
}

// keepRecords keeps the whole of a record that one side removed and the other edited.
// It returns the cells of the rows that were added to such records.
func (m *merger) keepRecords() (added []crossing) {
	for _, side := range []Side{Ours, Theirs} {
		if !m.tables[side].Records {
			continue
		}
		heads, edited := m.tables[side].suppliers[0], map[int]bool{}
		for row, id := range m.rows.of[side] {
			if heads[row] == None || !m.rows.lines[m.rows.of[side][heads[row]]].IsRemoved() {
				continue
			}
			if m.rows.lines[id][Base] == None {
				for _, col := range m.cols.lines {
					added = append(added, crossing{m.rows.lines[id], col})
				}
			}
			edited[heads[row]] = edited[heads[row]] || m.rows.kept[id] || m.rows.lines[id][Base] == None
		}
		for row, id := range m.rows.of[side] {
			if edited[heads[row]] {
				m.rows.kept[id] = true
			}
		}
	}
	return added
}
