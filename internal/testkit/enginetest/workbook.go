package enginetest

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// EditTab opens a tab under a project's sheets, named as in "heroes.xlsx#Items", and saves it after a change.
func EditTab(tb testing.TB, dir, source string, change func(book *excelize.File, tab string, rows [][]string)) {
	tb.Helper()
	file, tab, _ := strings.Cut(source, "#")
	book, err := excelize.OpenFile(filepath.Join(dir, "sheets", file))
	testenv.Check(tb, err)
	rows, err := book.GetRows(tab)
	testenv.Check(tb, err)
	change(book, tab, rows)
	testenv.Check(tb, errors.Join(book.Save(), book.Close()))
}

// SetCell types a text under a header, in the row that starts with a key. It returns the cell's place.
func SetCell(tb testing.TB, dir, source, key, header, text string) (place diag.Place) {
	tb.Helper()
	EditTab(tb, dir, source, func(book *excelize.File, tab string, rows [][]string) {
		place = diag.Place{
			File: "sheets/" + filepath.Base(book.Path), Sheet: tab,
			Row: 1 + slices.IndexFunc(rows, func(row []string) bool { return len(row) > 0 && row[0] == key }),
			Col: 1 + slices.Index(rows[0], header),
		}
		testenv.Check(tb, book.SetCellDefault(tab, place.Cell(), text))
	})
	return place
}
