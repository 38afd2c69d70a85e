// Package header finds a sheet's row of column names, and says which header a name stands for.
package header

import (
	"strings"
	"unicode"

	"github.com/rulesheet/rulesheet/ingest"
)

const (
	// CommentMark starts a row that is no data, unless a table has marks of its own.
	CommentMark = "##"
	// depth is how many rows from the top may be the header.
	depth = 20
)

// Normal returns a header without what matching ignores: letter case, width, spaces, "_" and "-".
func Normal(header string) string { return strings.Map(normalRune, header) }

func normalRune(r rune) rune {
	if r >= 'a' && r <= 'z' {
		return r
	}
	if r >= '！' && r <= '～' {
		r -= '！' - '!'
	}
	if unicode.IsSpace(r) || strings.ContainsRune("_-−\u200b\u200e\u200f\ufeff", r) {
		return -1
	}
	return unicode.ToLower(r)
}

// Find returns the index of the first row that names the most of a table's columns, or -1.
// Count gives that number for a row, or -1 if it has no names at all.
// If the number of the first data row is known, the search stops there.
func Find(sheet *ingest.Sheet, firstRow, columns int, count func(index int) int) int {
	best, most := -1, -1
	for i := 0; i < min(depth, sheet.Len()) && most < columns; i++ {
		if firstRow != 0 && i > 0 && sheet.Row(i).Number() >= firstRow {
			break
		}
		if named := count(i); named > most {
			best, most = i, named
		}
	}
	return best
}
