package termtext

import (
	"strings"

	"github.com/mattn/go-runewidth"
)

// cells ignores the locale, so that output is the same on every machine.
var cells = &runewidth.Condition{StrictEmojiNeutral: true}

// Width is the number of terminal cells that s takes: two for most Chinese,
// Japanese and Korean characters, none for a combining mark.
func Width(s string) int { return cells.StringWidth(s) }

// PadRight adds spaces after s until it is width cells wide.
func PadRight(s string, width int) string { return cells.FillRight(s, width) }

// Truncate cuts s to at most width cells, ending it with … if anything is lost.
func Truncate(s string, width int) string { return cells.Truncate(s, width, "…") }

// Wrap breaks text at its spaces into lines of at most width cells, each ended
// by a line feed. The first line starts with lead, and the others with indent.
// A word that is too long has a line to itself.
func Wrap(lead, indent, text string, width int) string {
	var b strings.Builder
	line := lead
	for i, word := range strings.Split(text, " ") {
		switch {
		case i == 0:
			line += word
		case word == "" || Width(line)+1+Width(word) <= width:
			line += " " + word
		default:
			b.WriteString(strings.TrimRight(line, " ") + "\n")
			line = indent + word
		}
	}
	return b.String() + line + "\n"
}
