package ingest

import (
	"math"

	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// Transposed returns the sheet with its columns as rows, which have no lines.
// It returns nil if a cell is below row 65,535, which no column could stand for.
func (s *Sheet) Transposed() *Sheet {
	turned := &Sheet{Name: s.Name, Delimiter: s.Delimiter, text: s.text, shared: s.shared, formats: s.formats}
	for _, m := range s.Merges {
		turned.Merges = append(turned.Merges, Merge{Top: m.Left, Left: m.Top, Bottom: m.Right, Right: m.Bottom})
	}
	// next first counts each column's cells, and then says where its next one goes.
	var next []uint32
	for i := range s.Len() {
		row := s.Row(i)
		next = lists.Padded(next, row.Width()+1)
		for col := range row.Cells() {
			if row.Number() > math.MaxUint16 {
				return nil
			}
			next[col]++
		}
	}
	total := uint32(0)
	for col, count := range next {
		if count > 0 {
			turned.rows = append(turned.rows, rowEntry{first: total, count: count, number: uint32(col)})
		}
		next[col] = total
		total += count
	}
	turned.cells = make([]storedCell, total)
	if s.Delimiter == 0 {
		s.turnCells(turned, next)
	} else {
		s.turnFields(turned, next)
	}
	return turned
}

func (s *Sheet) turnCells(turned *Sheet, next []uint32) {
	for _, row := range s.rows {
		for _, cell := range s.cells[row.first:][:row.count] {
			if s.load(cell).Kind != Blank {
				turned.cells[next[cell.col]] = storedCell{cell.offset, uint16(row.number), cell.traits}
				next[cell.col]++
			}
		}
	}
}

// turnFields stores a text file's fields as a workbook's cells, since most of a ragged file's would be blank.
func (s *Sheet) turnFields(turned *Sheet, next []uint32) {
	pool := make([]byte, 0, len(s.text)+1)
	for i, row := range s.rows {
		for col, cell := range s.Row(i).Cells() {
			turned.cells[next[col]] = storedCell{uint32(len(pool)), uint16(row.number), isShared | traits(Text)}
			next[col]++
			pool = appendPooled(pool, cell.Text)
		}
	}
	turned.shared, turned.formats = freeze(pool), []*numberFormat{nil}
}
