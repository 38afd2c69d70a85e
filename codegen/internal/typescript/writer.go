package typescript

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
)

// width is where comments and long lists are broken.
const width = 100

// writer indents lines of source.
type writer struct {
	bytes.Buffer
	depth int
}

func newWriter() *writer {
	w := &writer{}
	w.WriteString(header)
	return w
}

// verticalTilde is the one letter that an identifier cannot hold. No name has the $ that stands for it.
const verticalTilde = '\u2e2f'

func (w *writer) line(format string, args ...any) {
	text := strings.ReplaceAll(fmt.Sprintf(format, args...), string(verticalTilde), "$")
	w.WriteString(strings.Repeat("  ", w.depth) + text + "\n")
}

// blank leaves an empty line, unless a block has just started.
func (w *writer) blank() {
	if !bytes.HasSuffix(w.Bytes(), []byte("{\n")) {
		w.WriteByte('\n')
	}
}

func (w *writer) open(format string, args ...any) {
	w.line(format, args...)
	w.depth++
}

func (w *writer) close(end string) {
	w.depth--
	w.line("%s", end)
}

// method writes one whose body is some lines.
func (w *writer) method(summary, signature string, body ...string) {
	w.blank()
	w.doc(summary, "")
	w.open("%s {", signature)
	for _, line := range body {
		w.line("%s", line)
	}
	w.close("}")
}

// tag finds what tools would take for a tag or a directive, such as @ts-ignore or @internal.
var tag = lazy.Regexp(`@([A-Za-z_])`)

// doc writes our summary and then the user's doc. Either may be empty.
func (w *writer) doc(summary, doc string) {
	lines := emit.Wrap(emit.Inert(summary), width)
	if own := emit.DocLines(doc); lines != nil && own != nil {
		lines = append(append(lines, ""), own...)
	} else {
		lines = append(lines, own...)
	}
	for i, line := range lines {
		lines[i] = tag().ReplaceAllString(strings.ReplaceAll(line, "*/", `*\/`), "&#64;$1")
	}
	switch len(lines) {
	case 0:
	case 1:
		w.line("/** %s */", lines[0])
	default:
		w.line("/**")
		for _, line := range lines {
			w.line("%s", strings.TrimRight(" * "+line, " "))
		}
		w.line(" */")
	}
}

// quote writes a string literal, with an escape for whatever cannot be seen.
func quote(text string) string {
	out := []byte{'"'}
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case unicode.IsPrint(r) && r != verticalTilde:
			out = append(out, string(r)...)
		default:
			out = fmt.Appendf(out, `\u{%x}`, r)
		}
	}
	return string(append(out, '"'))
}
