package lua

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
)

var (
	keywords   = strings.Fields("and break do else elseif end false for function goto if in local nil not or repeat return then true until while")
	identifier = lazy.Regexp(`^[A-Za-z_][A-Za-z0-9_]*$`)
)

func isName(name string) bool {
	return identifier().MatchString(name) && !slices.Contains(keywords, name)
}

// key spells a name where a table's constructor gives a field.
func key(name string) string {
	if isName(name) {
		return name
	}
	return "[" + quote(name) + "]"
}

// member spells what follows a table to select a field.
func member(name string) string {
	if isName(name) {
		return "." + name
	}
	return key(name)
}

// quote returns the literal of a text, which is one line of UTF-8 whatever the bytes.
func quote(text string) string { return quoteUpTo(text, unicode.MaxRune) }

// quoteUpTo escapes each byte of a character that is past the last, or that does not show.
func quoteUpTo(text string, last rune) string {
	out := []byte{'"'}
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if r <= last && r != '"' && r != '\\' && r != utf8.RuneError && unicode.IsPrint(r) {
			out = append(out, text[:size]...)
			text = text[size:]
			continue
		}
		escape := `\%d`
		if len(text) > 1 && text[1] >= '0' && text[1] <= '9' {
			escape = `\%03d` // or Lua would take the digit for part of it
		}
		out = fmt.Appendf(out, escape, text[0])
		text = text[1:]
	}
	return string(append(out, '"'))
}

// integer avoids the one number whose digits Lua would read as a float.
func integer(n int64) string {
	if n == math.MinInt64 {
		return "math.mininteger"
	}
	return strconv.FormatInt(n, 10)
}

// inline is a table's constructor on one line.
func inline(items ...string) string {
	if len(items) == 0 {
		return "{}"
	}
	return "{ " + strings.Join(items, ", ") + " }"
}

// block is a table's constructor with a line for each item.
func block(items ...string) string {
	if len(items) == 0 {
		return "{}"
	}
	return "{\n  " + strings.ReplaceAll(strings.Join(items, ",\n"), "\n", "\n  ") + ",\n}"
}

// source is a file's text.
type source struct{ text []byte }

func newSource() *source { return &source{[]byte(header)} }

func (s *source) line(format string, args ...any) {
	s.text = append(fmt.Appendf(s.text, format, args...), '\n')
}

// doc writes a comment of some paragraphs. No line of it can pass for an annotation.
func (s *source) doc(paragraphs ...string) {
	const width = 120
	for _, paragraph := range paragraphs {
		for _, text := range emit.DocLines(paragraph) {
			if text == "" {
				s.line("---")
			}
			for _, line := range emit.Wrap(text, width) {
				if strings.ContainsAny(line[:1], "@|") {
					line = `\` + line
				}
				s.line("---%s", line)
			}
		}
	}
}

// scopes are the words that may come before a field's name in an annotation.
var scopes = []string{"private", "protected", "public", "package"}

// field writes the annotation of a class's field.
func (s *source) field(name, typ string, doc ...string) {
	s.doc(doc...)
	if slices.Contains(scopes, name) {
		s.line("---@field public %s %s", name, typ)
	} else {
		s.line("---@field %s %s", key(name), typ)
	}
}

// class starts the annotation of a class.
func (s *source) class(name string, doc ...string) {
	s.line("")
	s.doc(doc...)
	s.line("---@class %s", name)
}
