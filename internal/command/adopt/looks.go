package adopt

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/words"
)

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

var identifier = lazy.Regexp(`^[A-Za-z_][A-Za-z0-9_.]*$`)

func isIdentifier(cell ingest.Cell) bool {
	return cell.Kind == ingest.Text && identifier().MatchString(strings.TrimSpace(cell.Text))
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
