package infer

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/words"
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
	var top []ingest.Row
	for i := 0; i < sheet.Len() && len(top) < 3*headerDepth; i++ {
		if row := sheet.Row(i); len(filled(row)) > 0 && (!isComment(row, commentMark) || len(top) == 0 && isMarkedHeader(row)) {
			top = append(top, row)
		}
	}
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

// findHeader returns the first row that is about as full as the sheet's rows are, if it reads as names.
func findHeader(top []ingest.Row) (int, error) {
	var widths []int
	for _, row := range top {
		if n := len(filled(row)); n > 1 {
			widths = append(widths, n)
		}
	}
	usual := 1
	if slices.Sort(widths); len(widths) > 0 && 3*len(widths) >= len(top) {
		usual = widths[len(widths)/2]
	}
	for at, row := range top[:min(len(top), headerDepth)] {
		cells := filled(row)
		switch {
		case 4*len(cells) < 3*usual && (len(cells) < 2 || !all(cells, isIdentifier) || at+1 < len(top) && isNames(filled(top[at+1]))):
		case isTypeRow(row) && at+1 < len(top) && isNames(filled(top[at+1])):
		case slices.ContainsFunc(cells, isSentence) && (usual == 1 || 2*count(cells, isSentence) >= len(cells)),
			usual == 1 && at+1 < len(top) && 2*count(top[at+1:], startsWithSentence) > len(top)-at-1 && !isIdentifier(cells[0]):
			return 0, errNotes
		case isNames(cells):
			return at, nil
		case at+1 == len(top) || !isNames(filled(top[at+1])):
			return 0, errNoHeader
		}
	}
	return 0, errNoHeader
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

func filled(row ingest.Row) (cells []ingest.Cell) {
	for _, cell := range row.Cells() {
		if strings.TrimSpace(cell.Text) != "" {
			cells = append(cells, cell)
		}
	}
	return cells
}

func isComment(row ingest.Row, mark string) bool {
	for _, cell := range row.Cells() {
		if text := strings.TrimSpace(cell.Text); text != "" {
			return strings.HasPrefix(text, mark)
		}
	}
	return false
}

// isMarkedHeader recognises a header such as "##id,name".
func isMarkedHeader(row ingest.Row) bool {
	cells := filled(row)
	return len(cells) > 1 && all(cells[1:], isIdentifier) && identifier.MatchString(strings.TrimLeft(cells[0].Text, "# "))
}

var identifier = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_.]*$`)

func isIdentifier(cell ingest.Cell) bool {
	return cell.Kind == ingest.Text && identifier.MatchString(strings.TrimSpace(cell.Text))
}

func isWords(cell ingest.Cell) bool {
	return cell.Kind == ingest.Text && strings.ContainsFunc(cell.Text, unicode.IsLetter)
}

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

// isNames allows a few headers such as "1" or "#".
func isNames(cells []ingest.Cell) bool {
	return 5*count(cells, func(cell ingest.Cell) bool { return isWords(cell) || strings.HasPrefix(cell.Text, "#") }) >= 4*len(cells)
}

func isSentence(cell ingest.Cell) bool {
	text := strings.TrimSpace(cell.Text)
	last, _ := utf8.DecodeLastRuneInString(text)
	return len(strings.Fields(text)) > 5 || len(text) > 48 || len(text) > 12 && strings.ContainsRune(".!:。！：", last)
}

func startsWithSentence(row ingest.Row) bool { return isSentence(filled(row)[0]) }

// foreignSample quotes the first cell that is not ASCII.
func foreignSample(sheet *ingest.Sheet) string {
	for i := range sheet.Len() {
		for _, cell := range sheet.Row(i).Cells() {
			if utf8.RuneCountInString(cell.Text) < len(cell.Text) {
				return words.Quote(cell.Text)
			}
		}
	}
	return `""`
}

func count[T any](list []T, holds func(T) bool) (n int) {
	for _, item := range list {
		if holds(item) {
			n++
		}
	}
	return n
}

func all[T any](list []T, holds func(T) bool) bool { return count(list, holds) == len(list) }
