// Package refs finds and rewrites the references to cells in a formula.
package refs

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rulesheet/rulesheet/schema/diag"
)

// The size of a worksheet.
const (
	MaxRows = 1 << 20
	MaxCols = 1 << 14
)

// Lost is the coordinate of a row or column that no longer exists. LostMark is written for it, and no XML can hold that.
const (
	Lost     = -1
	LostMark = "\x00"
)

// Span is a run of rows or columns, counted from 0.
type Span struct {
	First, Last int
	// FixedFirst and FixedLast say that the coordinate has a dollar sign.
	FixedFirst, FixedLast bool
	// Whole says that the reference does not give this span, as A:A gives no rows.
	Whole bool
}

// Ref is a cell or a range.
type Ref struct {
	// Tab is empty for the formula's own.
	Tab        string
	Rows, Cols Span
	IsRange    bool
}

// Parse reads a reference that names no tab, such as B2, $A$1:C7, A:C or 1:7.
func Parse(text string) (Ref, bool) {
	ref, size := cut(text)
	return ref, size > 0 && size == len(text)
}

// cutPoint reads an address, either half of which may be missing and is then -1.
func cutPoint(text string) (row, col int, fixedRow, fixedCol bool, size int) {
	has := func(test func(byte) bool, at int) bool { return at < len(text) && test(text[at]) }
	dollar := func(next func(byte) bool) bool {
		found := size < len(text) && text[size] == '$' && has(next, size+1)
		if found {
			size++
		}
		return found
	}
	fixedCol = dollar(isLetter)
	for ; has(isLetter, size) && col <= MaxCols; size++ {
		col = col*26 + int(text[size]|0x20-'a') + 1
	}
	fixedRow = dollar(isDigit)
	for ; has(isDigit, size) && row <= MaxRows; size++ {
		row = row*10 + int(text[size]-'0')
	}
	if col > MaxCols || row > MaxRows || has(isWordByte, size) || has(func(c byte) bool { return c == '(' || c == '!' }, size) {
		return -1, -1, false, false, 0
	}
	return row - 1, col - 1, fixedRow, fixedCol, size
}

// cut reads the reference that a text starts with. Its size is 0 if there is none.
func cut(text string) (Ref, int) {
	row, col, fixedRow, fixedCol, size := cutPoint(text)
	ref := Ref{Rows: Span{row, row, fixedRow, fixedRow, row < 0}, Cols: Span{col, col, fixedCol, fixedCol, col < 0}}
	if size > 0 && size < len(text) && text[size] == ':' && max(row, col) >= 0 {
		lastRow, lastCol, fixedRow, fixedCol, more := cutPoint(text[size+1:])
		if more > 0 && lastRow < 0 == (row < 0) && lastCol < 0 == (col < 0) {
			ref.Rows = Span{min(row, lastRow), max(row, lastRow), ref.Rows.FixedFirst, fixedRow, row < 0}
			ref.Cols = Span{min(col, lastCol), max(col, lastCol), ref.Cols.FixedFirst, fixedCol, col < 0}
			ref.IsRange = true
			return ref, size + 1 + more
		}
	}
	if row < 0 || col < 0 {
		return Ref{}, 0
	}
	return ref, size
}

func isLetter(c byte) bool { return c|0x20-'a' < 26 }

func isDigit(c byte) bool { return c-'0' < 10 }

func isWordByte(c byte) bool {
	return isLetter(c) || isDigit(c) || c >= utf8.RuneSelf || c == '_' || c == '.' || c == '$' || c == '\\'
}

// String writes the reference. A tab's name is quoted unless it is plainly a word.
func (r Ref) String() string {
	var out []byte
	if r.Tab != "" {
		out = append(append(out, quoted(r.Tab)...), '!')
	}
	coordinate := func(span Span, at int, fixed bool, name func(int) string) {
		switch {
		case span.Whole:
		case at == Lost:
			out = append(out, LostMark...)
		case fixed:
			out = append(append(out, '$'), name(at+1)...)
		default:
			out = append(out, name(at+1)...)
		}
	}
	coordinate(r.Cols, r.Cols.First, r.Cols.FixedFirst, diag.ColumnName)
	coordinate(r.Rows, r.Rows.First, r.Rows.FixedFirst, strconv.Itoa)
	if r.IsRange {
		out = append(out, ':')
		coordinate(r.Cols, r.Cols.Last, r.Cols.FixedLast, diag.ColumnName)
		coordinate(r.Rows, r.Rows.Last, r.Rows.FixedLast, strconv.Itoa)
	}
	return string(out)
}

func quoted(tab string) string {
	letters := strings.TrimRight(tab, "0123456789")
	if len(letters) > 3 && !strings.ContainsFunc(letters, func(r rune) bool { return r >= utf8.RuneSelf || !isLetter(byte(r)) }) {
		return tab
	}
	return "'" + strings.ReplaceAll(tab, "'", "''") + "'"
}

// Shift moves a formula's relative references, as filling it down or across does.
func Shift(formula string, rows, cols int) string {
	shift := func(s Span, by, size int) Span {
		if !s.FixedFirst {
			s.First = (s.First + by + size) % size
		}
		if !s.FixedLast {
			s.Last = (s.Last + by + size) % size
		}
		return s
	}
	shifted, _ := Rewrite(formula, func(r Ref) string {
		r.Rows, r.Cols = shift(r.Rows, rows, MaxRows), shift(r.Cols, cols, MaxCols)
		return r.String()
	})
	return shifted
}
