package ingest

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rulesheet/rulesheet/internal/base/charset"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// readText reads a CSV or TSV file, rewriting data as it goes.
func readText(name string, data []byte, opts Options) (*Sheet, error) {
	text, err := charset.Decode(data, opts.Encoding)
	if err != nil {
		return nil, err
	}
	if len(text) > maxTextSize {
		return nil, tooMuchText.Err()
	}
	// DOS programs end a file with Ctrl-Z.
	text = bytes.TrimSuffix(bytes.TrimLeft(text, charset.Mark), []byte("\x1a"))
	if err := findConflict(text); err != nil {
		return nil, err
	}

	firstLine := 1
	delimiter, rest, found := cutSepLine(text)
	if found {
		text, firstLine = rest, 2
	}
	switch {
	case opts.Delimiter != 0:
		delimiter = opts.Delimiter
	case !found:
		delimiter = detectDelimiter(name, text)
	}
	if !isDelimiter(delimiter) {
		return nil, unreadable(message.New("{delimiter} cannot separate cells.", strconv.QuoteRune(delimiter)),
			message.New(`Use ",", ";" or a tab.`)).Err()
	}
	scanner := newTextScanner(text, delimiter, firstLine)
	if err := scanner.scan(); err != nil {
		return nil, err
	}
	return scanner.sheet(), nil
}

func isDelimiter(r rune) bool {
	return utf8.ValidRune(r) && !strings.ContainsRune("\x00\"\r\n\ufffd", r)
}

// cutSepLine removes Excel's "sep=;" line, which other programs may have
// quoted, or padded with delimiters.
func cutSepLine(text []byte) (delimiter rune, rest []byte, found bool) {
	head := text[:min(len(text), maxColumns+16)]
	if end := bytes.IndexAny(head, "\r\n"); end >= 0 {
		head = head[:end]
	}
	line := bytes.TrimPrefix(head, []byte(`"`))
	if len(line) < 5 || !bytes.EqualFold(line[:4], []byte("sep=")) {
		return 0, nil, false
	}
	delimiter, size := utf8.DecodeRune(line[4:])
	if len(bytes.Trim(line[4+size:], `" `+string(delimiter))) > 0 {
		return 0, nil, false
	}
	return delimiter, text[len(head)+lineEndSize(text[len(head):]):], true
}

// lineEndSize returns the length of the line end that text starts with.
func lineEndSize(text []byte) int {
	switch {
	case len(text) > 1 && text[0] == '\r' && text[1] == '\n':
		return 2
	case len(text) > 2 && text[0] == '\r' && text[1] == '\r' && text[2] == '\n':
		return 3 // CRLF that Windows converted a second time
	case len(text) > 0 && (text[0] == '\r' || text[0] == '\n'):
		return 1
	}
	return 0
}

// findConflict reports the first of git's conflict markers, if there is one.
func findConflict(text []byte) error {
	for _, marker := range []string{"<<<<<<<", ">>>>>>>"} {
		for from := 0; ; {
			i := bytes.Index(text[from:], []byte(marker))
			if i < 0 {
				break
			}
			i += from
			from = i + len(marker)
			startsLine := i == 0 || text[i-1] == '\n' || text[i-1] == '\r'
			if startsLine && (from == len(text) || strings.IndexByte(" \r\n", text[from]) >= 0) {
				return errorAt(diag.Place{Line: charset.LineAt(text, i)}, unreadable(
					message.New("The file has git's conflict markers ({marker}) from an unfinished merge.", marker),
					message.New("Finish the merge: keep the right rows, and delete the <<<<<<<, ======= and >>>>>>> lines.")))
			}
		}
	}
	return nil
}
