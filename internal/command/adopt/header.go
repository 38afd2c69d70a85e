package adopt

import (
	"slices"

	"github.com/rulesheet/rulesheet/ingest"
)

// topRows returns the first rows that are neither blank nor comments. A header
// such as "##id,name" is no comment, unless names follow it.
func topRows(sheet *ingest.Sheet) (top []ingest.Row) {
	var marked ingest.Row
	for i := 0; i < sheet.Len() && len(top) < 3*headerDepth; i++ {
		switch row := sheet.Row(i); {
		case len(filled(row)) == 0:
		case !isComment(row, commentMark):
			top = append(top, row)
		case len(top) == 0 && len(filled(row)) > 1 && isNames(filled(row)):
			marked = row
		}
	}
	if marked.Number() > 0 && (len(top) == 0 || !isNames(filled(top[0]))) {
		return slices.Insert(top, 0, marked)
	}
	return top
}

// findHeader returns the first row that reads as names, and is no title.
func findHeader(top []ingest.Row) (int, error) {
	usual := usualWidth(top)
	for at, row := range top[:min(len(top), headerDepth)] {
		cells, below := filled(row), top[at+1:]
		namesFollow := len(below) > 0 && isNames(filled(below[0]))
		narrow := 4*len(cells) < 3*usual
		switch {
		case narrow && (len(cells) < 2 || !all(cells, isIdentifier)), isTitle(row, below), isTypeRow(row) && namesFollow:
		case 2*count(cells, isSentence) >= len(cells), usual == 1 && !isIdentifier(cells[0]) && 2*count(below, startsWithSentence) > len(below):
			return 0, errNotes
		case isNames(cells):
			return at, nil
		case !namesFollow:
			return 0, errNoHeader
		}
	}
	return 0, errNoHeader
}

// usualWidth returns how many cells a row of the table fills.
func usualWidth(rows []ingest.Row) int {
	var widths []int
	for _, row := range rows {
		if n := len(filled(row)); n > 1 {
			widths = append(widths, n)
		}
	}
	if slices.Sort(widths); len(widths) == 0 || 3*len(widths) < len(rows) {
		return 1
	}
	return widths[len(widths)/2]
}

// isTitle reports whether the first wider row below is a better header: names
// that stand after a blank row, or over a column of numbers.
func isTitle(row ingest.Row, below []ingest.Row) bool {
	width := len(filled(row))
	at := slices.IndexFunc(below[:min(len(below), headerDepth)], func(r ingest.Row) bool { return len(filled(r)) > width })
	if at < 0 || at+1 == len(below) {
		return false
	}
	wider, cells := below[at], filled(below[at])
	if !isNames(cells) || isTypeRow(wider) || slices.ContainsFunc(cells, isSentence) {
		return false
	}
	for col, cell := range below[at+1].Cells() {
		if !isWords(cell) && isWords(wider.Cell(col)) && !hasDigit(wider.Cell(col).Text) && 4*width <= 3*len(cells) {
			return true
		}
	}
	return at < 4 && wider.Number() > row.Number()+at+1
}
