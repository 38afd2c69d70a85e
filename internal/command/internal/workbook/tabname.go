package workbook

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"
)

// tabName returns a name that Excel accepts, that a source can name, and that is not taken in any letter case.
func tabName(wanted string, taken []string) string {
	base := strings.Map(func(r rune) rune {
		if strings.ContainsRune(`[]:*?/\#'`, r) || unicode.IsControl(r) {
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
