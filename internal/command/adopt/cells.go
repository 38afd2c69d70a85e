package adopt

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// cellSet holds a column's cells, each distinct one once.
type cellSet struct {
	distinct []sample
	// byRow gives each row's index in distinct, or blank.
	byRow []int
}

const blank = -1

type sample struct {
	ingest.Cell
	count int
	// place is where the cell is first found.
	place diag.Place
}

// willBeReported is the comment on a column whose type or ref this cell breaks.
func (s sample) willBeReported() message.Text {
	return message.New("{cell} is {text:quoted}, which check will report", s.place.Cell(), s.Shown())
}

func (s *cellSet) hasBlanks() bool { return slices.Contains(s.byRow, blank) }

// share returns how many filled cells pass a test, and how many there are.
func (s *cellSet) share(holds func(ingest.Cell) bool) (n, of int) {
	for _, cell := range s.distinct {
		of += cell.count
		if holds(cell.Cell) {
			n += cell.count
		}
	}
	return n, of
}

func (s *cellSet) has(holds func(ingest.Cell) bool) bool {
	return slices.ContainsFunc(s.distinct, func(cell sample) bool { return holds(cell.Cell) })
}

func containing(marks string) func(ingest.Cell) bool {
	return func(cell ingest.Cell) bool { return cell.Kind == ingest.Text && strings.ContainsAny(cell.Text, marks) }
}

// collect gathers a column's cells, giving a cell that is merged downward to each row that it covers.
func collect(sheet *ingest.Sheet, rows []ingest.Row, col int) cellSet {
	bottoms := map[int]int{}
	for _, m := range sheet.Merges {
		if m.Left == col {
			bottoms[m.Top] = m.Bottom
		}
	}
	set := cellSet{byRow: make([]int, len(rows))}
	indexOf := map[ingest.Cell]int{}
	coveredTo := 0
	for i, row := range rows {
		cell := row.Cell(col)
		index, known := indexOf[cell]
		switch {
		case row.Number() <= coveredTo:
			index = set.byRow[i-1]
		case strings.TrimSpace(cell.Text) == "":
			index = blank
		case !known:
			index = len(set.distinct)
			indexOf[cell] = index
			set.distinct = append(set.distinct, sample{Cell: cell, place: diag.Place{Row: row.Number(), Col: col}})
		}
		set.byRow[i] = index
		coveredTo = max(coveredTo, bottoms[row.Number()])
		if index != blank {
			set.distinct[index].count++
		}
	}
	return set
}

func (s *cellSet) cell(row int) ingest.Cell {
	if s.byRow[row] == blank {
		return ingest.Cell{}
	}
	return s.distinct[s.byRow[row]].Cell
}
