package header

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
)

// Filled returns a row's cells that are not blank.
func Filled(row ingest.Row) (cells []ingest.Cell) {
	for _, cell := range row.Cells() {
		if strings.TrimSpace(cell.Text) != "" {
			cells = append(cells, cell)
		}
	}
	return cells
}

// IsComment reports whether a row's first filled cell starts with the mark.
func IsComment(row ingest.Row, mark string) bool {
	for _, cell := range row.Cells() {
		if text := strings.TrimSpace(cell.Text); text != "" {
			return strings.HasPrefix(text, mark)
		}
	}
	return false
}

// MarksNames reports whether a row's first cell is one of Luban's marks for a row of names.
func MarksNames(text string) bool {
	mark := strings.ToLower(strings.TrimSpace(text))
	return mark == "##var" || mark == "##+" || mark == "##field"
}

var identifier = lazy.Regexp(`^[A-Za-z_][A-Za-z0-9_.]*$`)

// IsIdentifier reports whether a cell could be a name in a program.
func IsIdentifier(cell ingest.Cell) bool {
	return cell.Kind == ingest.Text && identifier().MatchString(strings.TrimSpace(cell.Text))
}

// IsWords reports whether a cell is a text with a letter in it.
func IsWords(cell ingest.Cell) bool {
	return cell.Kind == ingest.Text && strings.ContainsFunc(cell.Text, unicode.IsLetter)
}

// HasDigit reports whether a text has a digit in any script.
func HasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

// IsSentence reports whether a cell reads as prose, rather than as a name.
func IsSentence(cell ingest.Cell) bool {
	text := strings.TrimSpace(cell.Text)
	last, _ := utf8.DecodeLastRuneInString(text)
	return len(strings.Fields(text)) > 5 || len(text) > 48 || len(text) > 12 && strings.ContainsRune(".!:。！：", last)
}
