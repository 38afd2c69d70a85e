package ingest

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
	"unicode/utf8"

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
		return fault(diag.Limit, splitHint, "The file has more than the limit of %d million lines.", maxLines/1_000_000)
	case fields > maxCells:
		return tooManyCells()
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
	if len(s.delimiter) > 1 || !s.scanBareFields(first) {
		if err := s.scanQuotedFields(first); err != nil {
			return err
		}
	}
	bounds := s.bounds[first:]
	count := len(bounds) - 1
	switch {
	case count > maxColumns:
		return at(tooManyColumns(), s.place(0))
	case s.pos-start > maxCellSize:
		for i := range count {
			if bounds[i+1]-bounds[i]-1 > maxCellSize {
				return at(cellTooLong(), diag.Place{Row: s.number, Col: i + 1, Line: line})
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

// scanBareFields finds fields eight bytes at a time, and reports whether it
// reached the end of the row. Otherwise it leaves pos at the start of a field:
// one that has a quote, or lies at the very end of the text.
func (s *textScanner) scanBareFields(first int) bool {
	text, bounds := s.text, s.bounds
	delimiters := uint64(s.delimiter[0]) * eachByte
	for i := s.pos; i+8 <= len(text) && len(bounds)-first <= maxColumns; i += 8 {
		word := binary.LittleEndian.Uint64(text[i:])
		stops := zeroBytes(word^'\n'*eachByte) | zeroBytes(word^'\r'*eachByte) | zeroBytes(word^'"'*eachByte)
		for found := zeroBytes(word^delimiters) & (stops - 1) &^ stops; found != 0; found &= found - 1 {
			bounds = append(bounds, uint32(i+bits.TrailingZeros64(found)/8+1))
		}
		if stops == 0 {
			continue
		}
		stop := i + bits.TrailingZeros64(stops)/8
		if text[stop] == '"' {
			break
		}
		bounds = append(bounds, uint32(stop+1))
		s.pos, s.bounds = stop, bounds
		return true
	}
	s.pos, s.bounds = int(bounds[len(bounds)-1]), bounds
	return false
}

// scanQuotedFields reads the rest of a row, moving each field left over the
// quotes that it drops.
func (s *textScanner) scanQuotedFields(first int) error {
	for out := s.pos; len(s.bounds)-first <= maxColumns+1; out++ {
		start := s.pos
		if open := s.openingQuote(); open >= 0 {
			closing, next, cause := s.closingQuote(open)
			if cause != nil {
				return at(cause, s.place(len(s.bounds)-first))
			}
			out, s.pos = s.unquote(out, s.text[open+1:closing]), next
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
		if closing, _, cause := s.closingQuote(open); cause != nil || slices.Contains(s.text[open:closing], '\n') {
			return -1
		}
	}
	return open
}

// closingQuote returns the index of the quote that closes a field, and of the field's end.
func (s *textScanner) closingQuote(open int) (closing, next int, cause *diag.Diagnostic) {
	const hint = `Add the closing quote. To keep a quote at the start of a cell, put the cell in quotes and double those inside: """Big"" Sword".`
	for closing = open + 1; ; closing += 2 {
		i := bytes.IndexByte(s.text[closing:], '"')
		if i < 0 {
			return 0, 0, fault(diag.Read, hint, "A cell starts with a quote (\") that is never closed.")
		}
		if closing += i; closing+1 == len(s.text) || s.text[closing+1] != '"' {
			break
		}
	}
	if next = s.skipSpaces(closing + 1); s.endsField(next) {
		return closing, next, nil
	}
	if lines := lineEnds(s.text[open:closing]); lines > 0 {
		return 0, 0, fault(diag.Read, hint, "A cell starts with a quote (\") that is not closed, so it runs on into line %d.", s.line+lines)
	}
	return 0, 0, fault(diag.Read, hint, "A cell starts with a quote (\"), but has more text after the closing quote.")
}

// unquote writes a quoted field at out, with single quotes and LF line ends, and returns its end.
func (s *textScanner) unquote(out int, field []byte) int {
	for i := 0; i < len(field); i++ {
		c := field[i]
		switch c {
		case '"':
			i++
		case '\r', '\n':
			i += lineEndSize(field[i:]) - 1
			c = '\n'
			s.line++
		}
		s.text[out] = c
		out++
	}
	return out
}
