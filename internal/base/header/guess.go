package header

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

// The reasons why a sheet is no table.
var (
	ErrNotes = message.Error("it looks like notes, not a table")
	ErrNone  = message.Error("it has no row of column names above its data")
)

// Rows says what a sheet's top rows are. A row that the sheet lacks is the zero Row.
type Rows struct {
	Names, Types, Options, Docs ingest.Row
	// First is the number of the row after them, or 0 if Names is the last.
	First int
}

// Types says whether a text names a type, and whether that is a single number.
type Types func(text string) (isType, isNumber bool)

// IsRow reports whether a row names types. Headers and data may be "date"
// or "text", so those alone do not make one.
func (types Types) IsRow(row ingest.Row) bool {
	cells := Filled(row)
	named := lists.Count(cells, func(cell ingest.Cell) bool {
		isType, _ := types(cell.Text)
		return isType
	})
	everyday := lists.Count(cells, func(cell ingest.Cell) bool {
		return slices.Contains(strings.Fields("date text number duration long short double"), strings.ToLower(cell.Text))
	})
	return 2*named > len(cells) && named > everyday && lists.All(cells, IsWords)
}

// Around sorts the rows above and below the one that Guess found.
func Around(top []ingest.Row, at int, types Types) Rows {
	r := Rows{Names: top[at]}
	if at > 0 && types.IsRow(top[at-1]) {
		r.Types = top[at-1]
	}
	r.readRowsBelow(top[at+1:], types)
	return r
}

// TopRows returns the first rows that are neither blank nor comments. A header
// such as "##id,name" is no comment, unless names follow it.
func TopRows(sheet *ingest.Sheet) (top []ingest.Row) {
	var marked ingest.Row
	for i := 0; i < sheet.Len() && len(top) < 3*depth; i++ {
		switch row := sheet.Row(i); {
		case len(Filled(row)) == 0:
		case !IsComment(row, CommentMark):
			top = append(top, row)
		case len(top) == 0 && len(Filled(row)) > 1 && isNames(Filled(row)):
			marked = row
		}
	}
	if marked.Number() > 0 && (len(top) == 0 || !isNames(Filled(top[0]))) {
		return slices.Insert(top, 0, marked)
	}
	return top
}

// Guess is Find for a sheet whose columns are not declared. It returns
// the first of the TopRows that reads as names, and is no title.
func Guess(top []ingest.Row, types Types) (int, error) {
	usual := usualWidth(top)
	for at, row := range top[:min(len(top), depth)] {
		cells, below := Filled(row), top[at+1:]
		namesFollow := len(below) > 0 && isNames(Filled(below[0]))
		narrow := 4*len(cells) < 3*usual
		isProse := usual == 1 && !IsIdentifier(cells[0]) && 2*lists.Count(below, startsWithSentence) > len(below)
		switch {
		case narrow && (len(cells) < 2 || !lists.All(cells, IsIdentifier)):
		case isTitle(row, below, types), types.IsRow(row) && namesFollow:
		case isProse, 2*lists.Count(cells, IsSentence) >= len(cells):
			return 0, ErrNotes
		case isNames(cells):
			return at, nil
		case !namesFollow:
			return 0, ErrNone
		}
	}
	return 0, ErrNone
}

// usualWidth returns how many cells a row of the table fills.
func usualWidth(rows []ingest.Row) int {
	var widths []int
	for _, row := range rows {
		if n := len(Filled(row)); n > 1 {
			widths = append(widths, n)
		}
	}
	slices.Sort(widths)
	if len(widths) == 0 || 3*len(widths) < len(rows) {
		return 1
	}
	return widths[len(widths)/2]
}

// isTitle reports whether the first wider row below is a better header: names
// that stand after a blank row, or over a column of numbers.
func isTitle(row ingest.Row, below []ingest.Row, types Types) bool {
	width := len(Filled(row))
	at := slices.IndexFunc(below[:min(len(below), depth)], func(r ingest.Row) bool { return len(Filled(r)) > width })
	if at < 0 || at+1 == len(below) {
		return false
	}
	wider, cells := below[at], Filled(below[at])
	if !isNames(cells) || types.IsRow(wider) || slices.ContainsFunc(cells, IsSentence) {
		return false
	}
	for col, cell := range below[at+1].Cells() {
		if !IsWords(cell) && IsWords(wider.Cell(col)) && !HasDigit(wider.Cell(col).Text) && 4*width <= 3*len(cells) {
			return true
		}
	}
	return at < 4 && wider.Number() > row.Number()+at+1
}

// readRowsBelow takes the rows under the header that are not data: types,
// descriptions, or the real names under a row of descriptions.
func (r *Rows) readRowsBelow(rows []ingest.Row, types Types) {
	const most = 4
	for i, row := range rows[:min(len(rows), most)] {
		switch {
		case types.IsRow(row) && r.Types.Number() == 0:
			r.Types = row
		case i+1 < len(rows) && types.IsRow(rows[i+1]) && r.Types.Number() == 0, r.describes(row, rows[i+1:], types):
			cells, names := Filled(row), Filled(r.Names)
			if lists.All(cells, IsIdentifier) && !lists.All(names, IsIdentifier) && len(cells) >= len(names) {
				r.Names, r.Docs = row, r.Names
				continue
			}
			if !lists.All(cells, isExportGroup) {
				r.Docs = row
			}
		default:
			return
		}
		r.First = row.Number() + 1
	}
}

// describes reports whether a row has words, and no number, over columns of
// numbers. Over just one such column it could be a typo, unless types say otherwise.
func (r *Rows) describes(row ingest.Row, below []ingest.Row, types Types) bool {
	if !lists.All(Filled(row), IsWords) {
		return false
	}
	evidence := 0
	for col, cell := range row.Cells() {
		if HasDigit(cell.Text) && len(cell.Text) < 8 {
			continue
		}
		numbers := lists.Count(below, func(b ingest.Row) bool { return b.Cell(col).Kind != ingest.Blank && !IsWords(b.Cell(col)) })
		others := lists.Count(below, func(b ingest.Row) bool { return IsWords(b.Cell(col)) })
		if _, isNumber := types(r.Types.Cell(col).Text); isNumber {
			evidence += 2
		} else if numbers > 0 && numbers >= others && others <= 3 {
			evidence++
		}
	}
	return evidence >= 2
}
