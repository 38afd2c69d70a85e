package adopt

import (
	"errors"

	"github.com/rulesheet/rulesheet/ingest"
)

const (
	commentMark = "##"
	// headerDepth is how many rows are searched for the header.
	headerDepth = 20
)

var (
	errNotes    = errors.New("it looks like notes, not a table")
	errNoHeader = errors.New("it has no row of column names above its data")
)

// layout says what a sheet's top rows are. A row that the sheet lacks is the zero Row.
type layout struct {
	header, types, options, docs ingest.Row
	// headerRow and firstRow are the settings to write, or 0 where the default is right.
	headerRow, firstRow int
	// blankIsZero is set for tools that read a blank number as 0.
	blankIsZero bool
	luban       bool
}

func findLayout(sheet *ingest.Sheet, among bookStyle) (layout, error) {
	switch {
	case isLuban(sheet):
		return lubanLayout(sheet)
	case among.luban:
		return layout{}, errors.New("it has no ## in A1, so it is a tab of notes in a Luban workbook")
	}
	top := topRows(sheet)
	at, err := findHeader(top)
	if err != nil {
		return layout{}, err
	}
	l := layout{header: top[at]}
	if at > 0 && isTypeRow(top[at-1]) {
		l.types = top[at-1]
	}
	if among.tabtoy && l.header.Number() == 1 && len(top) > 1 && isTypeRow(top[1]) {
		return tabtoyLayout(top), nil
	}
	l.readRowsBelow(top[at+1:])
	if l.header != sheet.Row(0) {
		l.headerRow = l.header.Number()
	}
	return l, nil
}

// readRowsBelow takes the rows under the header that are not data: types,
// descriptions, or the real names under a row of descriptions.
func (l *layout) readRowsBelow(rows []ingest.Row) {
	const most = 4
	for i, row := range rows[:min(len(rows), most)] {
		switch {
		case isTypeRow(row) && l.types.Number() == 0:
			l.types = row
		case i+1 < len(rows) && isTypeRow(rows[i+1]) && l.types.Number() == 0, l.describes(row, rows[i+1:]):
			if all(filled(row), isIdentifier) && !all(filled(l.header), isIdentifier) && len(filled(row)) >= len(filled(l.header)) {
				l.header, l.docs = row, l.header
				continue
			}
			if !all(filled(row), isExportGroup) {
				l.docs = row
			}
		default:
			return
		}
		l.firstRow = row.Number() + 1
	}
}

// describes reports whether a row has words, and no number, over columns of
// numbers. Over just one such column it could be a typo, unless types say otherwise.
func (l *layout) describes(row ingest.Row, below []ingest.Row) bool {
	if !all(filled(row), isWords) {
		return false
	}
	evidence := 0
	for col, cell := range row.Cells() {
		if hasDigit(cell.Text) && len(cell.Text) < 8 {
			continue
		}
		numbers := count(below, func(r ingest.Row) bool { return r.Cell(col).Kind != ingest.Blank && !isWords(r.Cell(col)) })
		others := count(below, func(r ingest.Row) bool { return isWords(r.Cell(col)) })
		if parseDeclaration(l.types.Cell(col).Text).isNumeric() {
			evidence += 2
		} else if numbers > 0 && numbers >= others && others <= 3 {
			evidence++
		}
	}
	return evidence >= 2
}
