package ingest

import (
	"strconv"
	"strings"
)

// excelDigits is how many significant digits Excel keeps.
const excelDigits = 15

func isDigit(c byte) bool { return c-'0' <= 9 }

// isNumber reports whether text is a finite number in decimal notation.
func isNumber(text []byte) bool {
	digits, points := 0, 0
	for i, c := range text {
		switch {
		case isDigit(c):
			digits++
		case c == '.':
			points++
		case c != '-' || i > 0:
			return isUnusualNumber(string(text))
		}
	}
	if digits > 300 {
		return isUnusualNumber(string(text))
	}
	return digits > 0 && points <= 1
}

func isUnusualNumber(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil && strings.Trim(text, "0123456789+-.eE") == ""
}

func isDigits(text string) bool {
	for i := range len(text) {
		if !isDigit(text[i]) {
			return false
		}
	}
	return true
}

func isCanonicalInteger(text string) bool {
	digits := strings.TrimPrefix(text, "-")
	return digits != "" && (digits[0] != '0' || text == "0") && isDigits(digits)
}

// plainNumber rounds a stored number to Excel's digits, with no exponent.
func plainNumber(stored string) string {
	// Most numbers need no rounding, at most their last zeros cut.
	if len(stored) <= excelDigits {
		if isCanonicalInteger(stored) {
			return stored
		}
		if whole, fraction, _ := strings.Cut(stored, "."); isCanonicalInteger(whole) && isDigits(fraction) {
			return strings.TrimSuffix(strings.TrimRight(stored, "0"), ".")
		}
	}
	value, err := strconv.ParseFloat(stored, 64)
	if err != nil {
		return stored
	}
	if value == 0 {
		return "0"
	}
	var scratch [32]byte
	rounded, err := strconv.ParseFloat(string(strconv.AppendFloat(scratch[:0], value, 'e', excelDigits-1, 64)), 64)
	if err != nil { // rounded up past the largest float
		rounded = value
	}
	return string(strconv.AppendFloat(scratch[:0], rounded, 'f', -1, 64))
}
