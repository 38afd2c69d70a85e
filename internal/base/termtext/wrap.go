package termtext

import (
	"iter"
	"strings"
	"unicode"
)

// Wrap breaks text into lines of at most width cells, each ended by a line feed.
// It breaks at spaces and between Chinese characters. The first line starts with
// lead, and the others with indent. A word that is too long has a line to itself.
func Wrap(lead, indent, text string, width int) string {
	var b strings.Builder
	line := lead
	for i, word := range strings.Split(text, " ") {
		gap, isFirst := " ", i == 0
		for piece := range unbreakable(word) {
			switch {
			case isFirst:
				line += piece
			case piece == "" || Width(line)+len(gap)+Width(piece) <= width:
				line += gap + piece
			default:
				b.WriteString(strings.TrimRight(line, " ") + "\n")
				line = indent + piece
			}
			gap, isFirst = "", false
		}
	}
	return b.String() + line + "\n"
}

// Fill wraps each of a text's lines, and keeps its indent. With a width of 0 or less it changes nothing.
func Fill(text string, width int) string {
	if width <= 0 {
		return text
	}
	var b strings.Builder
	for line := range strings.SplitSeq(text, "\n") {
		words := strings.TrimLeft(line, " ")
		indent := line[:len(line)-len(words)]
		b.WriteString(Wrap(indent, indent, words, width))
	}
	return strings.TrimSuffix(b.String(), "\n")
}

// No line starts with a closing mark, or ends with an opening one.
const (
	closingMarks = "，。、；：？！）》」』】”’…％,.;:?!)]}%\"`"
	openingMarks = "（《「『【“‘([{\"`"
)

// unbreakable cuts a run with no spaces at each place where a line may end.
func unbreakable(word string) iter.Seq[string] {
	isChinese := func(r rune) bool {
		return unicode.Is(unicode.Han, r) || strings.ContainsRune("，。、；：？！（）", r)
	}
	return func(yield func(string) bool) {
		start, before := 0, rune(0)
		for at, r := range word {
			opensQuote := strings.ContainsRune("\"`", r) && strings.ContainsRune("，。、；：", before)
			closes := strings.ContainsRune(closingMarks, r) && !opensQuote
			if at > 0 && (isChinese(before) || isChinese(r)) && !closes && !strings.ContainsRune(openingMarks, before) {
				if !yield(word[start:at]) {
					return
				}
				start = at
			}
			before = r
		}
		yield(word[start:])
	}
}
