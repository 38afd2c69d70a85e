// Package words phrases the parts that messages share.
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
		if count++; count > maxQuoted {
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

// Count writes "1 row" or "2,000 rows", for a noun whose plural ends in s.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Number(n) + " " + noun + "s"
}

// maxListed is how many items of a list a message shows.
const maxListed = 12

// And writes "a, b and c", and sums up the end of a long list.
func And(items []string) string { return list(items, "and") }

// Or writes "a, b or c", and sums up the end of a long list.
func Or(items []string) string { return list(items, "or") }

func list(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	head, last := items[:len(items)-1], items[len(items)-1]
	if len(items) > maxListed+1 {
		head, last = items[:maxListed], Number(len(items)-maxListed)+" more"
	}
	return strings.Join(head, ", ") + " " + conjunction + " " + last
}
