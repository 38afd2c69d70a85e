package po

import (
	"bytes"
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/rulesheet/rulesheet/internal/base/charset"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/diag"
)

var declaredCharset = lazy.Regexp(`(?i)(Content-Type:[^\n]*charset=)([\w.:-]+)`)

// Parse reads a file. It keeps the data, which must not change afterwards.
func Parse(data []byte) *File {
	f := &File{}
	f.decode(data)
	if f.Fault == nil {
		f.Entries = make([]Entry, 0, strings.Count(f.text, "\n")/4+1)
		f.hashes = make([]hash, 0, cap(f.Entries))
		(&reader{File: f, backslash: -1}).read()
	}
	if f.Fault == nil {
		if repeat, first := f.index(); repeat != nil {
			f.fail(int(repeat.Line), message.New("This entry has the same msgctxt and msgid as the one at line {line}.", first.Line),
				message.New("Keep the right translation, and delete the other entry."))
		}
	}
	if f.Fault != nil {
		f.Entries = nil
	}
	return f
}

func (f *File) fail(line int, text, hint message.Text) {
	if f.Fault == nil {
		f.Fault = &problem.Problem{Code: diag.Read, Place: diag.Place{Line: line}, Message: text, Hint: hint, Essential: true}
	}
}

func (f *File) decode(data []byte) {
	label := "UTF-8"
	head, _, _ := bytes.Cut(data, []byte("\nmsgctxt"))
	// A template has the word CHARSET, and ASCII is a part of UTF-8.
	if found := declaredCharset().FindSubmatch(head); found != nil && !bytes.Equal(found[2], []byte("CHARSET")) {
		label = string(found[2])
	}
	if strings.HasSuffix(strings.ToUpper(label), "ASCII") {
		label = "UTF-8"
	}
	text, err := charset.Decode(data, label)
	if err != nil {
		line := 1
		if cause, ok := errors.AsType[*diag.Diagnostic](err); ok {
			line = max(1, cause.Line)
		}
		f.fail(line, message.New("The file cannot be read as {charset}.", label),
			message.New("Save it as UTF-8, with charset=UTF-8 in its header."))
		f.Fault.Code = diag.Encoding
		return
	}
	f.text = strings.TrimPrefix(unsafe.String(unsafe.SliceData(text), len(text)), charset.Mark)
	if strings.Contains(f.text, "\r") {
		f.crlf = strings.Contains(f.text, "\r\n")
		f.text = strings.ReplaceAll(strings.ReplaceAll(f.text, "\r\n", "\n"), "\r", "\n")
	}
}

// keyword is one of an entry's parts, in the order in which they come.
type keyword uint8

const (
	none keyword = iota
	msgctxt
	msgid
	msgidPlural
	msgstr
	msgstrForm
)

// reader takes a file line by line.
type reader struct {
	*File
	// line is the number of the one at hand, which starts at the offset at.
	line, at int
	// backslash is the offset of the next one, or the text's length.
	backslash int
	// The entry at hand starts at the offset start, and its last string ends at end.
	entry      Entry
	start, end int
	// last is its latest keyword, from the line lastLine. pieces holds the strings after that.
	last     keyword
	lastLine int
	pieces   []string
	forms    int
}

func (r *reader) read() {
	for r.at < len(r.text) && r.Fault == nil {
		if r.backslash < r.at {
			before, _, _ := strings.Cut(r.text[r.at:], `\`)
			r.backslash = r.at + len(before)
		}
		if r.readPlainEntry() {
			continue
		}
		line, _, _ := strings.Cut(r.text[r.at:], "\n")
		size := len(line)
		r.line++
		r.readLine(line, r.at+size)
		r.at += size + 1
	}
	r.finish()
	r.tail = strings.TrimSpace(r.text[r.start:])
}

// readPlainEntry takes three lines at once if they have no escapes and a blank line follows, as with most entries.
func (r *reader) readPlainEntry() bool {
	rest := r.text[r.at:r.backslash]
	var texts [3]string
	for i, start := range [...]string{`msgctxt "`, "\"\nmsgid \"", "\"\nmsgstr \""} {
		if !strings.HasPrefix(rest, start) {
			return false
		}
		rest = rest[len(start):]
		size := max(0, strings.IndexByte(rest, '"'))
		texts[i], rest = rest[:size], rest[size:]
	}
	end := r.backslash - len(rest) + 1
	isWhole := strings.HasPrefix(rest, "\"\n\nm") || strings.HasPrefix(rest, "\"\n\n#")
	if !isWhole || texts[0] == "" || strings.Count(r.text[r.at:end], "\n") != 2 {
		return false
	}
	r.finish()
	r.add(Entry{
		Context: texts[0], ID: texts[1], Text: texts[2], raw: r.text[r.start:end], Line: int32(r.line + 3), Fuzzy: r.entry.Fuzzy,
	})
	r.entry.Fuzzy, r.start, r.at, r.line = false, end, end+2, r.line+4
	return true
}

func (r *reader) add(e Entry) {
	r.Entries = append(r.Entries, e)
	r.hashes = append(r.hashes, hashOf(e.Context, e.ID))
}

func (r *reader) readLine(line string, end int) {
	line, obsolete := uncomment(line)
	if line == "" {
		return
	}
	if line[0] == '#' {
		r.finish()
		r.entry.Fuzzy = r.entry.Fuzzy || strings.HasPrefix(line, "#,") && isFuzzy(line)
		return
	}
	quote := 0
	for quote < len(line) && line[quote] != '"' {
		quote++
	}
	if quote > 0 {
		r.readKeyword(line[:quote], obsolete)
	}
	switch {
	case r.last == none:
		r.fail(r.line, message.New("This string belongs to no entry."), message.New("Put it under its msgid or msgstr, or delete it."))
	case obsolete != r.entry.Obsolete:
		r.fail(r.line, message.New("Only some lines of this entry start with #~."), message.New("Put #~ on all of them, or on none."))
	}
	for rest := line[quote:]; rest != "" && r.Fault == nil; {
		rest = r.readString(rest)
	}
	r.end = end
}

// uncomment takes the indent and the mark of an obsolete entry off a line.
func uncomment(line string) (_ string, obsolete bool) {
	line = unindent(line)
	if !strings.HasPrefix(line, "#~") {
		return line, false
	}
	if strings.HasPrefix(line, "#~|") {
		return "#" + line[2:], true
	}
	return unindent(line[2:]), true
}

func unindent(text string) string {
	for text != "" && (text[0] == ' ' || text[0] == '\t') {
		text = text[1:]
	}
	return text
}

func flagsOf(line string) []string {
	return strings.FieldsFunc(line[len("#,"):], func(r rune) bool { return r == ',' })
}

func isFuzzy(flags string) bool {
	for _, flag := range flagsOf(flags) {
		if strings.TrimSpace(flag) == "fuzzy" {
			return true
		}
	}
	return false
}

func (r *reader) keywordOf(word string) keyword {
	switch word {
	case "msgctxt":
		return msgctxt
	case "msgid":
		return msgid
	case "msgstr":
		return msgstr
	case "msgid_plural":
		return msgidPlural
	case "msgstr[" + strconv.Itoa(r.forms) + "]":
		r.forms++
		return msgstrForm
	}
	return none
}

func (r *reader) readKeyword(word string, obsolete bool) {
	for word[len(word)-1] == ' ' || word[len(word)-1] == '\t' {
		word = word[:len(word)-1]
	}
	next := r.keywordOf(word)
	if next == msgctxt || next == msgid && r.last != msgctxt {
		r.finish()
		r.entry.Obsolete = obsolete
	}
	switch {
	case next == none && (strings.HasPrefix(word, "<<<<<<<") || strings.HasPrefix(word, "=======")):
		r.fail(r.line, message.New("The file has a conflict that a merge left."),
			message.New("Keep one side of it, and delete the other with the marks."))
	case next == none:
		r.fail(r.line, message.New("The line starts with {found:quoted}, where msgctxt, msgid, msgstr, a quote or # belongs.", word),
			message.New("Put each text in straight double quotes, on every line that it takes."))
	case (next == msgidPlural || next == msgstr) && r.last != msgid, next == msgstrForm && r.last != msgidPlural && r.last != next:
		r.fail(r.line, message.New("This {keyword} is out of place.", word),
			message.New("An entry is a msgctxt, a msgid and a msgstr, in that order."))
	}
	r.store()
	if next >= msgstr && r.entry.Line == 0 {
		r.entry.Line = int32(r.line)
	}
	r.last, r.lastLine = next, r.line
}

// store gives the entry the strings of its latest keyword.
func (r *reader) store() {
	text := ""
	switch {
	case len(r.pieces) == 1:
		text = r.pieces[0]
	case len(r.pieces) > 1:
		text = strings.Join(r.pieces, "")
	case r.last != none:
		r.fail(r.lastLine, message.New("This line has no text in quotes."), message.New(`Add it, or "" for none.`))
	}
	r.pieces = r.pieces[:0]
	switch r.last {
	case msgctxt:
		r.entry.Context = text
	case msgid:
		r.entry.ID = text
	case msgstr:
		r.entry.Text = text
	case msgidPlural:
		r.entry.Plural = true
	default:
	}
}

// finish ends the entry at hand, if it has begun.
func (r *reader) finish() {
	if r.last == none {
		return
	}
	r.store()
	if r.last < msgstr {
		r.fail(r.lastLine, message.New("The entry ends here, with no msgstr."),
			message.New(`Add msgstr "" under its msgid. If the file was cut short, get it again.`))
	}
	r.entry.raw = r.text[r.start:r.end]
	if r.entry.Context == "" && r.entry.ID == "" && r.header.raw == "" && !r.entry.Obsolete {
		r.header = r.entry
	} else {
		r.add(r.entry)
	}
	r.entry, r.start, r.last, r.forms = Entry{}, r.end, none, 0
}

// readString takes one string in quotes off the rest of a line.
func (r *reader) readString(line string) (rest string) {
	if line[0] != '"' {
		r.fail(r.line, message.New("{found:quoted} comes after the closing quote.", line),
			message.New(`Write a quote inside a text as \".`))
		return ""
	}
	text, rest, closed := strings.Cut(line[1:], `"`)
	if strings.Contains(text, `\`) {
		text, rest, closed = r.unescape(line[1:])
	}
	if !closed {
		r.fail(r.line, message.New("The text has no closing quote."),
			message.New(`End each line of a text with a quote, and write a line break as \n.`))
	}
	r.pieces = append(r.pieces, text)
	return unindent(rest)
}

const escapeLetters, escapedBytes = `ntrabfv\"`, "\n\t\r\a\b\f\v\\\""

var numericEscape = lazy.Regexp(`^(?:[0-7]{1,3}|x[0-9a-fA-F]{1,2})`)

// unescape is strings.Cut at the closing quote, for a text with escapes.
func (r *reader) unescape(line string) (text, rest string, closed bool) {
	plain := make([]byte, 0, len(line))
	for at := 0; at < len(line); at++ {
		switch {
		case line[at] == '"':
			if !utf8.Valid(plain) {
				r.fail(r.line, message.New("The escapes in this text make no UTF-8."), message.New("Type the letters themselves."))
			}
			return string(plain), line[at+1:], true
		case line[at] != '\\' || at+1 == len(line):
			plain = append(plain, line[at])
		case strings.IndexByte(escapeLetters, line[at+1]) >= 0:
			at++
			plain = append(plain, escapedBytes[strings.IndexByte(escapeLetters, line[at])])
		default:
			digits := numericEscape().FindString(line[at+1:])
			code, err := strconv.ParseUint("0"+digits, 0, 8)
			if digits == "" || err != nil {
				next, _ := utf8.DecodeRuneInString(line[at+1:])
				r.fail(r.line, message.New("The text has {escape}, which is no escape.", `\`+string(next)),
					message.New(`Type \n for a line break, \" for a quote, and \\ for a backslash.`))
			}
			at += len(digits)
			plain = append(plain, byte(code))
		}
	}
	return "", "", false
}
