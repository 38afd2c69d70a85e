package ingest

import (
	"bytes"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/charset"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
)

func (s *textScanner) skipSpaces(i int) int {
	for i < len(s.text) && s.text[i] == ' ' && s.delimiter[0] != ' ' {
		i++
	}
	return i
}

// openingQuote returns the index of the quote that opens the field at pos, or -1.
// People who type CSV put a space before it, which counts if the quote closes on its line.
func (s *textScanner) openingQuote() int {
	open := s.skipSpaces(s.pos)
	if open == len(s.text) || s.text[open] != '"' {
		return -1
	}
	if open > s.pos {
		if closing, _, ok := s.closingQuote(open); !ok || slices.Contains(s.text[open:closing], '\n') {
			return -1
		}
	}
	return open
}

// closingQuote returns the index of the quote that closes a field, or -1, and of what follows it.
// It reports whether the field ends there.
func (s *textScanner) closingQuote(open int) (closing, next int, ok bool) {
	for closing = open + 1; ; closing += 2 {
		i := bytes.IndexByte(s.text[closing:], '"')
		if i < 0 {
			return -1, 0, false
		}
		closing += i
		if closing+1 == len(s.text) || s.text[closing+1] != '"' {
			next = s.skipSpaces(closing + 1)
			return closing, next, s.endsField(next)
		}
	}
}

func (s *textScanner) badQuote(open, closing int) problem.Problem {
	hint := message.New(
		`Add the closing quote. To keep a quote at the start of a cell, put the cell in quotes and double those inside: """Big"" Sword".`)
	if closing < 0 {
		return unreadable(message.New(`A cell starts with a quote (") that is never closed.`), hint)
	}
	if line := s.line + charset.LineAt(s.text[open:], closing-open) - 1; line > s.line {
		return unreadable(message.New(`A cell starts with a quote (") that is not closed, so it runs on into line {line}.`, line), hint)
	}
	return unreadable(message.New(`A cell starts with a quote ("), but has more text after the closing quote.`), hint)
}

// unquote writes a quoted field at out, with single quotes and LF line ends, and returns its end.
func (s *textScanner) unquote(out int, field []byte) int {
	text := s.text
	for i := 0; i < len(field); i++ {
		c := field[i]
		switch {
		case c > '"':
		case c == '"':
			i++
		case c == '\r', c == '\n':
			i += lineEndSize(field[i:]) - 1
			c = '\n'
			s.line++
		}
		text[out] = c
		out++
	}
	return out
}
