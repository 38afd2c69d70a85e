package schema

import (
	"iter"
	"slices"

	"github.com/rulesheet/rulesheet/schema/diag"
)

// Unread yields each filled cell that is neither a value of the table nor in its header, and whether the table reads
// other cells of that row. The rows of every edition count as read.
func (g *Grid) Unread() iter.Seq2[diag.Place, bool] {
	return func(yield func(diag.Place, bool) bool) {
		rows, isRead := g.readCells()
		for i := range g.upright.Len() {
			if slices.Contains(g.headerRows, i) {
				continue
			}
			for col, cell := range g.upright.Row(i).Cells() {
				at := address{i, col}
				if (!rows[i] || !isRead(at)) && isFilled(cell) && !yield(g.placeAt(at), rows[i]) {
					return
				}
			}
		}
	}
}

// readCells marks the rows that hold values, and returns the test for a cell in one of them.
func (g *Grid) readCells() (rows []bool, isRead func(address) bool) {
	rows = make([]bool, g.upright.Len())
	if g.view == nil {
		for row := range g.eachRow {
			rows[row] = true
		}
		return rows, func(at address) bool {
			// Some programs keep what a cell held before it was merged away.
			return g.read[at.col] && (g.takesFrom == nil || g.locate(int32(at.index), at.col) == at)
		}
	}
	cells := map[address]bool{}
	for _, l := range g.layouts {
		for _, slot := range l.slots() {
			for _, record := range g.records {
				for _, at := range []address{g.locate(record, slot), g.locateName(slot)} {
					cells[at], rows[at.index] = true, true
				}
			}
		}
	}
	return rows, func(at address) bool { return cells[at] }
}
