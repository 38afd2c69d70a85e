// Package xmlscan is a streaming XML tokenizer for workbook parts. It allocates
// nothing for a token, ignores namespaces, and lets a caller match common
// patterns directly in its buffer.
package xmlscan

import (
	"errors"
	"io"
	"sync"
)

// The limits on a document.
const (
	MaxDepth     = 100
	MaxTokenSize = 16 << 20
)

// The errors of a Scanner, besides those of its reader. The caller words them for people.
var (
	ErrTooDeep   = errors.New("its XML is nested too deeply")
	ErrTooLong   = errors.New("a text or tag in it is too long")
	ErrMalformed = errors.New("its XML is malformed")
	ErrTruncated = errors.New("its XML is cut short")
)

type token uint8

const (
	endOfInput token = iota
	startTag
	endTag
	text
	cdata
)

// Scanner walks a document. Slices that it returns last until its next move.
// After an error every move finds nothing, so callers check Err once at the end.
type Scanner struct {
	source  io.Reader
	buffer  []byte
	pos     int
	drained bool
	err     error

	open       []uint32 // a hash of each open element's name
	selfClosed bool     // the last start tag is its own end
	name       []byte
	content    []byte // a start tag's attributes, or a text
}

const bufferSize = 64 << 10

var buffers = sync.Pool{New: func() any { return new([bufferSize]byte) }}

// Scan calls visit with a Scanner of UTF-8 XML, which lasts until visit returns. It returns the first error.
func Scan(source io.Reader, visit func(*Scanner)) error {
	buffer := buffers.Get().(*[bufferSize]byte)
	defer buffers.Put(buffer)
	s := &Scanner{source: source, buffer: buffer[:0]}
	visit(s)
	return s.err
}

// Err returns the first error.
func (s *Scanner) Err() error { return s.err }

// Fail stops the scanner with an error of the caller's.
func (s *Scanner) Fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// Depth returns the number of open elements.
func (s *Scanner) Depth() int { return len(s.open) }

// Child moves to the next child of the element that is open at depth, skipping
// what is left of the one before. It reports false at that element's end.
func (s *Scanner) Child(depth int) bool {
	for len(s.open) >= depth {
		switch kind := s.next(); {
		case kind == endOfInput:
			return false
		case kind == startTag && len(s.open) == depth+1:
			return true
		}
	}
	return false
}

// Name returns the current element's name, without its prefix.
func (s *Scanner) Name() []byte { return s.name }

// AppendText appends the text of the element just started, and moves past its end.
func (s *Scanner) AppendText(to []byte) []byte {
	for depth := len(s.open); len(s.open) >= depth; {
		switch s.next() {
		case endOfInput:
			return to
		case text:
			to = appendUnescaped(to, s.content, true)
		case cdata:
			to = appendUnescaped(to, s.content, false)
		case startTag, endTag:
		}
		if len(to) > MaxTokenSize {
			s.Fail(ErrTooLong)
		}
	}
	return to
}

// Window returns the input that is buffered but not yet read, or nothing unless
// the next token lies directly in the element that is open at depth.
func (s *Scanner) Window(depth int) []byte {
	if s.selfClosed || s.err != nil || len(s.open) != depth {
		return nil
	}
	return s.buffer[s.pos:]
}

// Advance skips n bytes of the window, which must be whole elements.
func (s *Scanner) Advance(n int) { s.pos += n }

func (s *Scanner) next() token {
	if s.selfClosed {
		s.selfClosed = false
		s.open = s.open[:len(s.open)-1]
		return endTag
	}
	for s.err == nil {
		kind, size := s.cut(s.buffer[s.pos:])
		s.pos += size
		switch {
		case s.err != nil:
		case kind != endOfInput:
			return kind
		case size > 0: // a comment or a declaration
		case !s.drained:
			s.fill()
		case len(s.open) > 0:
			s.err = ErrTruncated
		default:
			return endOfInput
		}
	}
	return endOfInput
}

func (s *Scanner) fill() {
	rest := s.buffer[s.pos:]
	if len(rest) > cap(s.buffer)/2 {
		if len(rest) > MaxTokenSize {
			s.err = ErrTooLong
			return
		}
		s.buffer = make([]byte, 0, 2*cap(s.buffer))
	}
	s.buffer, s.pos = append(s.buffer[:0], rest...), 0
	for len(s.buffer) < cap(s.buffer) && !s.drained {
		n, err := s.source.Read(s.buffer[len(s.buffer):cap(s.buffer)])
		s.buffer = s.buffer[:len(s.buffer)+n]
		s.drained = err != nil
		if err != nil && !errors.Is(err, io.EOF) {
			s.err = err
		}
	}
}
