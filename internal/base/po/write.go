package po

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// Writer makes a new version of a file.
type Writer struct {
	old *File
	out strings.Builder
}

// Rewrite starts with the file's header, or with a new one for the project and the language.
func (f *File) Rewrite(project, language string) *Writer {
	w := &Writer{old: f}
	w.out.Grow(len(f.text))
	header := strings.TrimLeft(f.header.raw, "\n")
	if header == "" {
		header = `msgid ""` + "\n" + spell("msgstr", "Project-Id-Version: "+project+"\nPO-Revision-Date: \nLast-Translator: \n"+
			"Language-Team: \nLanguage: "+language+"\nMIME-Version: 1.0\n"+contentType+"Content-Transfer-Encoding: 8bit\n")
	}
	switch declared := declaredCharset().FindStringSubmatch(header); {
	case declared == nil && !strings.Contains(f.header.Text, "charset="):
		header += "\n" + quote(contentType)
	case declared != nil && !strings.EqualFold(declared[2], "UTF-8"):
		header = declaredCharset().ReplaceAllString(header, "${1}UTF-8")
	}
	w.out.WriteString(header + "\n")
	return w
}

const contentType = "Content-Type: text/plain; charset=UTF-8\n"

// Add writes the entry of a text, with notes for its translator. It keeps the translation and the
// comments of an earlier entry, which may be nil. If that had another ID, its translation becomes fuzzy.
func (w *Writer) Add(context, id string, notes []string, earlier *Entry) {
	s := sections{translation: []string{`msgstr ""`}}
	if earlier != nil {
		s = earlier.sections()
	}
	s.notes = lists.Map(notes, func(note string) string { return strings.TrimSpace("#. " + note) })
	if earlier == nil || earlier.Context != context || earlier.ID != id {
		s.source = []string{spell("msgctxt", context), spell("msgid", id)}
	}
	if earlier != nil && earlier.ID != id && earlier.Text != "" {
		s.makeFuzzy(earlier)
	}
	w.write(s.remarks, s.notes, s.others, s.previous, s.source, s.translation)
}

// AddObsolete keeps an entry that no text has, if a translator wrote anything in it.
func (w *Writer) AddObsolete(e *Entry) {
	s := e.sections()
	if e.Text == "" && !e.Plural && s.remarks == nil {
		return
	}
	previous := lists.Map(s.previous, func(line string) string { return "#~" + line[1:] })
	body := lists.Map(slices.Concat(s.source, s.translation), func(line string) string { return "#~ " + line })
	w.write(s.remarks, s.notes, s.others, previous, body)
}

func (w *Writer) write(sections ...[]string) {
	for _, lines := range sections {
		for _, line := range lines {
			w.out.WriteString("\n")
			w.out.WriteString(line)
		}
	}
	w.out.WriteString("\n")
}

// Bytes ends the file. It is in UTF-8, and its lines end as the old one's did.
func (w *Writer) Bytes() []byte {
	text := w.out.String()
	if w.old.tail != "" {
		text += "\n" + w.old.tail + "\n"
	}
	if w.old.crlf {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return []byte(text)
}

// sections is an entry's lines without #~, in gettext's order.
type sections struct {
	// remarks are a translator's, notes are ours, and others are references and flags.
	remarks, notes, others, previous []string
	source, translation              []string
}

func (e *Entry) sections() (s sections) {
	for written := range strings.SplitSeq(e.raw, "\n") {
		line, obsolete := uncomment(written)
		if obsolete && strings.HasPrefix(written, "#~ ") && strings.HasPrefix(line, `"`) {
			written = written[len("#~ "):]
		} else if obsolete {
			written = line
		}
		section := &s.source
		switch {
		case line == "":
			continue
		case strings.HasPrefix(line, "#."):
			section = &s.notes
		case strings.HasPrefix(line, "#|"):
			section, written = &s.previous, line
		case strings.HasPrefix(line, "#:"), strings.HasPrefix(line, "#,"):
			section, written = &s.others, line
		case line[0] == '#':
			section = &s.remarks
		case s.translation != nil, strings.HasPrefix(line, "msgstr"), strings.HasPrefix(line, "msgid_plural"):
			section = &s.translation
		}
		*section = append(*section, written)
	}
	return s
}

// makeFuzzy marks a translation as that of an earlier entry's text, unless it is marked as that of one earlier still.
func (s *sections) makeFuzzy(earlier *Entry) {
	if !earlier.Fuzzy || s.previous == nil {
		s.previous = strings.Split("#| "+strings.ReplaceAll(spell("msgid", earlier.ID), "\n", "\n#| "), "\n")
	}
	if earlier.Fuzzy {
		return
	}
	// gettext heeds only an entry's last line of flags.
	if last := len(s.others) - 1; last >= 0 && strings.HasPrefix(s.others[last], "#,") {
		s.others[last] = "#, fuzzy" + s.others[last][1:]
	} else {
		s.others = append(s.others, "#, fuzzy")
	}
}

// spell writes a keyword and its text, which has a line for each of its own.
func spell(keyword, text string) string {
	if !strings.Contains(strings.TrimSuffix(text, "\n"), "\n") {
		return keyword + " " + quote(text)
	}
	spelled := keyword + ` ""`
	for line := range strings.Lines(text) {
		spelled += "\n" + quote(line)
	}
	return spelled
}

func quote(text string) string {
	out := append(make([]byte, 0, len(text)+2), '"')
	for _, b := range []byte(text) {
		switch {
		case b >= ' ' && b != '"' && b != '\\':
			out = append(out, b)
		case strings.IndexByte(escapedBytes, b) >= 0:
			out = append(out, '\\', escapeLetters[strings.IndexByte(escapedBytes, b)])
		default:
			out = fmt.Appendf(out, `\%03o`, b)
		}
	}
	return string(append(out, '"'))
}
