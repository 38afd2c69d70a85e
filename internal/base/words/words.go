// Package words writes users' texts, numbers and durations for people, and finds the word that a typo meant.
package words

import (
	"strconv"
	"strings"
)

// maxQuoted is how many characters of a user's text a message shows.
const maxQuoted = 60

// Quote shows a user's text in quotes, cut short if long, with invisible characters spelt out.
func Quote(text string) string {
	count := 0
	for at := range text {
		count++
		if count > maxQuoted {
			text = text[:at] + "…"
			break
		}
	}
	var quoted strings.Builder
	for _, r := range text {
		if strconv.IsPrint(r) {
			quoted.WriteRune(r)
		} else {
			quoted.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return `"` + quoted.String() + `"`
}

// Grouped puts commas into the whole part of a number: "10050.5" is "10,050.5".
func Grouped(number string) string {
	start := len(number) - len(strings.TrimLeft(number, "+-"))
	end := len(number) - len(strings.TrimLeft(number[start:], "0123456789"))
	for at := end - 3; at > start; at -= 3 {
		number = number[:at] + "," + number[at:]
	}
	return number
}

// Number writes n with its thousands grouped.
func Number(n int) string { return Grouped(strconv.Itoa(n)) }
