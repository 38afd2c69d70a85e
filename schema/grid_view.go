package schema

// A table sees a sheet as records, each with a cell in each slot. This file alone says where those cells really are.

// address is a cell of the sheet, by its row's index and its column's number.
type address struct{ index, col int }

// view is a way for a table to lie in a sheet. Nil is the plain one, in which
// a record is a row's index and a slot is a column's number.
type view interface {
	// cell returns a record's own cell in a slot; for slot 0, where the record is.
	cell(record int32, slot int) address
	// name returns the cell that names a slot.
	name(slot int) address
}

// constantsView is a column of names beside one of values. It has one record, and a slot is a row's index plus one.
type constantsView struct{ nameCol, valueCol int }

func (v constantsView) cell(record int32, slot int) address {
	if slot == 0 {
		return address{index: int(record)}
	}
	return address{slot - 1, v.valueCol}
}

func (v constantsView) name(slot int) address { return address{slot - 1, v.nameCol} }

// The slots of a matrix.
const (
	leftSlot = iota + 1
	topSlot
	innerSlot
	matrixTagsSlot
)

// matrixView has labels at the left and on top. Its records number the inner cells, from left to right and then down.
type matrixView struct {
	// lines holds the indexes of the rows, and cols the columns, that have inner cells.
	lines, cols []int
	// corner is in the row of the top labels and the column of the left ones.
	corner  address
	tagsCol int
	// merged gives the cell that is typed in, for each other that is merged with it.
	merged map[address]address
}

func (v *matrixView) cell(record int32, slot int) address {
	width := uint32(len(v.cols))
	at := address{v.lines[uint32(record)/width], v.cols[uint32(record)%width]}
	switch slot {
	case leftSlot:
		at.col = v.corner.col
	case topSlot:
		at.index = v.corner.index
	case matrixTagsSlot:
		at.col = v.tagsCol
	case innerSlot:
		if anchor, isMerged := v.merged[at]; isMerged {
			return anchor
		}
	}
	return at
}

func (v *matrixView) name(int) address { return v.corner }

// repeatsLabel reports whether a layout is that of a matrix's label, which an earlier record has too.
func (g *Grid) repeatsLabel(record int32, l *Layout) bool {
	matrix, ok := g.view.(*matrixView)
	if !ok || len(g.records) < len(matrix.lines)*len(matrix.cols) {
		return false
	}
	width := uint32(len(matrix.cols))
	return l.Slot == topSlot && uint32(record) >= width || l.Slot == leftSlot && uint32(record)%width != 0
}

// own returns a record's own cell, even if its value is merged or filled from above. For slot 0, it is the record's row.
func (g *Grid) own(record int32, slot int) address {
	if g.view == nil {
		return address{int(record), slot}
	}
	return g.view.cell(record, slot)
}

// locate returns the cell where a record's value was typed.
func (g *Grid) locate(record int32, slot int) address {
	at := g.own(record, slot)
	if g.takesFrom != nil {
		if from := g.takesFrom[at.col]; from != nil {
			at.index = int(from[at.index])
		}
	}
	return at
}

// locateName returns the cell that names a slot.
func (g *Grid) locateName(slot int) address {
	if g.view != nil {
		return g.view.name(slot)
	}
	if named, ok := g.headings[slot]; ok {
		return named.at
	}
	return address{g.header, slot}
}

// isDirect reports whether a slot is simply a column of the sheet, so that a fast path may do without locate.
func (g *Grid) isDirect(slot int) bool {
	return g.view == nil && g.takesFrom[slot] == nil
}

// hasOwn reports whether a row's cell holds something that is not merged from above.
func (g *Grid) hasOwn(row int32, slot int) bool {
	return isFilled(g.upright.Row(int(row)).Cell(slot)) && g.locate(row, slot).index == int(row)
}

// firstOwn returns the first of the slots in which a row has something of its own, or 0.
func (g *Grid) firstOwn(row int32, slots []int) int {
	for _, slot := range slots {
		if g.hasOwn(row, slot) {
			return slot
		}
	}
	return 0
}

// sources returns a column's entry of takesFrom, in which at first each row stands for itself.
func (g *Grid) sources(col int) []int32 {
	if g.takesFrom == nil {
		g.takesFrom = map[int][]int32{}
	}
	if g.takesFrom[col] == nil {
		from := make([]int32, g.upright.Len())
		for i := range from {
			from[i] = int32(i)
		}
		g.takesFrom[col] = from
	}
	return g.takesFrom[col]
}

// spreadMerges gives a cell that is merged downward to each row it covers, in the columns that are read.
func (g *Grid) spreadMerges(isRead map[int]bool) {
	for _, merge := range g.upright.Merges {
		if merge.Top <= g.headerEnd() || merge.Bottom == merge.Top || !isRead[merge.Left] {
			continue
		}
		anchor, stored := g.find(merge.Top)
		if !stored {
			continue
		}
		from := g.sources(merge.Left)
		for i := anchor + 1; i < len(from) && g.upright.Row(i).Number() <= merge.Bottom; i++ {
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
