package merge

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/charset"
)

// textForm is how a text sheet is written, whatever it holds.
type textForm struct {
	// bom is the byte order mark, and preamble a "sep=" line.
	encoding, bom, preamble string
	delimiter, lineEnd      string
	quotesAll               bool
}

// textFile is one version of a text sheet, with its fields as they are spelled.
type textFile struct {
	sheet
	textForm
	lines []textLine
	// width is the number of columns up to the last that holds anything.
	width int
	// ending is the Ctrl-Z that DOS programs write.
	ending string
}

// textLine is a row, which may run over several lines of the file.
type textLine struct {
	fields []string
	end    string
}

func (f *textFile) fields(row int) []string {
	if row == none {
		return nil
	}
	return f.lines[row].fields
}

func (f *textFile) endsInLineEnd() bool {
	return len(f.lines) == 0 || f.lines[len(f.lines)-1].end != ""
}

// readText takes the values from ingest, and then finds each one's spelling. A nil book is an empty file.
func (j *job) readText(book *ingest.Book, data []byte) (*textFile, error) {
	f := &textFile{}
	if book == nil {
		return f, nil
	}
	read, err := book.Sheet("")
	if err != nil {
		return nil, err
	}
	read, outline := j.tables.outlineText(read, data)
	f.sheet, err = newSheet(read)
	if err != nil {
		return nil, err
	}
	f.Outline, f.delimiter = outline, string(read.Delimiter)
	declared := j.tables.options.Encoding
	decoded, _ := charset.Decode(data, declared) // as ingest has just done
	f.encoding = cmp.Or(charset.UTF16(data), charset.Name(cmp.Or(declared, "utf-8")))
	if bytes.Equal(decoded, data) && utf8.RuneCount(data) < len(data) {
		f.encoding = "utf-8"
	}
	text := strings.TrimLeft(string(decoded), charset.Mark)
	f.bom = string(decoded[:len(decoded)-len(text)])
	if rest, found := strings.CutSuffix(text, "\x1a"); found {
		text, f.ending = rest, "\x1a"
	}
	if read.Len() > 0 && read.Row(0).Line() > read.Row(0).Number() {
		end := strings.IndexAny(text, "\r\n")
		f.preamble = text[:end+len(lineEnd(text[end:]))]
	}
	f.split(text[len(f.preamble):])
	return f, nil
}

func lineEnd(text string) string {
	for _, end := range []string{"\r\n", "\r\r\n", "\r", "\n"} {
		if strings.HasPrefix(text, end) {
			return end
		}
	}
	return ""
}

func (f *textFile) split(text string) {
	f.quotesAll = text != ""
	for next := 0; text != ""; {
		var values ingest.Row
		if next < f.read.Len() && f.read.Row(next).Number() == len(f.lines)+1 {
			values = f.read.Row(next)
			next++
		}
		line := textLine{fields: make([]string, 0, values.Width())}
		for more := true; more; {
			value := values.Cell(len(line.fields) + 1).Text
			field := text[:f.fieldSize(text, value)]
			line.fields = append(line.fields, field)
			if value != "" {
				f.width = max(f.width, len(line.fields))
				f.quotesAll = f.quotesAll && field != value
			}
			text, more = strings.CutPrefix(text[len(field):], f.delimiter)
		}
		line.end = lineEnd(text)
		f.lineEnd = cmp.Or(f.lineEnd, line.end)
		f.lines, text = append(f.lines, line), text[len(line.end):]
	}
	f.lineEnd = cmp.Or(f.lineEnd, "\n")
	for len(f.Rows) > 0 && !slices.ContainsFunc(f.Rows[len(f.Rows)-1], func(cell uint64) bool { return cell != 0 }) {
		f.Rows = f.Rows[:len(f.Rows)-1]
	}
}

// fieldSize measures the field that a text starts with, given its value.
func (f *textFile) fieldSize(text, value string) int {
	ends := func(rest string) bool {
		return rest == "" || rest[0] == '\r' || rest[0] == '\n' || strings.HasPrefix(rest, f.delimiter)
	}
	if rest, isBare := strings.CutPrefix(text, value); isBare && ends(rest) && !strings.HasPrefix(text, `"`) {
		return len(value)
	}
	size := 0
	for range 2 + 2*strings.Count(value, `"`) {
		size += strings.IndexByte(text[size:], '"') + 1
	}
	for !ends(text[size:]) {
		size++
	}
	return size
}
