package ingest

import (
	"iter"
	"sort"
	"strings"
	"unsafe"
)

// Sheet is a grid of cells. It never changes once read, and its bulk holds no
// pointers, so the garbage collector has nothing to trace.
type Sheet struct {
	Name string
	// Delimiter separates a text file's fields, and is 0 in a workbook.
	Delimiter rune
	// Merges lists the merged ranges. Their cells are not filled in.
	Merges []Merge

	rows []rowEntry
	text string
	// stale holds the formulas whose results may be out of date.
	stale map[address]string

	asksToRecalculate bool

	// In a text file, a row of n fields has n+1 bounds, and field i is
	// text[bounds[i]:bounds[i+1]-1].
	bounds []uint32

	// In a workbook, text and shared are pools that the cells point into.
	cells   []storedCell
	shared  string
	formats []*numberFormat
}

// Merge is a merged range. Its numbers count from 1, and are inclusive.
type Merge struct{ Top, Left, Bottom, Right int }

// rowEntry locates a row's count fields or cells, from index first on.
type rowEntry struct{ first, count, number, line uint32 }

// storedCell is a workbook's cell that is not blank.
type storedCell struct {
	offset uint32
	col    uint16
	traits traits
}

// traits packs a cell's kind, its pool and the index of its number format.
type traits uint16

const (
	kindMask    traits = 1<<3 - 1
	isShared    traits = 1 << 3
	formatShift        = 4
	maxFormats         = 1 << (16 - formatShift)
)

// Len returns the number of rows that store something.
func (s *Sheet) Len() int { return len(s.rows) }

// Row returns the i'th row that stores something, for 0 <= i < Len.
func (s *Sheet) Row(i int) Row { return Row{s, s.rows[i]} }

// AsksToRecalculate reports whether the program that saved the sheet disowns its formulas' saved results.
func (s *Sheet) AsksToRecalculate() bool { return s.asksToRecalculate }

// HasStale reports whether [Sheet.Stale] holds for any cell.
func (s *Sheet) HasStale() bool { return len(s.stale) > 0 }

// Stale returns a cell's formula if its result may be out of date: the workbook asks
// to be recalculated, and this formula, or one that it reads, could not be computed.
func (s *Sheet) Stale(row, col int) (formula string, ok bool) {
	formula, ok = s.stale[address{row, col}]
	return formula, ok
}

// MayHold is a quick test for a rare text. If it reports false, no cell contains it.
func (s *Sheet) MayHold(text string) bool {
	return strings.Contains(s.text, text) || strings.Contains(s.shared, text)
}

// Row is one row of a sheet.
type Row struct {
	sheet *Sheet
	entry rowEntry
}

// Number returns the row's number as a spreadsheet shows it. Blank lines count.
// A sep= line does not, because Excel hides it.
func (r Row) Number() int { return int(r.entry.number) }

// Line returns the line of a text file where the row starts, or 0 in a workbook.
func (r Row) Line() int { return int(r.entry.line) }

// Width returns a text row's number of fields, empty ones counted, or the last
// column in which a workbook's row stores something.
func (r Row) Width() int {
	if r.entry.line != 0 || r.entry.count == 0 {
		return int(r.entry.count)
	}
	return int(r.sheet.cells[r.entry.first+r.entry.count-1].col)
}

// Cell returns the cell in a column, counted from 1. Beyond the row it is blank.
func (r Row) Cell(col int) Cell {
	if r.entry.line == 0 {
		return r.workbookCell(col)
	}
	if uint(col-1) >= uint(r.entry.count) {
		return Cell{}
	}
	i := int(r.entry.first) + col
	start, end := r.sheet.bounds[i-1], r.sheet.bounds[i]-1
	if start == end {
		return Cell{}
	}
	return Cell{Text: r.sheet.text[start:end], Kind: Text}
}

func (r Row) workbookCell(col int) Cell {
	if r.entry.count == 0 {
		return Cell{}
	}
	cells := r.sheet.cells[r.entry.first:][:r.entry.count]
	// In a row with no gaps the cell is here, and with gaps it is before.
	high := min(col-int(cells[0].col), len(cells)-1)
	if high < 0 {
		return Cell{}
	}
	if int(cells[high].col) > col {
		high = sort.Search(high, func(i int) bool { return int(cells[i].col) >= col })
	}
	if int(cells[high].col) != col {
		return Cell{}
	}
	return r.sheet.load(cells[high])
}

func (s *Sheet) load(c storedCell) Cell {
	if c.traits&isShared != 0 {
		return Cell{Text: pooled(s.shared, c.offset), Kind: Text, format: s.formats[c.traits>>formatShift]}
	}
	return Cell{Text: pooled(s.text, c.offset), Kind: Kind(c.traits & kindMask), format: s.formats[c.traits>>formatShift]}
}

// Cells yields the cells that are not blank, with their columns.
func (r Row) Cells() iter.Seq2[int, Cell] {
	return func(yield func(int, Cell) bool) {
		for i := range int(r.entry.count) {
			col, cell := r.nth(i)
			if cell.Kind != Blank && !yield(col, cell) {
				return
			}
		}
	}
}

func (r Row) nth(i int) (int, Cell) {
	if r.entry.line != 0 {
		return i + 1, r.Cell(i + 1)
	}
	stored := r.sheet.cells[int(r.entry.first)+i]
	return int(stored.col), r.sheet.load(stored)
}

// A pool holds many texts in one string, each after its length. Lengths are
// written in ASCII bytes, so that one pass checks a whole pool for UTF-8.
const longText = 0x7f

// appendPooled adds a text of at most maxCellSize bytes.
func appendPooled[T string | []byte](pool []byte, text T) []byte {
	if n := len(text); n < longText {
		pool = append(pool, byte(n))
	} else {
		pool = append(pool, longText, byte(n>>14), byte(n>>7&0x7f), byte(n&0x7f))
	}
	return append(pool, text...)
}

func pooled(pool string, offset uint32) string {
	text := pool[offset:]
	if text[0] != longText {
		return text[1 : 1+int(text[0])]
	}
	return text[4:][:int(text[1])<<14|int(text[2])<<7|int(text[3])]
}

// freeze returns data as a string without a copy. Nothing may change data after.
func freeze(data []byte) string {
	return unsafe.String(unsafe.SliceData(data), len(data))
}
