package termtext

import "strings"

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
