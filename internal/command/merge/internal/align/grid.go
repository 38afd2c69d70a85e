// Package align works out which rows and columns of a sheet's three versions are the same, and their merged order.
// It sees each cell only as a hash.
package align

import (
	"math/bits"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/header"
)

// Side is one of the three versions.
type Side int

// The versions. Base is the common ancestor of the other two.
const (
	Base Side = iota
	Ours
	Theirs
)

// Other returns Theirs for Ours, and Ours for Theirs.
func (s Side) Other() Side { return Ours + Theirs - s }

// None is the index of a row or column that a version lacks.
const None = -1

// KindBits is how many of a hash's low bits tell apart cells of one text, such as the number 1 and the text "1".
// Keys ignore them.
const KindBits = 2

// Grid is one version of a sheet. A blank cell is 0, and a row may stop early.
type Grid struct {
	Rows [][]uint64
	header.Outline
}

// table is a grid turned so that its records are rows, without the blank rows and columns at its ends.
type table struct {
	Grid
	width int
	// suppliers gives, for each carried group and each row, the row that fills the group for it, or None.
	suppliers [][]int
}

func newTable(g Grid, transposed bool) *table {
	t := &table{Grid: g}
	if transposed {
		t.Rows = transpose(g.Rows)
	}
	height := 0
	for i, row := range t.Rows {
		end := len(row)
		for end > 0 && row[end-1] == 0 {
			end--
		}
		if end > 0 {
			height, t.width = i+1, max(t.width, end)
		}
	}
	t.Rows = t.Rows[:height]
	for _, group := range t.Carried {
		from, last := unpaired(height), None
		for row := t.First; row < height; row++ {
			if t.Comments[row] {
				continue
			}
			if t.hash(row, group) != 0 {
				last = row
			}
			if slices.ContainsFunc(t.Rows[row], isFilled) {
				from[row] = last
			}
		}
		t.suppliers = append(t.suppliers, from)
	}
	return t
}

func isFilled(cell uint64) bool { return cell != 0 }

func transpose(rows [][]uint64) (columns [][]uint64) {
	for r, row := range rows {
		for c, cell := range row {
			if cell == 0 {
				continue
			}
			if c >= len(columns) {
				columns = append(columns, make([][]uint64, c+1-len(columns))...)
			}
			columns[c] = append(append(columns[c], make([]uint64, r-len(columns[c]))...), cell)
		}
	}
	return columns
}

func (t *table) at(row, col int) uint64 {
	if uint(row) < uint(len(t.Rows)) && uint(col) < uint(len(t.Rows[row])) {
		return t.Rows[row][col]
	}
	return 0
}

// mix adds a cell to a hash, which stays 0 while all its cells are blank.
func mix(hash uint64, position int, cell uint64) uint64 {
	if cell == 0 {
		return hash
	}
	high, low := bits.Mul64(hash^cell, 0x9e3779b97f4a7c15+2*uint64(position))
	return high ^ low | 1
}

func (t *table) hash(row int, cols []int) (hash uint64) {
	for i, col := range cols {
		hash = mix(hash, i, t.at(row, col))
	}
	return hash
}

// names returns each column's header. A blank in an upper row of a tall header stands for the cell to its left.
func (t *table) names() []uint64 {
	names := make([]uint64, t.width)
	for i, row := range t.Header {
		var above uint64
		for col := range names {
			if cell := t.at(row, col); cell != 0 || !t.sharesHeading(i, col) {
				above = cell
			}
			names[col] = mix(names[col], i, above>>KindBits)
		}
	}
	return names
}

// sharesHeading reports whether a column is blank in a header's rows down to the given one, and filled in one below.
func (t *table) sharesHeading(level, col int) bool {
	first := slices.IndexFunc(t.Header, func(row int) bool { return t.at(row, col) != 0 })
	return first > level
}

// continues reports whether a row takes something from the rows above it.
func (t *table) continues(row int) bool {
	return slices.ContainsFunc(t.suppliers, func(from []int) bool { return from[row] != None && from[row] != row })
}

// keys returns each row's key in those columns, with what it carries from above. It is 0 for a row that has none.
func (t *table) keys(cols []int) []uint64 {
	keys := make([]uint64, len(t.Rows))
	for i, col := range cols {
		group := slices.IndexFunc(t.Carried, func(group []int) bool { return slices.Contains(group, col) })
		for row := t.First; row < len(keys); row++ {
			from := row
			if group >= 0 {
				from = t.suppliers[group][row]
			}
			keys[row] = mix(keys[row], i, t.at(from, col)>>KindBits)
		}
	}
	for row := range keys {
		if t.Comments[row] {
			keys[row] = 0
		}
	}
	return keys
}

// heads returns the keys of only the rows that start a record.
func (t *table) heads(keys []uint64) []uint64 {
	if !t.Records {
		return keys
	}
	keys = slices.Clone(keys)
	for row, from := range t.suppliers[0] {
		if from != row {
			keys[row] = 0
		}
	}
	return keys
}

func unpaired(count int) []int { return slices.Repeat([]int{None}, count) }
