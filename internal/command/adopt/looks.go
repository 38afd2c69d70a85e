package adopt

import (
	"unicode/utf8"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/words"
)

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
