package ingest

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
	"unicode/utf8"

	"github.com/rulesheet/rulesheet/internal/base/charset"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// textScanner splits text into rows and fields without copying them.
type textScanner struct {
	text      []byte
	delimiter []byte
	pos       int
	// line and number are those of the row at pos.
	line, number int
	rows         []rowEntry
	bounds       []uint32
}

func newTextScanner(text []byte, delimiter rune, line int) *textScanner {
	return &textScanner{text: text, delimiter: []byte(string(delimiter)), line: line, number: 1}
}

func (s *textScanner) sheet() *Sheet {
	delimiter, _ := utf8.DecodeRune(s.delimiter)
	return &Sheet{Delimiter: delimiter, text: freeze(s.text), rows: s.rows, bounds: s.bounds}
}

func (s *textScanner) scan() error {
	// Counting first is far cheaper than growing, and finds a limit before memory is spent.
	lines := max(bytes.Count(s.text, []byte("\n")), bytes.Count(s.text, []byte("\r"))) + 1
	fields := bytes.Count(s.text, s.delimiter) + lines
	switch {
	case lines > maxLines:
		return overLimit(message.New("The file has more than the limit of {millions} million lines.", maxLines/1_000_000),
			splitHint).Err()
	case fields > maxCells:
		return tooManyCells.Err()
	}
	s.rows, s.bounds = make([]rowEntry, 0, lines), make([]uint32, 0, fields+lines)
	for s.pos < len(s.text) {
		if err := s.scanRow(); err != nil {
			return err
		}
	}
	return nil
}

func (s *textScanner) place(col int) diag.Place {
	return diag.Place{Row: s.number, Col: col, Line: s.line}
}

func (s *textScanner) scanRow() error {
	first, start, line := len(s.bounds), s.pos, s.line
	s.bounds = append(s.bounds, uint32(start))
	if err := s.scanFields(first); err != nil {
		return err
	}
	bounds := s.bounds[first:]
	count := len(bounds) - 1
	switch {
	case count > maxColumns:
		return errorAt(s.place(0), tooManyColumns)
	case s.pos-start > maxCellSize:
		for i := range count {
			if bounds[i+1]-bounds[i]-1 > maxCellSize {
				return errorAt(diag.Place{Row: s.number, Col: i + 1, Line: line}, cellTooLong)
			}
		}
	}
	if int(bounds[count])-start == count {
		s.bounds = s.bounds[:first] // nothing but delimiters
	} else {
		s.rows = append(s.rows, rowEntry{uint32(first), uint32(count), uint32(s.number), uint32(line)})
	}
	s.pos += lineEndSize(s.text[s.pos:])
	s.line++
	s.number++
	return nil
}

const (
	eachByte = 0x0101010101010101
	lowBits  = 0x7f * eachByte
)

// zeroBytes sets the top bit of each byte of word that is zero.
func zeroBytes(word uint64) uint64 {
	return ^((word&lowBits + lowBits) | word | lowBits)
}

// scanFields reads a row, moving its text left over the quotes that it drops.
func (s *textScanner) scanFields(first int) error {
	for len(s.bounds)-first <= maxColumns+1 {
		if len(s.delimiter) == 1 && s.pos < len(s.text) && s.text[s.pos] != '"' && s.scanBareFields(first) {
			break
		}
		start, out := s.pos, int(s.bounds[len(s.bounds)-1])
		if open := s.openingQuote(); open >= 0 {
			closing, next, ok := s.closingQuote(open)
			if !ok {
				return errorAt(s.place(len(s.bounds)-first), s.badQuote(open, closing))
			}
			out = s.unquote(out, s.text[open+1:closing])
			s.pos = next
		} else {
			for !s.endsField(s.pos) {
				s.pos++
			}
			out += copy(s.text[out:], s.text[start:s.pos])
		}
		s.bounds = append(s.bounds, uint32(out+1))
		if s.pos == len(s.text) || s.text[s.pos] == '\n' || s.text[s.pos] == '\r' {
			break
		}
		s.pos += len(s.delimiter)
	}
	return nil
}

// scanBareFields finds fields eight bytes at a time, and reports whether it
// reached the end of the row. Otherwise it leaves pos at the start of a field:
// one that has a quote, or lies at the very end of the text.
func (s *textScanner) scanBareFields(first int) (ended bool) {
	text, bounds, start := s.text, s.bounds, s.pos
	shift := start - int(bounds[len(bounds)-1])
	delimiters := uint64(s.delimiter[0]) * eachByte
	for i := start; i+8 <= len(text) && len(bounds)-first <= maxColumns; i += 8 {
		word := binary.LittleEndian.Uint64(text[i:])
		stops := zeroBytes(word^'\n'*eachByte) | zeroBytes(word^'\r'*eachByte) | zeroBytes(word^'"'*eachByte)
		for found := zeroBytes(word^delimiters) & (stops - 1) &^ stops; found != 0; found &= found - 1 {
			bounds = append(bounds, uint32(i+bits.TrailingZeros64(found)/8+1-shift))
		}
		if stops != 0 {
			stop := i + bits.TrailingZeros64(stops)/8
			ended = text[stop] != '"'
			if ended {
				bounds = append(bounds, uint32(stop+1-shift))
			}
			break
		}
	}
	s.bounds = bounds
	s.pos = int(bounds[len(bounds)-1]) + shift
	if ended {
		s.pos--
	}
	if shift > 0 {
		copy(text[start-shift:], text[start:s.pos])
	}
	return ended
}

func (s *textScanner) endsField(i int) bool {
	if i >= len(s.text) {
		return true
	}
	c := s.text[i]
	return c == '\n' || c == '\r' || c == s.delimiter[0] && (len(s.delimiter) == 1 || bytes.HasPrefix(s.text[i:], s.delimiter))
}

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
