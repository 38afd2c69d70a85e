package preamble

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

func lower(cell ingest.Cell) string { return strings.ToLower(strings.TrimSpace(cell.Text)) }

func isBlank(row ingest.Row) bool {
	for _, cell := range row.Cells() {
		if strings.TrimSpace(cell.Text) != "" {
			return false
		}
	}
	return true
}

// isNames allows a few headers such as "1" or "#".
func isNames(cells []ingest.Cell) bool {
	names := lists.Count(cells, func(cell ingest.Cell) bool { return header.IsWords(cell) || strings.HasPrefix(cell.Text, "#") })
	return 5*names >= 4*len(cells)
}

// isName is header.IsIdentifier, and takes "Fuel[0]" too.
func isName(cell ingest.Cell) bool {
	cell.Text, _, _ = strings.Cut(cell.Text, "[")
	cell.Text, _, _ = strings.Cut(cell.Text, "{")
	return header.IsIdentifier(cell)
}

func isNumeral(cell ingest.Cell) bool {
	if cell.Kind != ingest.Text {
		return cell.Kind == ingest.Number || cell.Kind == ingest.Date || cell.Kind == ingest.Time
	}
	return header.HasDigit(cell.Text) && strings.Trim(cell.Text, "0123456789+-.,% ") == ""
}

// IsPlaceholder recognises what a row of data holds in place of a number.
func IsPlaceholder(cell ingest.Cell) bool {
	return cell.Kind == ingest.Error ||
		lists.OneOf(lower(cell), "n/a na nan none null nil tbd todo unknown max inf x xx xxx - -- — ? ?? ??? 无 待定 暂无 なし 없음")
}

// isNumbering recognises "key,0,1,2".
func isNumbering(cells []ingest.Cell) bool {
	for i, cell := range cells[1:] {
		if cell.Plain() != strconv.Itoa(i) {
			return false
		}
	}
	return len(cells) > 1 && header.IsWords(cells[0])
}

func hasRepeats(cells []ingest.Cell) bool {
	return len(lists.Distinct(lists.Map(cells, lower))) < len(cells)
}

func isForeign(cell ingest.Cell) bool { return utf8.RuneCountInString(cell.Text) < len(cell.Text) }

func inAnotherScript(row ingest.Row) bool {
	cells := header.Filled(row)
	return 2*lists.Count(cells, isForeign) >= len(cells)
}

// isProse reports whether a cell is written for people: a program's words have no spaces, and no other script.
func isProse(cell ingest.Cell) bool { return isForeign(cell) || strings.Contains(lower(cell), " ") }

// isProgramNames allows a few names with more after them, such as "Level@Min".
func isProgramNames(row ingest.Row) bool {
	cells := header.Filled(row)
	return 4*lists.Count(cells, isName) >= 3*len(cells) && !slices.ContainsFunc(cells, isProse)
}
