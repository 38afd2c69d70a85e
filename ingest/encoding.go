package ingest

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/rulesheet/rulesheet/schema/diag"
)

const (
	byteOrderMark = "\ufeff"
	saveUTF8Hint  = `save it from Excel as "CSV UTF-8"`
)

// KnownEncoding reports whether label is a WHATWG name of an encoding that can be read.
func KnownEncoding(label string) bool {
	found, err := htmlindex.Get(label)
	return err == nil && found != encoding.Replacement
}

// decode returns a text file as UTF-8. A byte order mark outranks the declared
// encoding, so one setting serves a folder in which some files were converted.
func decode(data []byte, label string) ([]byte, error) {
	declared, name := encoding.Encoding(nil), "utf-8"
	if label != "" {
		if !KnownEncoding(label) {
			return nil, fault(diag.Encoding, "Use a name such as gb18030, shift_jis, euc-kr or windows-1252.", "%q is not a known encoding.", label)
		}
		declared, _ = htmlindex.Get(label)
		name, _ = htmlindex.Name(declared)
	}
	switch order := utf16Order(data); {
	case bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")), bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")):
		return nil, fault(diag.Encoding, "Open it and "+saveUTF8Hint+".", "The file is UTF-32, which cannot be read.")
	case order != nil:
		return decodeUTF16(data, order)
	case bytes.HasPrefix(data, []byte(byteOrderMark)), name == "utf-8":
		return checkUTF8(data)
	case name == "utf-16le":
		return decodeUTF16(data, binary.LittleEndian)
	case name == "utf-16be":
		return decodeUTF16(data, binary.BigEndian)
	}
	return decodeLegacy(data, declared, name)
}

func checkUTF8(data []byte) ([]byte, error) {
	if err := refuseBinary(data); err != nil {
		return nil, err
	}
	if !utf8.Valid(data) {
		return nil, notUTF8(data)
	}
	return data, nil
}

func refuseBinary(text []byte) error {
	if i := bytes.IndexByte(text, 0); i >= 0 {
		return at(fault(diag.Read, "If it is a sheet, it is damaged: restore it, or "+saveUTF8Hint+".",
			"The file holds binary data (a zero byte), so it is not a text sheet."), diag.Place{Line: lineAt(text, i)})
	}
	return nil
}

// utf16Order returns the byte order of UTF-16 data, or nil. With no byte order
// mark it goes by the zero halves of delimiters, digits and line ends.
func utf16Order(data []byte) binary.ByteOrder {
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return binary.LittleEndian
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return binary.BigEndian
	}
	head := data[:min(len(data), 4096)]
	if bytes.IndexByte(head, 0) < 0 {
		return nil
	}
	var little, big int
	for i := 0; i+1 < len(head); i += 2 {
		switch a, b := head[i], head[i+1]; {
		case a == 0 && b == 0:
			return nil
		case b == 0 && a < utf8.RuneSelf:
			little++
		case a == 0 && b < utf8.RuneSelf:
			big++
		}
	}
	switch enough := max(2, len(head)/40); {
	case little >= enough && little > 2*big:
		return binary.LittleEndian
	case big >= enough && big > 2*little:
		return binary.BigEndian
	}
	return nil
}

func decodeUTF16(data []byte, order binary.ByteOrder) ([]byte, error) {
	text := make([]byte, 0, len(data)/2)
	for len(data) >= 2 {
		r, size := rune(order.Uint16(data)), 2
		if utf16.IsSurrogate(r) {
			if len(data) < 4 {
				break
			}
			if r, size = utf16.DecodeRune(r, rune(order.Uint16(data[2:]))), 4; r == utf8.RuneError {
				break
			}
		}
		text, data = utf8.AppendRune(text, r), data[size:]
	}
	if len(data) > 0 {
		return nil, at(fault(diag.Encoding, "Restore the file, or "+saveUTF8Hint+".",
			"The file is UTF-16, but a character in it is broken or cut short."), diag.Place{Line: lineAt(text, len(text))})
	}
	return text, refuseBinary(text)
}

func decodeLegacy(data []byte, declared encoding.Encoding, name string) ([]byte, error) {
	if err := refuseBinary(data); err != nil {
		return nil, err
	}
	text, err := declared.NewDecoder().Bytes(data)
	broken := bytes.IndexRune(text, utf8.RuneError)
	if extra := len(data) - utf8.RuneCount(data); extra > 0 && utf8.Valid(data) {
		// Someone saved the file again as UTF-8. Legacy text passes for UTF-8
		// only by chance: never in practice, save for a few East Asian characters.
		if _, singleByte := declared.(*charmap.Charmap); singleByte || broken >= 0 || extra >= 8 {
			return data, nil
		}
		sample, line := sampleCell(data, bytes.IndexFunc(data, func(r rune) bool { return r >= utf8.RuneSelf }))
		other, _ := declared.NewDecoder().Bytes(sample)
		return nil, at(fault(diag.Encoding, "To settle it, "+saveUTF8Hint+", or set `encoding: utf-8` for this table.",
			"The file is declared as %s, but is valid UTF-8 too: a cell reads %q in one and %q in the other.", name, other, sample),
			diag.Place{Line: line})
	}
	if err != nil || broken >= 0 {
		found := notUTF8(data)
		found.Message = strings.Replace(found.Message, "UTF-8", name+", as `encoding` declares", 1)
		found.Line = lineAt(text, max(broken, 0))
		return nil, found
	}
	return text, nil
}

// lineAt returns the line of an offset, whichever way lines end.
func lineAt(text []byte, offset int) int {
	return 1 + lineEnds(text[:offset])
}

func lineEnds(text []byte) int {
	return bytes.Count(text, []byte("\n")) + bytes.Count(text, []byte("\r")) - bytes.Count(text, []byte("\r\n"))
}
