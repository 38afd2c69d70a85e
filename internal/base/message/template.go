package message

import (
	"slices"
	"strings"
	"sync"
)

// piece is a run of a template's plain words, a placeholder, or an optional part.
type piece struct {
	words    string
	name     string
	styles   []string
	optional Template
}

// parsed is a template's pieces, and the names of its arguments.
type parsed struct {
	pieces []piece
	names  []string
}

// parsedTemplates spares parsing a template again for each of a column's bad cells. Templates are constants, so it stays small.
var parsedTemplates sync.Map

func (t Template) parse() *parsed {
	if known, ok := parsedTemplates.Load(t); ok {
		return known.(*parsed)
	}
	p := &parsed{}
	for rest := string(t); rest != ""; {
		next, length := firstPiece(rest)
		rest = rest[length:]
		p.pieces = append(p.pieces, next)
		for _, name := range append(next.optional.Names(), next.name) {
			if name != "" && name[0] != '@' && !slices.Contains(p.names, name) {
				p.names = append(p.names, name)
			}
		}
	}
	parsedTemplates.Store(t, p)
	return p
}

func firstPiece(text string) (first piece, length int) {
	if strings.HasPrefix(text, "{{") || strings.HasPrefix(text, "}}") {
		return piece{words: text[:1]}, 2
	}
	end := closingBrace(text)
	switch {
	case end < 0:
		length = 1 + strings.IndexAny(text[1:]+"{", "{}")
		return piece{words: text[:length]}, length
	case text[1] == '?':
		return piece{optional: Template(text[2:end])}, end + 1
	}
	parts := strings.Split(text[1:end], ":")
	return piece{name: parts[0], styles: parts[1:]}, end + 1
}

// closingBrace finds the brace that matches the text's first character, or returns -1.
func closingBrace(text string) int {
	if text[0] != '{' {
		return -1
	}
	depth := 0
	for at := range len(text) {
		switch text[at] {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth == 0 {
			return at
		}
	}
	return -1
}

// Names lists the arguments that New takes for the template, in order.
func (t Template) Names() []string { return slices.Clip(t.parse().names) }
