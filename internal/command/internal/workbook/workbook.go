// Package workbook writes Excel files, new ones and marked copies, in which users' text stays text.
package workbook

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// TextFormat is the number format that Excel calls Text.
const TextFormat = 49

// tabName returns a name that Excel accepts, that a source can name, and that is not taken in any letter case.
func tabName(wanted string, taken []string) string {
	base := strings.Map(func(r rune) rune {
		if strings.ContainsRune(`[]:*?/\#'`, r) || unicode.IsControl(r) || r == 0xfffe || r == 0xffff {
			return '_'
		}
		return r
	}, wanted)
	// Excel keeps this name for itself.
	taken = append(taken, "History")
	for n, suffix := 1, ""; ; n, suffix = n+1, "~"+strconv.Itoa(n+1) {
		name := cmp.Or(strings.TrimSpace(Cut(base, excelize.MaxSheetNameLength-len(suffix))), "_") + suffix
		if !slices.ContainsFunc(taken, func(other string) bool { return strings.EqualFold(other, name) }) {
			return name
		}
	}
}

func widthFor(characters int) int { return min(max(characters, 7), 60) + 4 }

// Address returns such as "C7".
func Address(col, row int) string { return diag.ColumnName(col) + strconv.Itoa(row) }

// Quoted returns a tab's name as a formula or a link writes it.
func Quoted(tab string) string { return "'" + strings.ReplaceAll(tab, "'", "''") + "'" }

// Cut shortens a text to a length as Excel counts it, in UTF-16 units.
func Cut(text string, length int) string {
	for at, r := range text {
		length -= utf16.RuneLen(r)
		if length < 0 {
			return text[:at]
		}
	}
	return text
}

var (
	escapeLike = lazy.Regexp(`_(x[0-9a-fA-F]{4})`)
	notInXML   = lazy.Regexp("[\x00-\x08\x0b-\x1f\ufffe\uffff]")
)

// Escape writes what XML cannot hold as Excel does, in the form _x000D_.
func Escape(text string) string {
	if strings.Contains(text, "_x") {
		text = escapeLike().ReplaceAllString(text, "_x005F_$1")
	}
	return notInXML().ReplaceAllStringFunc(text, func(char string) string { return fmt.Sprintf("_x%04X_", []rune(char)[0]) })
}
