package numeral

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// excelDigits is how many digits Excel keeps of a number.
const excelDigits = 15

// maxNumeral is the longest number read, in characters. Exact odds may be that long.
const maxNumeral = 20_100

func isWhole(digits string) bool {
	value, ok := exact.Parse(digits)
	return ok && value.IsInt()
}

// Canonical rewrites a number that uses the given decimal mark as Go writes it.
func Canonical(text string, mark byte) (string, bool) {
	if len(text) > maxNumeral {
		return "", false
	}
	if mark == '.' && isSimpleNumeral(text) {
		return text, true
	}
	sign, exponent := "", ""
	if text != "" && (text[0] == '-' || text[0] == '+') {
		sign, text = strings.TrimPrefix(text[:1], "+"), text[1:]
	}
	if at := strings.IndexAny(text, "eE"); at >= 0 {
		if _, err := strconv.Atoi(text[at+1:]); err != nil {
			return "", false
		}
		text, exponent = text[:at], text[at:]
	}
	whole, fraction, _ := strings.Cut(text, string(mark))
	if exponent == "" {
		whole = ungrouped(whole)
	}
	if !celltext.AllDigits(whole + fraction) {
		return "", false
	}
	if fraction != "" {
		whole += "."
	}
	return sign + whole + fraction + exponent, true
}

// isSimpleNumeral reports whether the text is digits, with perhaps a minus and one point among them.
func isSimpleNumeral(text string) bool {
	whole, fraction, hasPoint := strings.Cut(strings.TrimPrefix(text, "-"), ".")
	return celltext.AllDigits(whole) && (!hasPoint || celltext.AllDigits(fraction))
}

// ungrouped drops thousands separators, if they part the digits in threes.
func ungrouped(whole string) string {
	at := strings.IndexAny(whole, ",. '’")
	if at < 1 || at > 3 || whole[0] == '0' {
		return whole
	}
	separator, _ := utf8.DecodeRuneInString(whole[at:])
	groups := strings.Split(whole, string(separator))
	if slices.ContainsFunc(groups[1:], func(group string) bool { return len(group) != 3 }) {
		return whole
	}
	return strings.Join(groups, "")
}

// HasLostDigits reports whether Excel has cut a long integer short: in a number
// cell to 15 digits, or in a text to the six of "1.23457E+11".
func HasLostDigits(cell ingest.Cell) bool {
	if cell.Kind == ingest.Number {
		return cell.Digits() > excelDigits
	}
	const firstShortened = 11
	text, end := cell.Text, len(cell.Text)
	if end < len("1E+11") || text[end-3] != '+' && text[end-4] != '+' {
		return false
	}
	mantissa, power, _ := strings.Cut(strings.ToUpper(text), "E+")
	exponent, err := strconv.Atoi(power)
	return err == nil && exponent >= firstShortened && isSimpleNumeral(strings.Replace(mantissa, ",", ".", 1))
}

// ShortInteger reads the usual cell: a few digits, and nothing to interpret.
func ShortInteger(cell ingest.Cell) (int64, bool) {
	text, sign := cell.Text, int64(1)
	if len(text) > 1 && text[0] == '-' {
		text, sign = text[1:], -1
	}
	if text == "" || len(text) > excelDigits || cell.Kind != ingest.Text && cell.Kind != ingest.Number {
		return 0, false
	}
	var n int64
	for i := range len(text) {
		digit := text[i] - '0'
		if digit > 9 {
			return 0, false
		}
		n = n*10 + int64(digit)
	}
	return sign * n, true
}

// ShortDecimal reads the usual cell, such as "-12.5", as its digits over a power of ten.
func (r *Reader) ShortDecimal(cell ingest.Cell) (digits, scale int64, ok bool) {
	mark := r.Mark
	if cell.Kind == ingest.Number {
		mark = '.'
	} else if cell.Kind != ingest.Text || mark == 0 {
		return 0, 0, false
	}
	text, negative := strings.CutPrefix(cell.Text, "-")
	if text == "" || len(text) > excelDigits {
		return 0, 0, false
	}
	for i := range len(text) {
		switch digit := text[i] - '0'; {
		case digit <= 9:
			digits, scale = digits*10+int64(digit), scale*10
		case text[i] == mark && scale == 0 && i > 0:
			scale = 1
		default:
			return 0, 0, false
		}
	}
	if negative {
		digits = -digits
	}
	return digits, max(scale, 1), true
}
