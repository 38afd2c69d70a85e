package diag

import (
	"cmp"
	"strconv"

	"github.com/rulesheet/rulesheet/internal/base/message"
)

// Place is a position in a file. Numbers count from 1, and 0 means unknown.
type Place struct {
	// File is relative to the project file, with forward slashes.
	File string
	// Sheet is the workbook's tab, and empty for a text file.
	Sheet string
	// Row and Col are as a spreadsheet shows them.
	Row, Col int
	// Line is set for text files, where one row may span several lines.
	Line int
}

// Cell returns an address such as "C7", or "" if the place is not one cell.
func (p Place) Cell() string {
	if p.Row == 0 || p.Col == 0 {
		return ""
	}
	return ColumnName(p.Col) + strconv.Itoa(p.Row)
}

// String returns the place as messages show it: "design.xlsx, sheet Drops, C7".
func (p Place) String() string {
	sheet := message.New("{file}{?, sheet {sheet}}", p.File, p.Sheet)
	switch {
	case p.Cell() != "":
		return message.String("{sheet}, {cell}", sheet, p.Cell())
	case p.Row > 0:
		return message.String("{sheet}, row {row}", sheet, p.Row)
	case p.Line > 0:
		return sheet.String() + ":" + strconv.Itoa(p.Line)
	}
	return sheet.String()
}

// From returns the shortest name of the place for a reader who is at another:
// only "C7" within one sheet.
func (p Place) From(reader Place) string {
	switch {
	case p.File != reader.File || p.Sheet != reader.Sheet || p.Row == 0:
		return p.String()
	case p.Col == 0:
		return message.String("row {row}", p.Row)
	}
	return p.Cell()
}

// Compare orders places by file, sheet, row and column.
func (p Place) Compare(q Place) int {
	return cmp.Or(
		cmp.Compare(p.File, q.File),
		cmp.Compare(p.Sheet, q.Sheet),
		cmp.Compare(p.Row, q.Row),
		cmp.Compare(p.Col, q.Col),
		cmp.Compare(p.Line, q.Line),
	)
}

// ColumnName returns a spreadsheet's letters for a column: 1 is A, 27 is AA.
func ColumnName(col int) string {
	name := ""
	for ; col > 0; col = (col - 1) / 26 {
		name = string(rune('A'+(col-1)%26)) + name
	}
	return name
}
