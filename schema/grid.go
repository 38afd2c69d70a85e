package schema

import (
	"sort"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// Grid is a sheet as one table reads it.
//
// A record is a data row's index in the sheet, and a slot is a column's number.
// A constants sheet lies on its side: it is one record, and a slot is a row's
// index plus one.
type Grid struct {
	File      string
	Sheet     *ingest.Sheet
	HeaderRow int
	Table     *Table

	// header is the header row's index in the sheet.
	header  int
	records []int32
	// nameCol and valueCol are set for constants.
	nameCol, valueCol int
	// layouts says where each of the table's columns lies, by name.
	layouts map[string]*Layout
	// tagSlot is that of the column of edition tags, or 0.
	tagSlot int
	// takesFrom gives, for a column with merged or filled cells, the row that each row takes its value from.
	takesFrom map[int][]int32
	// broken holds the records whose cells have slipped out of their columns.
	broken map[int32]bool
}

// Col returns the sheet's column that holds a table's column, or the first of several; 0 if it has none.
func (g *Grid) Col(c *Column) int {
	slot := g.layouts[c.Name].first()
	if g.valueCol != 0 && slot != 0 {
		return g.valueCol
	}
	return slot
}

// locate returns the row's index and the column of the cell where a value was typed.
func (g *Grid) locate(record int32, slot int) (index, col int) {
	index, col = int(record), slot
	if g.valueCol != 0 {
		index, col = slot-1, g.valueCol
	}
	if g.takesFrom != nil {
		if from := g.takesFrom[col]; from != nil {
			index = int(from[index])
		}
	}
	return index, col
}

// cell returns a record's cell. Slot 0 is blank.
func (g *Grid) cell(record int32, slot int) ingest.Cell {
	if slot == 0 {
		return ingest.Cell{}
	}
	index, col := g.locate(record, slot)
	return g.Sheet.Row(index).Cell(col)
}

// place returns where a record's cell was typed; for slot 0, the record's row.
func (g *Grid) place(record int32, slot int) diag.Place {
	if slot == 0 {
		return g.placeAt(int(record), 0)
	}
	return g.placeAt(g.locate(record, slot))
}

func (g *Grid) placeAt(index, col int) diag.Place {
	row := g.Sheet.Row(index)
	return diag.Place{File: g.File, Sheet: g.Sheet.Name, Row: row.Number(), Col: col, Line: row.Line()}
}

// headerPlace returns the cell that names a slot.
func (g *Grid) headerPlace(slot int) diag.Place {
	if g.valueCol != 0 {
		return g.placeAt(slot-1, g.nameCol)
	}
	return g.placeAt(g.header, slot)
}

// indexOf returns the index of the first stored row whose number is at least the given one.
func (g *Grid) indexOf(number int) int {
	return sort.Search(g.Sheet.Len(), func(i int) bool { return g.Sheet.Row(i).Number() >= number })
}

// sources returns a column's entry of takesFrom, in which at first each row stands for itself.
func (g *Grid) sources(col int) []int32 {
	if g.takesFrom == nil {
		g.takesFrom = map[int][]int32{}
	}
	if g.takesFrom[col] == nil {
		from := make([]int32, g.Sheet.Len())
		for i := range from {
			from[i] = int32(i)
		}
		g.takesFrom[col] = from
	}
	return g.takesFrom[col]
}

// spreadMerges gives a cell that is merged downward to each row it covers, in the columns that are read.
func (g *Grid) spreadMerges(isRead func(col int) bool) {
	for _, merge := range g.Sheet.Merges {
		if merge.Top <= g.HeaderRow || merge.Bottom == merge.Top || !isRead(merge.Left) {
			continue
		}
		anchor := g.indexOf(merge.Top)
		if anchor == g.Sheet.Len() || g.Sheet.Row(anchor).Number() != merge.Top {
			continue
		}
		from := g.sources(merge.Left)
		for i := anchor + 1; i < len(from) && g.Sheet.Row(i).Number() <= merge.Bottom; i++ {
			from[i] = int32(anchor)
		}
	}
}

// fillDown gives each record whose cells in a layout are all blank those of the record above.
func (g *Grid) fillDown(l *Layout) {
	slots := l.slots()
	for i := 1; i < len(g.records); i++ {
		if record := g.records[i]; !g.isFilled(record, l) {
			for _, slot := range slots {
				from := g.sources(slot)
				from[record] = from[g.records[i-1]]
			}
		}
	}
}

// isFilled reports whether any of a layout's cells holds something.
func (g *Grid) isFilled(record int32, l *Layout) bool {
	if l == nil {
		return false
	}
	for _, part := range l.Parts {
		if g.isFilled(record, part) {
			return true
		}
	}
	return !isBlank(g.cell(record, l.Slot))
}

// slotHeader returns a slot's name in the sheet's own spelling, on one line.
func (g *Grid) slotHeader(slot int) string {
	cell := g.Sheet.Row(g.header).Cell(slot)
	if g.valueCol != 0 {
		cell = g.Sheet.Row(slot - 1).Cell(g.nameCol)
	}
	return strings.Join(strings.Fields(written(cell)), " ")
}

// slotName returns "column Item1" or "constant cooldown", if the sheet names the slot.
func (g *Grid) slotName(slot int, otherwise string) string {
	switch name := g.slotHeader(slot); {
	case name == "":
		return otherwise
	case g.valueCol != 0:
		return "constant " + name
	default:
		return "column " + name
	}
}
