// Package charset turns a text sheet's bytes into UTF-8, or says where they cannot be read.
package charset

import (
	"bytes"
	"cmp"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/rulesheet/rulesheet/internal/base/message"
)

// Mark is the byte order mark, in UTF-8.
const Mark = "\ufeff"

// Name returns the WHATWG name for a label, or "" if that encoding cannot be read.
func Name(label string) string {
	found, err := htmlindex.Get(label)
	if err != nil || found == encoding.Replacement {
		return ""
	}
	name, _ := htmlindex.Name(found)
	return name
}

// Decode returns a file as UTF-8; its error is a *diag.Diagnostic. A byte order mark outranks
// the declared label, so one setting serves a folder in which some files were converted.
func Decode(data []byte, label string) ([]byte, error) {
	name := Name(cmp.Or(label, "utf-8"))
	switch {
	case name == "":
		return nil, errorAt(0, message.New("{label:quoted} is not a known encoding.", label),
			message.New("Use a name such as gb18030, shift_jis, euc-kr or windows-1252."))
	case bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")), bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")):
		return nil, errorAt(0, message.New("The file is UTF-32, which cannot be read."),
			message.New(`Open it and save it from Excel as "CSV UTF-8".`))
	case bytes.HasPrefix(data, []byte(Mark)):
		name = "utf-8"
	}
	name = cmp.Or(UTF16(data), name)
	if name == "utf-16le" || name == "utf-16be" {
		return fromUTF16(data, name)
	}
	if err := refuseBinary(data); err != nil {
		return nil, err
	}
	switch {
	case name != "utf-8":
		return fromLegacy(data, name)
	case !utf8.Valid(data):
		return nil, undecodable(data, "", LineAt(data, firstInvalid(data)))
	}
	return data, nil
}

// convert writes U+FFFD for bytes that mean nothing in the named encoding. x/text reports no error for them.
func convert(data []byte, name string) ([]byte, encoding.Encoding) {
	found, _ := htmlindex.Get(name)
	text, _ := found.NewDecoder().Bytes(data)
	return text, found
}

func fromUTF16(data []byte, name string) ([]byte, error) {
	text, utf16 := convert(data, name)
	if bytes.ContainsRune(text, utf8.RuneError) {
		// A U+FFFD that the file really holds gives the same bytes back.
		if again, _ := utf16.NewEncoder().Bytes(text); !bytes.Equal(again, data) {
			sound := 0
			for sound < min(len(again), len(data)) && again[sound] == data[sound] {
				sound++
			}
			before, _ := convert(data[:sound], name)
			return nil, errorAt(LineAt(before, len(before)),
				message.New("The file is UTF-16, but a character in it is broken or cut short."),
				message.New(`Restore the file, or save it from Excel as "CSV UTF-8".`))
		}
	}
	return text, refuseBinary(text)
}

func fromLegacy(data []byte, name string) ([]byte, error) {
	text, declared := convert(data, name)
	broken := bytes.IndexRune(text, utf8.RuneError)
	if extra := len(data) - utf8.RuneCount(data); extra > 0 && utf8.Valid(data) {
		// Someone saved the file again as UTF-8. Legacy text passes for UTF-8
		// only by chance: never in practice, save for a few East Asian characters.
		if _, singleByte := declared.(*charmap.Charmap); singleByte || broken >= 0 || extra >= 8 {
			return data, nil
		}
		return nil, ambiguous(data, name)
	}
	if broken >= 0 {
		return nil, undecodable(data, name, LineAt(text, broken))
	}
	return text, nil
}

// UTF16 returns "utf-16le" or "utf-16be" for UTF-16 data, and otherwise "". With no
// byte order mark it goes by the zero halves of delimiters, digits and line ends.
func UTF16(data []byte) string {
	head := data[:min(len(data), 4096)]
	switch {
	case bytes.HasPrefix(head, []byte("\xff\xfe")):
		return "utf-16le"
	case bytes.HasPrefix(head, []byte("\xfe\xff")):
		return "utf-16be"
	}
	var little, big int
	for i := 0; i+1 < len(head); i += 2 {
		switch a, b := head[i], head[i+1]; {
		case a == 0 && b == 0:
			return ""
		case b == 0 && a < utf8.RuneSelf:
			little++
		case a == 0 && b < utf8.RuneSelf:
			big++
		}
	}
	switch enough := max(2, len(head)/40); {
	case little >= enough && little > 2*big:
		return "utf-16le"
	case big >= enough && big > 2*little:
		return "utf-16be"
	}
	return ""
}

// LineAt returns the line of an offset, counted from 1, whichever way lines end.
func LineAt(text []byte, offset int) int {
	text = text[:offset]
	return 1 + bytes.Count(text, []byte("\n")) + bytes.Count(text, []byte("\r")) - bytes.Count(text, []byte("\r\n"))
}
