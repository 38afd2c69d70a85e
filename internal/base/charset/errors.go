package charset

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// common lists the encodings in which Excel saves a plain CSV, by region.
var common = []string{"gb18030", "big5", "shift_jis", "euc-kr", "windows-1252", "windows-1251"}

func errorAt(line int, text, hint message.Text) error {
	return problem.Problem{Code: diag.Encoding, Message: text, Hint: hint, Place: diag.Place{Line: line}}.Err()
}

func refuseBinary(text []byte) error {
	i := bytes.IndexByte(text, 0)
	if i < 0 {
		return nil
	}
	return problem.Problem{
		Code: diag.Read, Place: diag.Place{Line: LineAt(text, i)},
		Message: message.New("The file holds binary data (a zero byte), so it is not a text sheet."),
		Hint:    message.New(`If it is a sheet, it is damaged: restore it, or save it from Excel as "CSV UTF-8".`),
	}.Err()
}

// undecodable reports a file that is neither UTF-8 nor in the declared encoding, if it has one.
func undecodable(data []byte, declared string, line int) error {
	bad := firstInvalid(data)
	if before := data[:bytes.LastIndexAny(data[:bad], "\r\n")+1]; utf8.RuneCount(before) < len(before) {
		text := message.New("The file is not UTF-8.")
		if declared != "" {
			text = message.New("The file is not {encoding}, as `encoding` declares.", declared)
		}
		mixed := message.New("It starts as UTF-8, but line {line} was added in another encoding.", LineAt(data, bad))
		return errorAt(line, message.Join(text, mixed),
			message.New(`Type that line's text again, and save it from Excel as "CSV UTF-8".`))
	}
	var readings []message.Text
	for _, name := range common {
		readings = append(readings, message.New("{text:quoted} in {encoding}", sampleCell(data, bad, name), name))
	}
	text := message.New("The file is not UTF-8. One of its cells reads {readings:commas}.", readings)
	if declared != "" {
		text = message.New("The file is not {encoding}, as `encoding` declares. One of its cells reads {readings:commas}.",
			declared, readings)
	}
	return errorAt(line, text, message.New(
		"If one is right, add it to the project file, as in `encoding: gb18030` (for `rulesheet cat`, `--encoding gb18030`); or save it from Excel as \"CSV UTF-8\"."))
}

func ambiguous(data []byte, declared string) error {
	first := bytes.IndexFunc(data, func(r rune) bool { return r >= utf8.RuneSelf })
	text := message.New(
		"The file is declared as {encoding}, but is valid UTF-8 too: a cell reads {declared:quoted} in one and {plain:quoted} in the other.",
		declared, sampleCell(data, first, declared), sampleCell(data, first, "utf-8"))
	return errorAt(LineAt(data, first), text, message.New(
		"To settle it, save it from Excel as \"CSV UTF-8\", or set `encoding: utf-8` for this table (for `rulesheet cat`, leave out --encoding)."))
}

// firstInvalid returns the offset of the first byte that is not UTF-8, or the length.
func firstInvalid(data []byte) (offset int) {
	for offset < len(data) {
		r, size := utf8.DecodeRune(data[offset:])
		if r == utf8.RuneError && size == 1 {
			break
		}
		offset += size
	}
	return offset
}

// sampleCell reads a little of the cell around an offset in the named encoding.
// No legacy encoding uses a delimiter's byte inside a character.
func sampleCell(data []byte, offset int, name string) string {
	const edges = ",;\t\r\n\""
	start := max(offset-20, bytes.LastIndexAny(data[:offset], edges)+1)
	end := offset
	for end < min(len(data), offset+200) && strings.IndexByte(edges, data[end]) < 0 {
		end++
	}
	text, _ := convert(data[start:end], name)
	return fmt.Sprintf("%.32s", text)
}
