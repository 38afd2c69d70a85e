package ingest

import (
	"cmp"
	"slices"

	"github.com/rulesheet/rulesheet/schema/diag"
)

// gridBuilder collects a worksheet's cells.
type gridBuilder struct {
	rows      []rowEntry
	cells     []storedCell
	pool      []byte
	last      address
	unordered bool
}

// newGridBuilder reserves what a part of this size usually needs.
func newGridBuilder(partSize int) gridBuilder {
	partSize = min(partSize, 640<<20)
	return gridBuilder{
		rows:  make([]rowEntry, 0, min(partSize/320, maxRows)),
		cells: make([]storedCell, 0, partSize/30),
		pool:  make([]byte, 0, partSize/10),
	}
}

func (g *gridBuilder) add(place address, offset uint32, marks traits) {
	if !g.last.before(place) {
		g.unordered = true
	}
	if place.row != g.last.row {
		g.rows = append(g.rows, rowEntry{first: uint32(len(g.cells)), number: uint32(place.row)})
	}
	g.rows[len(g.rows)-1].count++
	g.cells = append(g.cells, storedCell{offset, uint16(place.col), marks})
	g.last = place
}

// takeLast takes back the cell that was added last, so that another can have its place.
func (g *gridBuilder) takeLast() storedCell {
	cell := g.cells[len(g.cells)-1]
	g.cells = g.cells[:len(g.cells)-1]
	g.rows[len(g.rows)-1].count--
	g.last.col--
	return cell
}

// finish points cells at their shared strings, and drops those that are empty.
func (g *gridBuilder) finish(sheet *Sheet, shared *sharedStrings) error {
	if g.unordered {
		if err := g.sort(); err != nil {
			return err
		}
	}
	rows, cells := g.rows[:0], g.cells[:0]
	textSize := len(g.pool)
	for _, row := range g.rows {
		first := len(cells)
		for _, cell := range g.cells[row.first:][:row.count] {
			if cell.traits&isShared != 0 {
				if int(cell.offset) >= len(shared.offsets) {
					return errorAt(diag.Place{Row: int(row.number), Col: int(cell.col)}, missingText)
				}
				cell.offset = shared.offsets[cell.offset]
				size := len(pooled(shared.pool, cell.offset))
				if size == 0 {
					continue
				}
				// One long text in many cells would swamp whatever is written from them.
				textSize += size
				if textSize > maxTextSize {
					return tooMuchText.Err()
				}
			}
			cells = append(cells, cell)
		}
		if len(cells) > first {
			rows = append(rows, rowEntry{first: uint32(first), count: uint32(len(cells) - first), number: row.number})
		}
	}
	sheet.rows, sheet.cells = rows, cells
	sheet.text, sheet.shared = freeze(g.pool), shared.pool
	return nil
}

// sort puts cells in reading order, which not every program writes them in.
func (g *gridBuilder) sort() error {
	type placed struct {
		row uint32
		storedCell
	}
	all := make([]placed, 0, len(g.cells))
	for _, row := range g.rows {
		for _, cell := range g.cells[row.first:][:row.count] {
			all = append(all, placed{row.number, cell})
		}
	}
	slices.SortFunc(all, func(a, b placed) int { return cmp.Or(cmp.Compare(a.row, b.row), cmp.Compare(a.col, b.col)) })
	*g = gridBuilder{rows: g.rows[:0], cells: g.cells[:0], pool: g.pool}
	for _, cell := range all {
		g.add(address{int(cell.row), int(cell.col)}, cell.offset, cell.traits)
		if g.unordered {
			return errorAt(diag.Place{Row: int(cell.row), Col: int(cell.col)},
				damaged("The workbook is damaged: it has two values for this cell."))
		}
	}
	return nil
}
