package adopt

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// blank stands for a row with no cell.
const blank = -1

// sample is one of a column's distinct cells.
type sample struct {
	ingest.Cell
	count int
	// row and col say where in the file the cell is first found.
	row, col int32
	// spelling is its value as the column's type writes it, or "" if it is not of the type.
	spelling string
}

func (t *table) sample(cell ingest.Cell, row, col int) sample {
	at := t.place(row, col)
	return sample{Cell: cell, row: int32(at.Row), col: int32(at.Col)}
}

// willBeReported is the comment on a column whose type or ref this cell breaks.
func (s sample) willBeReported() message.Text {
	return message.New("{cell} is {text:quoted}, which check will report", s.address(), s.Shown())
}

func (s sample) address() string { return diag.Place{Row: int(s.row), Col: int(s.col)}.Cell() }

func (c *column) hasBlanks() bool { return slices.Contains(c.byRow, blank) }

// share returns how many filled cells pass a test, and how many there are.
func (c *column) share(holds func(ingest.Cell) bool) (n, of int) {
	for _, cell := range c.distinct {
		of += cell.count
		if holds(cell.Cell) {
			n += cell.count
		}
	}
	return n, of
}

func (c *column) has(holds func(ingest.Cell) bool) bool {
	return slices.ContainsFunc(c.distinct, func(cell sample) bool { return holds(cell.Cell) })
}

// isAll reports whether the column has cells, and they all pass a test.
func (c *column) isAll(holds func(ingest.Cell) bool) bool {
	return len(c.distinct) > 0 && !c.has(func(cell ingest.Cell) bool { return !holds(cell) })
}

func (c *column) hasSign(signs string) bool { return strings.ContainsAny(c.signs, signs) }

// add takes in more cells.
func (c *column) add(cells ...sample) {
	c.distinct = append(c.distinct, cells...)
	for _, cell := range cells {
		for _, r := range cell.Text {
			isSign := r != ' ' && !unicode.IsDigit(r) && !unicode.IsLetter(r)
			if isSign && cell.Kind == ingest.Text && !strings.ContainsRune(c.signs, r) {
				c.signs += string(r)
			}
		}
	}
}

func containing(marks string) func(ingest.Cell) bool {
	return func(cell ingest.Cell) bool { return cell.Kind == ingest.Text && strings.ContainsAny(cell.Text, marks) }
}

// tally is room to count a column's cells in. Growing one for each column would cost more than the counting.
type tally struct {
	indexOf  map[string]int
	distinct []sample
}

func newTally() *tally { return &tally{indexOf: map[string]int{}} }

var tallies = sync.Pool{New: func() any { return newTally() }}

// collect gathers a column's cells, giving a cell that is merged downward to each row that it covers.
func (t *table) collect(c *column, rows []ingest.Row) {
	bottoms := map[int]int{}
	for _, m := range t.sheet.Merges {
		if m.Left == c.col {
			bottoms[m.Top] = m.Bottom
		}
	}
	c.byRow = make([]int, len(rows))
	room := tallies.Get().(*tally)
	if cap(room.distinct) > 4*len(rows) { // clearing a larger table's map would cost more than a new one
		room = newTally()
	}
	defer tallies.Put(room)
	indexOf, distinct := room.indexOf, room.distinct[:0]
	clear(indexOf)
	coveredTo := 0
	for i, row := range rows {
		cell := row.Cell(c.col)
		index, known := indexOf[cell.Text]
		switch {
		case coveredTo > 0 && row.Number() <= coveredTo:
			index = c.byRow[i-1]
		case strings.TrimSpace(cell.Text) == "":
			index = blank
		case !known || distinct[index].Cell != cell:
			index = len(distinct)
			indexOf[cell.Text] = index
			distinct = append(distinct, t.sample(cell, row.Number(), c.col))
		}
		c.byRow[i] = index
		if len(bottoms) > 0 {
			coveredTo = max(coveredTo, bottoms[row.Number()])
		}
		if index != blank {
			distinct[index].count++
		}
	}
	c.add(distinct...)
	room.distinct = distinct
}

// absorb makes the cells of other columns this one's too, as further entries of a list.
func (c *column) absorb(how gathering, others []*column) {
	c.gathered = how
	for _, other := range others {
		c.add(other.distinct...)
	}
}

// cell returns a row's cell. It is the zero sample for a blank, and for a row below 0.
func (c *column) cell(row int) sample {
	if row < 0 || c.byRow[row] == blank {
		return sample{}
	}
	return c.distinct[c.byRow[row]]
}
