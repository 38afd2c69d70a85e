package words

import (
	"strings"
	"unicode/utf8"
)

// maxCompared keeps the comparison of long texts from taking long.
const maxCompared = 64

// Nearest returns the candidate that word is most likely a misspelling of.
func Nearest(word string, candidates []string) (string, bool) {
	length := utf8.RuneCountInString(word)
	if length > maxCompared {
		return "", false
	}
	nearest, least := "", max(1, (length+1)/3)+1
	for _, candidate := range candidates {
		gap := utf8.RuneCountInString(candidate) - length
		if gap >= least || -gap >= least {
			continue
		}
		if distance := Distance(word, candidate); distance < least && distance < max(length, 1) {
			nearest, least = candidate, distance
		}
	}
	return nearest, nearest != ""
}

// Distance counts the letters to add, drop, change or swap to turn one text
// into another, whatever their case.
func Distance(from, to string) int {
	a, b := []rune(strings.ToLower(from)), []rune(strings.ToLower(to))
	older, previous, current := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range current {
		current[j] = j
	}
	for i := range a {
		older, previous, current = previous, current, older
		current[0] = i + 1
		for j := range b {
			change := previous[j]
			if a[i] != b[j] {
				change++
			}
			current[j+1] = min(change, previous[j+1]+1, current[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				current[j+1] = min(current[j+1], older[j-1]+1)
			}
		}
	}
	return current[len(b)]
}
