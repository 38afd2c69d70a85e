package message

import (
	"iter"
	"slices"
	"strings"
)

// piece is a run of a template's plain words, a placeholder, or an optional part.
type piece struct {
	words    string
	name     string
	styles   []string
	optional Template
}

func (t Template) pieces() iter.Seq[piece] {
	return func(yield func(piece) bool) {
		for rest := string(t); rest != ""; {
			next, length := firstPiece(rest)
			if !yield(next) {
				return
			}
			rest = rest[length:]
		}
	}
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
func (t Template) Names() (names []string) {
	for p := range t.pieces() {
		for _, name := range append(p.optional.Names(), p.name) {
			if name != "" && name[0] != '@' && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}
