package schema

import (
	"maps"
	"slices"
	"sort"

	"github.com/rulesheet/rulesheet/schema/diag"
)

// downRows says how a sheet's rows make records, where those go on for several. A record is the index of its first row.
// The methods work on nil, which has records of one row.
type downRows struct {
	// ends gives the index after each record's last row.
	ends []int32
	// passed marks the rows that are neither data nor blank, such as comments.
	passed []bool
	// doubtful marks the records that may have taken in rows of another, which has been reported.
	doubtful map[int32]bool
	// shift is how many bits a slot takes.
	shift int
}

func (d *downRows) passes(row int32) bool { return d != nil && d.passed[row] }

// join packs a slot with how far down in a record it is, and split unpacks them.
func (d *downRows) join(below int32, slot int) uint32 {
	if d == nil {
		return uint32(slot)
	}
	return uint32(below)<<d.shift | uint32(slot)
}

func (d *downRows) split(spot uint32) (below int32, slot int) {
	if d == nil {
		return 0, int(spot)
	}
	return int32(spot >> d.shift), int(spot & (1<<d.shift - 1))
}

func (g *Grid) endOf(record int32) int32 {
	if g.down == nil {
		return record + 1
	}
	return max(record+1, g.down.ends[record])
}

// eachRow yields every row of every record.
func (g *Grid) eachRow(yield func(int32) bool) {
	for _, record := range g.records {
		for row := record; row < g.endOf(record); row++ {
			if !g.down.passes(row) && !yield(row) {
				return
			}
		}
	}
}

// goesDown reports whether a column, or a field within one, takes an entry from each row of a record.
func (t *Table) goesDown() bool {
	return slices.ContainsFunc(t.Columns, func(c *Column) bool {
		return holds(c, c.Type, func(member *Column, _ *Type) bool { return member.Down })
	})
}

// ownSlots lists the slots that only a record's first row may fill, and downSlots the others.
func (g *Grid) ownSlots() (slots []int) {
	for _, l := range g.layouts {
		slots = append(slots, l.ownSlots()...)
	}
	slices.Sort(slots)
	return slots
}

func (g *Grid) downSlots() []int {
	slots := g.slots()
	for _, slot := range g.ownSlots() {
		delete(slots, slot)
	}
	return slices.Sorted(maps.Keys(slots))
}

// nests lists the layouts whose entries go on for several rows.
func (g *Grid) nests() (found []*Layout) {
	for _, column := range g.Table.Columns {
		g.Layout(column).some(func(l *Layout) bool {
			if l.nests {
				found = append(found, l)
			}
			return false
		})
	}
	return found
}

// RecordPlace returns the place of the table's row that a cell is part of, as [Rows.RowPlace] gives it.
// A matrix's label counts as part of its first row. For a cell of no row, it is that of the sheet's row.
func (g *Grid) RecordPlace(cell diag.Place) diag.Place {
	number, col := cell.Row, cell.Col
	if g.Table.Transpose {
		number, col = col, number
	}
	index := g.indexOf(number)
	if matrix, ok := g.view.(*matrixView); ok && len(g.records) > 0 {
		line, _ := slices.BinarySearch(matrix.lines, index)
		inner, _ := slices.BinarySearch(matrix.cols, col)
		if line < len(matrix.lines) && inner < len(matrix.cols) {
			return g.place(int32(line*len(matrix.cols)+inner), 0)
		}
	}
	if g.down != nil {
		at := sort.Search(len(g.records), func(i int) bool { return g.upright.Row(int(g.records[i])).Number() > number })
		if at > 0 && index <= int(g.endOf(g.records[at-1])) {
			return g.place(g.records[at-1], 0)
		}
	}
	return g.placeOf(number, 0)
}
