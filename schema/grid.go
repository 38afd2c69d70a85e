package schema

import (
	"cmp"
	"sort"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// Grid is a sheet as one table reads it.
type Grid struct {
	File  string
	Sheet *ingest.Sheet
	// HeaderRow is the number of the header's first row. Here and in the methods, rows and columns change places in a
	// transposed table, except in a place and in RowAt.
	HeaderRow int
	Table     *Table

	// upright is the sheet, turned if the table is transposed. Indexes and slots are its own.
	upright *ingest.Sheet
	view    view
	// headerRows holds the indexes of the header's rows, and header that of the last.
	headerRows []int
	header     int
	// headings holds the names of the slots that have none of their own in that last row, or only a part of one.
	headings map[int]heading
	records  []int32
	// down is nil unless records go on for several rows.
	down *downRows
	// layouts says where each of the table's columns lies, by name.
	layouts map[string]*Layout
	// parsers holds each column's conventions in this sheet.
	parsers []*parser
	// read holds the sheet's columns that the table reads.
	read map[int]bool
	// leftmost is the first of them.
	leftmost int
	// takesFrom gives, for a column with merged or filled cells, the row that each row takes its value from.
	takesFrom map[int][]int32
	// broken holds the indexes of the rows whose cells a stray delimiter has pushed out of their columns.
	broken map[int]bool
	// ruledOut gives, for the indexes of the rows that `skipRows` skips, the slot that says so.
	ruledOut map[int]int
}

// Layout returns where the sheet has a column, or nil. It must not be changed.
func (g *Grid) Layout(c *Column) *Layout { return g.layouts[c.Name] }

// Col returns the sheet's column that holds a table's column, or the first of several; 0 if it has no one column.
func (g *Grid) Col(c *Column) int {
	slot := g.Layout(c).first()
	if g.Table.Matrix && slot != leftSlot || g.Table.Matrix && len(g.records) == 0 {
		return 0
	}
	return g.own(0, slot).col
}

// HeaderRows returns the numbers of the header's rows.
func (g *Grid) HeaderRows() []int {
	return lists.Map(g.headerRows, func(index int) int { return g.upright.Row(index).Number() })
}

// Headers returns the header of each column that has one, joined if it has several rows.
func (g *Grid) Headers() map[int]string {
	headers := map[int]string{}
	for col, cell := range g.upright.Row(g.header).Cells() {
		if isFilled(cell) {
			headers[col] = celltext.Written(cell)
		}
	}
	for col, named := range g.headings {
		headers[col] = named.text
	}
	return headers
}

// HeaderPlace returns the place of the header as a whole.
func (g *Grid) HeaderPlace() diag.Place { return g.placeAt(address{index: g.headerRows[0]}) }

// headerEnd returns the number of the header's last row.
func (g *Grid) headerEnd() int { return g.upright.Row(g.header).Number() }

func (g *Grid) setRead(cols map[int]bool) {
	g.read = cols
	for col := range cols {
		g.leftmost = min(cmp.Or(g.leftmost, col), col)
	}
}

// Reads reports whether the table reads a column of the sheet.
func (g *Grid) Reads(col int) bool { return g.read[col] }

// RowAt returns the sheet's row with the number that a spreadsheet shows, unless it stores nothing.
func (g *Grid) RowAt(number int) (row ingest.Row, ok bool) { return rowAt(g.Sheet, number) }

// UprightRow is RowAt, but gives a column of a transposed table.
func (g *Grid) UprightRow(number int) (row ingest.Row, ok bool) { return rowAt(g.upright, number) }

func rowAt(sheet *ingest.Sheet, number int) (row ingest.Row, ok bool) {
	if index := indexIn(sheet, number); index < sheet.Len() && sheet.Row(index).Number() == number {
		return sheet.Row(index), true
	}
	return row, false
}

func indexIn(sheet *ingest.Sheet, number int) int {
	return sort.Search(sheet.Len(), func(i int) bool { return sheet.Row(i).Number() >= number })
}

// indexOf returns the index of the first stored row whose number is at least the given one.
func (g *Grid) indexOf(number int) int { return indexIn(g.upright, number) }

func (g *Grid) find(number int) (index int, stored bool) {
	index = g.indexOf(number)
	return index, index < g.upright.Len() && g.upright.Row(index).Number() == number
}

// cell returns a record's cell. Slot 0 is blank.
func (g *Grid) cell(record int32, slot int) ingest.Cell {
	if slot == 0 {
		return ingest.Cell{}
	}
	at := address{int(record), slot}
	if g.view != nil || g.takesFrom != nil {
		at = g.locate(record, slot)
	}
	return g.upright.Row(at.index).Cell(at.col)
}

// isFilled reports whether any of a record's cells in a layout holds something.
func (g *Grid) isFilled(record int32, l *Layout) bool {
	return g.someCell(record, g.endOf(record), l, isFilled)
}

func isFilled(cell ingest.Cell) bool { return !celltext.IsBlank(cell) }

// someCell reports whether any of a layout's cells passes a test. What goes down has cells in the rows before end too.
func (g *Grid) someCell(record, end int32, l *Layout, test func(ingest.Cell) bool) bool {
	switch {
	case l == nil:
		return false
	case l.down != nil:
		for row := record; row < end; row++ {
			if !g.down.passes(row) && g.someCell(row, row+1, l.Parts[0], test) {
				return true
			}
		}
		return false
	}
	for _, part := range l.Parts {
		if g.someCell(record, end, part, test) {
			return true
		}
	}
	return l.Slot != 0 && test(g.cell(record, l.Slot))
}

// place returns where a record's cell was typed; for slot 0, the record's row.
func (g *Grid) place(record int32, slot int) diag.Place { return g.placeAt(g.locate(record, slot)) }

// headerPlace returns the cell that names a slot.
func (g *Grid) headerPlace(slot int) diag.Place { return g.placeAt(g.locateName(slot)) }

func (g *Grid) placeAt(at address) diag.Place {
	row := g.upright.Row(at.index)
	if g.Table.Transpose {
		return g.placeOf(row.Number(), at.col)
	}
	return diag.Place{File: g.File, Sheet: g.Sheet.Name, Row: row.Number(), Col: at.col, Line: row.Line()}
}

// placeOf returns the place of a cell whose row need not be stored. A place cannot be a whole column, so a
// transposed table's row is known by its first cell.
func (g *Grid) placeOf(number, col int) diag.Place {
	if g.Table.Transpose {
		number, col = cmp.Or(col, g.leftmost, 1), number
	}
	place := diag.Place{File: g.File, Sheet: g.Sheet.Name, Row: number, Col: col}
	if index := indexIn(g.Sheet, number); g.Sheet.Delimiter != 0 && index < g.Sheet.Len() {
		// A row that is not stored is one blank line.
		next := g.Sheet.Row(index)
		place.Line = next.Line() - (next.Number() - number)
	}
	return place
}

// slotHeader returns a slot's name in the sheet's own spelling, on one line.
func (g *Grid) slotHeader(slot int) string {
	if g.Table.Matrix {
		return ""
	}
	at := g.locateName(slot)
	text := celltext.Written(g.upright.Row(at.index).Cell(at.col))
	if named, ok := g.headings[slot]; ok {
		text = named.text
	}
	return strings.Join(strings.Fields(text), " ")
}

// slotNoun is what messages call a slot.
func (g *Grid) slotNoun() message.Text {
	switch _, ofConstants := g.view.(constantsView); {
	case ofConstants:
		return message.New("constant")
	case g.Table.Transpose:
		return message.New("row")
	}
	return message.New("column")
}

// lineNoun is what messages call a row, and lineName one with a number: "row 3", or in a transposed table "column C".
func (g *Grid) lineNoun() message.Text {
	if g.Table.Transpose {
		return message.New("column")
	}
	return message.New("row")
}

func (g *Grid) lineName(number int) message.Text {
	if g.Table.Transpose {
		return message.New("column {letters}", diag.ColumnName(number))
	}
	return message.New("row {row:grouped}", number)
}

// slotName returns "column Item1" or "constant cooldown", as the sheet names the slot if it does.
func (g *Grid) slotName(slot int, c *Column) message.Text {
	if slot == 0 || g.slotHeader(slot) == "" {
		return message.New("column {header}", c.Header())
	}
	return message.New("{noun} {header}", g.slotNoun(), g.slotHeader(slot))
}
