// Package termtext prepares text for a terminal: it escapes the control characters
// in a user's text, and aligns columns by the cells that characters take up.
package termtext

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Safe returns s as one line that cannot move the cursor, change colours or
// reorder its neighbours. Control characters, line breaks, direction overrides,
// zero-width spaces and bytes that are not UTF-8 become escapes such as \n,
// \x1b and \u202e. Backslashes stay as they are, so Safe(Safe(s)) is Safe(s).
func Safe(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r == utf8.RuneError || isUnsafe(r) }) {
		return s
	}
	var b strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == '\n':
			b.WriteString(`\n`)
		case r == '\r':
			b.WriteString(`\r`)
		case r == '\t':
			b.WriteString(`\t`)
		case size == 1 && (r == utf8.RuneError || isUnsafe(r)):
			fmt.Fprintf(&b, `\x%02x`, s[0])
		case isUnsafe(r):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteString(s[:size])
		}
		s = s[size:]
	}
	return b.String()
}

// SafeLines is Safe for text whose line feeds are meant.
func SafeLines(s string) string {
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		lines[i] = Safe(line)
	}
	return strings.Join(lines, "\n")
}

// isUnsafe spares the zero-width joiners, which emoji and Persian need.
func isUnsafe(r rune) bool {
	if r <= unicode.MaxLatin1 {
		return unicode.IsControl(r)
	}
	switch r {
	case '\u2028', '\u2029', '\u200b', '\u2060', '\ufeff':
		return true
	}
	return unicode.Is(unicode.Bidi_Control, r)
}
