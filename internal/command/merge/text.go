package merge

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/command/merge/internal/align"
)

func (j *job) mergeText(books [3]*ingest.Book) ([]byte, error) {
	var files [3]*textFile
	for _, side := range versions {
		file, err := j.readText(books[side], j.data[side])
		if err != nil {
			return nil, unreadable(side, err)
		}
		files[side] = file
	}
	if books[base] == nil {
		files[base].textForm = files[theirs].textForm
	}
	m, err := j.plan("", each(files, func(f *textFile) *sheet { return &f.sheet }),
		func(side align.Side, row, col int) string { return files[side].value(row, col).Text })
	if err != nil {
		return nil, err
	}
	forms := each(files, func(f *textFile) textForm { return f.textForm })
	w := &textWriter{sheetMerge: m, files: files, textForm: mergeForms(forms)}
	return w.encode(w.text())
}

// mergeForms keeps our way of writing the file, save where only they changed it.
func mergeForms(forms [3]textForm) textForm {
	pick := func(trait func(textForm) string) textForm {
		side, _ := choose(each(forms, trait))
		return forms[side]
	}
	form := pick(func(f textForm) string { return f.delimiter + f.preamble })
	coded := pick(func(f textForm) string { return f.encoding + f.bom })
	form.encoding, form.bom = coded.encoding, coded.bom
	form.lineEnd = pick(func(f textForm) string { return f.lineEnd }).lineEnd
	return form
}

// textWriter writes a merged text sheet, with each field spelled as it was wherever it can be.
type textWriter struct {
	*sheetMerge
	textForm
	files [3]*textFile
}

func (w *textWriter) text() []byte {
	own := w.files[ours]
	out := []byte(w.bom + w.preamble)
	rows := slices.Clip(w.Rows.Lines)
	for i := len(own.Rows); i < len(own.lines); i++ {
		rows = append(rows, align.Line{none, i, none})
	}
	for r, row := range rows {
		fields := each([3]align.Side(versions), func(side align.Side) []string { return w.files[side].fields(row[side]) })
		cells := make([]string, w.width(row, fields))
		for c, col := range w.Cols.Lines {
			if field := w.field(position{r, c}, row, col, fields); field != "" {
				cells = append(cells, make([]string, max(0, c+1-len(cells)))...)
				cells[c] = field
			}
		}
		out = append(out, strings.Join(cells, w.delimiter)...)
		switch {
		case r == len(rows)-1 && !own.endsInLineEnd():
		case row[ours] != none && w.lineEnd == own.lineEnd && own.lines[row[ours]].end != "":
			out = append(out, own.lines[row[ours]].end...)
		default:
			out = append(out, w.lineEnd...)
		}
	}
	return append(out, own.ending...)
}

// width returns how many fields a row has at least: a full row stays full, and a short one short.
func (w *textWriter) width(row align.Line, fields [3][]string) (width int) {
	side := row.Holder()
	if row.IsTwin() && len(fields[theirs]) > len(fields[ours]) && len(fields[ours]) == 1 {
		side = theirs
	}
	switch count, full := len(fields[side]), w.files[side].width; {
	case count == 1 && fields[side][0] == "":
		return 0
	case count >= full:
		return len(w.Cols.Lines) + count - full
	}
	for col := range fields[side] {
		width = max(width, w.Cols.To(side, col)+1)
	}
	return width
}

func (w *textWriter) field(at position, row, col align.Line, fields [3][]string) string {
	side, ok := decide(w.sheetMerge, row, col, w.hashes(row, col))
	if !ok {
		w.mark(at)
	}
	if marker := w.markers[at]; marker != "" {
		// In quotes it cannot be taken for one of git's own lines.
		return w.quoted(marker)
	}
	spelling := func(side align.Side) string {
		if uint(col[side]) < uint(len(fields[side])) {
			return fields[side][col[side]]
		}
		return ""
	}
	from, own, field := w.files[side], w.files[ours], spelling(side)
	if from.delimiter == w.delimiter && from.lineEnd == w.lineEnd && (side == ours || from.quotesAll == own.quotesAll) {
		return field
	}
	text := from.value(row[side], col[side]).Text
	if w.quotesAll || strings.ContainsAny(text, "\"\r\n"+w.delimiter) {
		return w.quoted(text)
	}
	return text
}

func (w *textWriter) quoted(text string) string {
	return `"` + strings.ReplaceAll(strings.ReplaceAll(text, `"`, `""`), "\n", w.lineEnd) + `"`
}

func (w *textWriter) encode(text []byte) ([]byte, error) {
	if w.encoding == "utf-8" {
		return text, nil
	}
	encoding, _ := htmlindex.Get(w.encoding)
	data, err := encoding.NewEncoder().Bytes(text)
	if again, _ := encoding.NewDecoder().Bytes(data); err != nil || !bytes.Equal(again, text) {
		return nil, refuse("The merged sheet has a character that its encoding, {encoding}, cannot hold.", w.encoding)
	}
	return data, nil
}
