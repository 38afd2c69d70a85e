package xmlscan

import (
	"bytes"
	"strconv"
	"unicode/utf8"
)

// cut reads one token from input. Its size is 0 if the token is incomplete.
func (s *Scanner) cut(input []byte) (kind token, size int) {
	if len(input) < 2 {
		return endOfInput, 0
	}
	if input[0] != '<' {
		size = bytes.IndexByte(input, '<')
		if size < 0 {
			return endOfInput, 0
		}
		s.content = input[:size]
		return text, size
	}
	switch input[1] {
	case '?':
		return endOfInput, through(input, "?>")
	case '!':
		return s.cutSpecial(input)
	case '/':
		return s.cutEndTag(input)
	}
	return s.cutStartTag(input)
}

func through(input []byte, closer string) int {
	if i := bytes.Index(input, []byte(closer)); i >= 0 {
		return i + len(closer)
	}
	return 0
}

func (s *Scanner) cutSpecial(input []byte) (kind token, size int) {
	const opener, closer = "<![CDATA[", "]]>"
	switch {
	case bytes.HasPrefix(input, []byte("<!--")):
		return endOfInput, through(input, "-->")
	case bytes.HasPrefix(input, []byte(opener)):
		size = through(input, closer)
		if size > 0 {
			s.content = input[len(opener) : size-len(closer)]
			return cdata, size
		}
	case len(input) >= len(opener):
		s.err = ErrMalformed // workbooks may not have a DOCTYPE, nor its entities
	}
	return endOfInput, 0
}

// cutName sets the name that starts at input[i], and returns its hash and its end.
func (s *Scanner) cutName(input []byte, i int) (hash uint32, end int) {
	start := i
	for ; i < len(input) && input[i] > ' ' && input[i] != '>' && input[i] != '/'; i++ {
		hash = hash*31 + uint32(input[i])
		if input[i] == ':' {
			start = i + 1
		}
	}
	s.name = input[start:i]
	return hash, i
}

func (s *Scanner) cutEndTag(input []byte) (kind token, size int) {
	hash, end := s.cutName(input, 2)
	for end < len(input) && input[end] <= ' ' {
		end++
	}
	if end == len(input) {
		return endOfInput, 0
	}
	if last := len(s.open) - 1; input[end] != '>' || last < 0 || s.open[last] != hash {
		s.err = ErrMalformed
	} else {
		s.open = s.open[:last]
	}
	return endTag, end + 1
}

func (s *Scanner) cutStartTag(input []byte) (kind token, size int) {
	hash, start := s.cutName(input, 1)
	for i := start; i < len(input); i++ {
		switch c := input[i]; c {
		case '"', '\'':
			for i++; i < len(input) && input[i] != c; {
				i++
			}
		case '>':
			if len(s.open) == MaxDepth {
				s.err = ErrTooDeep
			}
			s.open = append(s.open, hash)
			s.content = input[start:i]
			s.selfClosed = input[i-1] == '/'
			return startTag, i + 1
		}
	}
	return endOfInput, 0
}

// RawAttr returns the current element's attribute as written, whatever its
// prefix, or nil if it has none.
func (s *Scanner) RawAttr(name string) []byte {
	rest, start := s.content, 0
	for i := 0; i < len(rest); i++ {
		switch c := rest[i]; c {
		case ':':
			start = i + 1
		case '"', '\'':
			size := bytes.IndexByte(rest[i+1:], c)
			if size < 0 {
				return nil
			}
			end := i
			for end > start && (rest[end-1] <= ' ' || rest[end-1] == '=') {
				end--
			}
			for start < end && rest[start] <= ' ' {
				start++
			}
			if string(rest[start:end]) == name {
				return rest[i+1 : i+1+size]
			}
			i += size + 1
			start = i + 1
		}
	}
	return nil
}

// Attr returns the value of the current element's attribute, or "".
func (s *Scanner) Attr(name string) string {
	return string(appendUnescaped(nil, s.RawAttr(name), true))
}

// appendUnescaped applies XML's rule for line ends and, if asked, its entities.
func appendUnescaped(to, raw []byte, entities bool) []byte {
	for i := 0; i < len(raw); i++ {
		switch c := raw[i]; {
		case c == '\r':
			if i+1 == len(raw) || raw[i+1] != '\n' {
				to = append(to, '\n')
			}
		case c == '&' && entities:
			r, size := entity(raw[i+1:])
			to = utf8.AppendRune(to, r)
			i += size
		default:
			to = append(to, c)
		}
	}
	return to
}

var namedEntities = map[string]rune{"amp": '&', "lt": '<', "gt": '>', "quot": '"', "apos": '\''}

// entity reads what follows an ampersand. One that starts no entity stands for itself.
func entity(raw []byte) (r rune, size int) {
	name, _, closed := bytes.Cut(raw[:min(len(raw), 16)], []byte(";"))
	if !closed {
		return '&', 0
	}
	if r, ok := namedEntities[string(name)]; ok {
		return r, len(name) + 1
	}
	if digits, ok := bytes.CutPrefix(name, []byte("#")); ok {
		base := 10
		if hex, ok := bytes.CutPrefix(digits, []byte("x")); ok {
			digits, base = hex, 16
		}
		if code, err := strconv.ParseUint(string(digits), base, 21); err == nil {
			return rune(code), len(name) + 1
		}
	}
	return '&', 0
}
