package ingest

import (
	"bytes"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/rulesheet/rulesheet/ingest/internal/xmlscan"
)

// sharedStrings is the table in which a workbook keeps each distinct text once.
type sharedStrings struct {
	pool    string
	offsets []uint32
}

func readSharedStrings(a archive, part string) (*sharedStrings, error) {
	table := &sharedStrings{}
	if !a.has(part) {
		return table, nil
	}
	pool := make([]byte, 0, min(a.size(part)/2, 32<<20))
	err := a.scan(part, func(s *xmlscan.Scanner) {
		count, _ := parseIndex(s.RawAttr("uniqueCount"))
		table.offsets = make([]uint32, 0, min(count, a.size(part)/16, 4<<20))
		var scratch []byte
		for {
			text, size := matchSimpleText(s.Window(1), "<si><t>", "</t></si>")
			s.Advance(size)
			if size == 0 {
				if !s.Child(1) {
					return
				}
				if string(s.Name()) != "si" {
					continue
				}
				scratch = appendRichText(scratch[:0], s)
				text = scratch
			}
			switch {
			case len(text) > maxCellSize:
				s.Fail(cellTooLong.Err())
			case len(pool) > maxTextSize:
				s.Fail(tooMuchText.Err())
			case len(table.offsets) == maxCells:
				s.Fail(tooManyCells.Err())
			}
			table.offsets = append(table.offsets, uint32(len(pool)))
			pool = appendPooled(pool, text)
		}
	})
	if err == nil && !utf8.Valid(pool) {
		err = invalidText.Err()
	}
	table.pool = freeze(pool)
	return table, err
}

// matchSimpleText matches a text that needs no unescaping, between given tags.
func matchSimpleText(input []byte, opener, closer string) (text []byte, size int) {
	if !hasPrefix(input, opener) {
		return nil, 0
	}
	for i := len(opener); i < len(input); i++ {
		switch input[i] {
		case '<':
			if !hasPrefix(input[i:], closer) {
				return nil, 0
			}
			return input[len(opener):i], i + len(closer)
		case '&', '\r':
			return nil, 0
		case 'x':
			if input[i-1] == '_' {
				return nil, 0
			}
		}
	}
	return nil, 0
}

func hasPrefix(input []byte, prefix string) bool {
	return len(input) >= len(prefix) && string(input[:len(prefix)]) == prefix
}

// appendRichText joins the runs of the string element just started, leaving out
// phonetic guides. to must be empty.
func appendRichText(to []byte, s *xmlscan.Scanner) []byte {
	for depth := s.Depth(); s.Child(depth); {
		switch string(s.Name()) {
		case "t":
			to = s.AppendText(to)
		case "r":
			for s.Child(depth + 1) {
				if string(s.Name()) == "t" {
					to = s.AppendText(to)
				}
			}
		}
	}
	return unescapeText(to)
}

// unescapeText resolves Excel's own escapes, such as _x000D_, and makes every
// line end an LF. It works in place.
func unescapeText(text []byte) []byte {
	if !bytes.Contains(text, []byte("_x")) && bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	out, afterCR := text[:0], false
	for rest := text; len(rest) > 0; {
		r, size := excelEscape(rest)
		if size == 0 {
			r, size = rune(rest[0]), 1
		} else if low, more := excelEscape(rest[size:]); more > 0 && utf16.IsSurrogate(r) {
			r, size = utf16.DecodeRune(r, low), size+more
		}
		switch {
		case r == '\n' && afterCR:
		case r == '\r':
			out = append(out, '\n')
		case size == 1:
			out = append(out, byte(r))
		default:
			out = utf8.AppendRune(out, r)
		}
		rest = rest[size:]
		afterCR = r == '\r'
	}
	return out
}

func excelEscape(text []byte) (r rune, size int) {
	size = len("_x0000_")
	if len(text) < size || !hasPrefix(text, "_x") || text[size-1] != '_' {
		return 0, 0
	}
	code, err := strconv.ParseUint(string(text[2:size-1]), 16, 16)
	if err != nil {
		return 0, 0
	}
	return rune(code), size
}
