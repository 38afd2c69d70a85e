package csharp

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
)

// writer gathers indented lines of source.
type writer struct {
	text  []byte
	depth int
}

func (w *writer) line(format string, args ...any) {
	w.text = append(w.text, strings.Repeat("    ", w.depth)...)
	w.text = append(fmt.Appendf(w.text, format, args...), '\n')
}

// gap leaves a blank line, unless a block has just opened.
func (w *writer) gap() {
	if !bytes.HasSuffix(w.text, []byte(" {\n")) {
		w.text = append(w.text, '\n')
	}
}

func (w *writer) block(head string, body func()) { w.braces(head, "}", body) }

// braces is a block with its own last line.
func (w *writer) braces(head, end string, body func()) {
	w.line("%s", head)
	w.line("{")
	w.depth++
	body()
	w.depth--
	w.line("%s", end)
}

// member writes one with an expression for its body, on two lines if one would be long.
func (w *writer) member(head, expression string) {
	const width = 120
	if 4*w.depth+len(head)+len(expression) < width {
		w.line("%s => %s;", head, expression)
		return
	}
	w.line("%s =>", head)
	w.line("    %s;", expression)
}

// summary starts a declaration with its comment.
func (w *writer) summary(format string, args ...any) { w.documented(fmt.Sprintf(format, args...), "") }

var xmlEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// documented starts a declaration with our own text, wrapped, and then a user's doc. Either may be empty.
func (w *writer) documented(text, doc string) {
	w.gap()
	switch lines := append(emit.Wrap(emit.Inert(text), 100), emit.DocLines(doc)...); len(lines) {
	case 0:
	case 1:
		w.line("/// <summary>%s</summary>", xmlEscapes.Replace(lines[0]))
	default:
		w.line("/// <summary>")
		for _, line := range lines {
			w.line("%s", strings.TrimSpace("/// "+xmlEscapes.Replace(line)))
		}
		w.line("/// </summary>")
	}
}

// quoted is a string literal.
func quoted(text string) string {
	literal := []byte{'"'}
	for _, unit := range utf16.Encode([]rune(text)) {
		switch r := rune(unit); {
		case r == '"' || r == '\\':
			literal = append(literal, '\\', byte(r))
		case unicode.IsPrint(r):
			literal = append(literal, string(r)...)
		default:
			literal = fmt.Appendf(literal, `\u%04X`, unit)
		}
	}
	return string(append(literal, '"'))
}

func commas(parts ...string) string { return strings.Join(parts, ", ") }
