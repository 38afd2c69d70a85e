package schema

import (
	"sort"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// Grid is a sheet as one table reads it.
type Grid struct {
	File      string
	Sheet     *ingest.Sheet
	HeaderRow int
	Table     *Table

	view view
	// header is the header row's index in the sheet.
	header  int
	records []int32
	// layouts says where each of the table's columns lies, by name.
	layouts map[string]*Layout
	// parsers holds each column's conventions in this sheet.
	parsers []*parser
	// read holds the sheet's columns that the table reads.
	read map[int]bool
	// takesFrom gives, for a column with merged or filled cells, the row that each row takes its value from.
	takesFrom map[int][]int32
	// broken holds the indexes of the rows whose cells a stray delimiter has pushed out of their columns.
	broken map[int]bool
}

// Layout returns where the sheet has a column, or nil. It must not be changed.
func (g *Grid) Layout(c *Column) *Layout { return g.layouts[c.Name] }

// Col returns the sheet's column that holds a table's column, or the first of several; 0 if it has none.
func (g *Grid) Col(c *Column) int { return g.own(0, g.Layout(c).first()).col }

// Reads reports whether the table reads a column of the sheet.
func (g *Grid) Reads(col int) bool { return g.read[col] }

// RowAt returns the sheet's row with the number that a spreadsheet shows, unless it stores nothing.
func (g *Grid) RowAt(number int) (row ingest.Row, ok bool) {
	if index, stored := g.find(number); stored {
		return g.Sheet.Row(index), true
	}
	return row, false
}

// indexOf returns the index of the first stored row whose number is at least the given one.
func (g *Grid) indexOf(number int) int {
	return sort.Search(g.Sheet.Len(), func(i int) bool { return g.Sheet.Row(i).Number() >= number })
}

func (g *Grid) find(number int) (index int, stored bool) {
	index = g.indexOf(number)
	return index, index < g.Sheet.Len() && g.Sheet.Row(index).Number() == number
}

// cell returns a record's cell. Slot 0 is blank.
func (g *Grid) cell(record int32, slot int) ingest.Cell {
	if slot == 0 {
		return ingest.Cell{}
	}
	at := g.locate(record, slot)
	return g.Sheet.Row(at.index).Cell(at.col)
}

// isFilled reports whether any of a layout's cells holds something.
func (g *Grid) isFilled(record int32, l *Layout) bool {
	return l.some(func(l *Layout) bool { return !celltext.IsBlank(g.cell(record, l.Slot)) })
}

// place returns where a record's cell was typed; for slot 0, the record's row.
func (g *Grid) place(record int32, slot int) diag.Place { return g.placeAt(g.locate(record, slot)) }

// headerPlace returns the cell that names a slot.
func (g *Grid) headerPlace(slot int) diag.Place { return g.placeAt(g.locateName(slot)) }

func (g *Grid) placeAt(at address) diag.Place {
	row := g.Sheet.Row(at.index)
	return diag.Place{File: g.File, Sheet: g.Sheet.Name, Row: row.Number(), Col: at.col, Line: row.Line()}
}

// slotHeader returns a slot's name in the sheet's own spelling, on one line.
func (g *Grid) slotHeader(slot int) string {
	at := g.locateName(slot)
	return strings.Join(strings.Fields(celltext.Written(g.Sheet.Row(at.index).Cell(at.col))), " ")
}

// slotNoun is what messages call a slot.
func (g *Grid) slotNoun() message.Text {
	if _, ofConstants := g.view.(constantsView); ofConstants {
		return message.New("constant")
	}
	return message.New("column")
}

// slotName returns "column Item1" or "constant cooldown", as the sheet names the slot if it does.
func (g *Grid) slotName(slot int, c *Column) message.Text {
	if slot == 0 || g.slotHeader(slot) == "" {
		return message.New("column {header}", c.Header())
	}
	return message.New("{noun} {header}", g.slotNoun(), g.slotHeader(slot))
}
