// Package placeholder compares the parts of a text that a program fills in or
// acts on with those of its translation: braces, printf verbs and rich-text tags.
//
// A text does not say how it is formatted. So the source decides what is looked
// for, and a sign that may well be prose counts only where that makes the two agree.
package placeholder

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
)

// Mismatch is a way in which a translation would break. Its Message takes the argument {@language}.
type Mismatch struct {
	Message, Hint message.Text
	// Doubtful says that it breaks only in some of the ways in which the text may be formatted.
	Doubtful bool
}

// Source is a text that translations are compared with.
type Source struct {
	text string
	// plain says that it has none of the signs.
	plain bool
}

// NewSource prepares a text.
func NewSource(text string) Source { return Source{text, nextSign(text) == len(text)} }

// Compare returns the first thing that is wrong with a translation, or nil.
func (s Source) Compare(translation string) *Mismatch {
	if s.plain && nextSign(translation) == len(translation) || sameMarks(s.text, translation) {
		return nil
	}
	return compare(s.text, translation)
}

func compare(source, translation string) *Mismatch {
	for _, kind := range []func(source, translation string) *Mismatch{
		compareBraces, compareVerbs, compareTags, doubtDoubled, doubtSpaced, doubtBare,
	} {
		if found := kind(source, translation); found != nil {
			return found
		}
	}
	return nil
}

var isSign = [256]bool{'{': true, '}': true, '%': true, '<': true}

func nextSign(text string) int {
	for at := range len(text) {
		if isSign[text[at]] {
			return at
		}
	}
	return len(text)
}

// sameMarks reports whether two texts have the very same simple marks in the same order, as most do.
func sameMarks(a, b string) bool {
	for {
		a, b = a[nextSign(a):], b[nextSign(b):]
		if a == "" || b == "" {
			return a == b
		}
		size := markSize(a)
		if size == 0 || markSize(b) != size || a[:size] != b[:size] {
			return false
		}
		a, b = a[size:], b[size:]
	}
}

// markSize measures the mark that a text starts with. It is 0 for one that is not simple.
func markSize(text string) int {
	if text[0] == '%' {
		_, size := readVerb(text)
		return size
	}
	for at := 1; at < len(text) && text[0] != '}'; at++ {
		if text[0] == '{' && text[at] == '}' || text[0] == '<' && text[at] == '>' {
			return at + 1
		}
		if isSign[text[at]] || text[at] == ',' {
			break
		}
	}
	return 0
}

// differ words the marks that a translation lacks and those that only it has, or returns nil for none.
func differ(lost, added []string) *Mismatch {
	switch {
	case len(lost) > 0 && len(added) > 0:
		return &Mismatch{
			Message: message.New("The {@language} translation has {added:code:and}, where the source has {lost:code:and}.", added, lost),
			Hint:    message.New("Write {lost:code:and} just as the source does.", lost),
		}
	case len(lost) > 0:
		return &Mismatch{
			Message: message.New("The {@language} translation lacks {lost:code:and}, which the source has.", lost),
			Hint:    message.New("Write {lost:code:and} just as the source does.", lost),
		}
	case len(added) > 0:
		return &Mismatch{
			Message: message.New("The {@language} translation has {added:code:and}, which the source does not.", added),
			Hint:    message.New("Take out {added:code:and}.", added),
		}
	}
	return nil
}

// appendOnce keeps a list of marks free of repeats.
func appendOnce(list []string, mark string) []string {
	if slices.Contains(list, mark) {
		return list
	}
	return append(list, mark)
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }

func isLetter(b byte) bool { return b|0x20 >= 'a' && b|0x20 <= 'z' }

// cutDigits parts the digits that a text starts with from the rest.
func cutDigits(text string) (digits, rest string) {
	at := 0
	for at < len(text) && isDigit(text[at]) {
		at++
	}
	return text[:at], text[at:]
}

func isNumber(text string) bool {
	digits, rest := cutDigits(text)
	return digits != "" && rest == ""
}

func trimSpace(text string) string { return strings.TrimLeft(text, " \t\r\n") }
