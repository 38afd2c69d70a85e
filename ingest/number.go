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

func isCanonicalInteger(text string) bool {
	digits := strings.TrimPrefix(text, "-")
	for i := range len(digits) {
		if !isDigit(digits[i]) {
			return false
		}
	}
	return digits != "" && (digits[0] != '0' || text == "0")
}

// plainNumber rounds a stored number to Excel's digits, with no exponent.
func plainNumber(stored string) string {
	if short, ok := shortNumber(stored); ok {
		return short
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

// shortNumber handles a number that needs no rounding, only its last zeros cut.
func shortNumber(stored string) (string, bool) {
	digits := strings.TrimPrefix(stored, "-")
	if digits == "" || len(digits) > excelDigits {
		return "", false
	}
	point := -1
	for i := range len(digits) {
		if digits[i] == '.' && i > 0 {
			point = i
		} else if !isDigit(digits[i]) {
			return "", false
		}
	}
	if digits[0] == '0' && len(digits) > 1 && point != 1 {
		return "", false
	}
	if point > 0 {
		stored = strings.TrimSuffix(strings.TrimRight(stored, "0"), ".")
	}
	return stored, stored != "-0"
}
