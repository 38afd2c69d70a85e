package ingest

import "strings"

// address is a cell's place in its sheet, counted from 1.
type address struct{ row, col int }

func (a address) before(b address) bool {
	return a.row < b.row || a.row == b.row && a.col < b.col
}

// cutAddress reads an address such as C7, and returns its length. A part that
// is missing is 0, and one that is too long stops the reading.
func cutAddress[T string | []byte](text T) (found address, size int) {
	for ; size < len(text) && size < 4 && text[size]|0x20-'a' < 26; size++ {
		found.col = found.col*26 + int(text[size]|0x20-'a') + 1
	}
	for ; size < len(text) && size < 12 && isDigit(text[size]); size++ {
		found.row = min(found.row*10+int(text[size]-'0'), 10*maxRows)
	}
	return found, size
}

// parseRange reads A1, A1:C7, A:C or 1:7, with or without dollar signs.
func parseRange(text string) (Merge, bool) {
	from, to, isRange := strings.Cut(strings.ReplaceAll(text, "$", ""), ":")
	if !isRange {
		to = from
	}
	a, sizeA := cutAddress(from)
	b, sizeB := cutAddress(to)
	switch {
	case sizeA != len(from) || sizeB != len(to):
		return Merge{}, false
	case isRange && a.row == 0 && b.row == 0:
		a.row, b.row = 1, maxRows
	case isRange && a.col == 0 && b.col == 0:
		a.col, b.col = 1, maxColumns
	}
	area := Merge{min(a.row, b.row), min(a.col, b.col), max(a.row, b.row), max(a.col, b.col)}
	return area, area.Top > 0 && area.Left > 0 && area.Bottom <= maxRows && area.Right <= maxColumns
}

// parseIndex reads a whole number of at most nine digits.
func parseIndex(text []byte) (int, bool) {
	n := 0
	for _, c := range text {
		if !isDigit(c) {
			return 0, false
		}
		n = n*10 + int(c-'0')
	}
	if len(text) == 0 || len(text) > 9 {
		return 0, false
	}
	return n, true
}
