// Package jsoncell cuts a cell's JSON into its parts, in order and with each number as it was typed.
package jsoncell

import (
	"encoding/json"
	"errors"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/internal/badcell"
)

// MaxDepth is how many brackets may be open at once.
const MaxDepth = 100

// Value is the text of one valid JSON value, with no space around it.
type Value string

// Parse checks a trimmed text.
func Parse(text string) (Value, *problem.Problem) {
	if len(text) > MaxDepth && depth(text) > MaxDepth {
		return "", badcell.Coded(diag.Limit, text, message.New("{@cell} nests more than {limit} deep.", MaxDepth),
			message.New("Check that its brackets are closed, or move the inner parts to a table of their own."))
	}
	if json.Valid([]byte(text)) {
		return Value(text), nil
	}
	end := len(text)
	// With a space at the end, a text that stops short is told from one whose last character is wrong.
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text+" "), new(json.RawMessage))); ok {
		end = max(0, int(syntax.Offset)-1)
	}
	if end >= len(text) {
		return "", badcell.New(text, message.New("{@cell} is not JSON: it ends too soon."),
			message.New("Close each bracket and quote that it opens."))
	}
	sign, _ := utf8.DecodeRuneInString(text[end:])
	return "", badcell.New(text,
		message.New("{@cell} is not JSON: {sign:quoted} at character {position} is out of place.",
			string(sign), utf8.RuneCountInString(text[:end])+1),
		message.New(`Put texts and names in straight double quotes, and a plain comma between entries but none after the last: ["a", "b"].`))
}

func depth(text string) (deepest int) {
	for i, open := 0, 0; i < len(text) && deepest <= MaxDepth; i++ {
		switch text[i] {
		case '"':
			i = closingQuote(text, i)
		case '[', '{':
			open++
			deepest = max(deepest, open)
		case ']', '}':
			open--
		}
	}
	return deepest
}

func closingQuote(text string, opening int) int {
	i := opening + 1
	for ; i < len(text) && text[i] != '"'; i++ {
		if text[i] == '\\' {
			i++
		}
	}
	return i
}

// IsArray reports whether the value is in square brackets.
func (v Value) IsArray() bool { return v[0] == '[' }

// IsObject reports whether the value is in braces.
func (v Value) IsObject() bool { return v[0] == '{' }

// IsString reports whether the value is in quotes.
func (v Value) IsString() bool { return v[0] == '"' }

// Text returns what a string says, and any other value as it is. It is not ok for half of a surrogate pair.
func (v Value) Text() (text string, ok bool) {
	switch {
	case !v.IsString():
		return string(v), true
	case !strings.Contains(string(v), `\`):
		return string(v[1 : len(v)-1]), true
	}
	var decoded string
	err := json.Unmarshal([]byte(v), &decoded)
	typed := strings.Count(string(v), "\ufffd") + strings.Count(strings.ToLower(string(v)), `\ufffd`)
	return decoded, err == nil && strings.Count(decoded, "\ufffd") <= typed
}

// Parts yields the entries of an array, each with an empty name, or the members of an object.
func (v Value) Parts() iter.Seq2[Value, Value] {
	return func(yield func(name, part Value) bool) {
		for rest := string(v[1 : len(v)-1]); ; {
			var name, part Value
			if v.IsObject() {
				name, rest = cut(rest)
			}
			part, rest = cut(rest)
			if part == "" || !yield(name, part) {
				return
			}
		}
	}
}

// cut returns the first value, and what follows its comma or colon.
func cut(text string) (first Value, rest string) {
	for i, open := 0, 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			i = closingQuote(text, i)
		case '[', '{':
			open++
		case ']', '}':
			open--
		case ',', ':':
			if open == 0 {
				return Value(strings.TrimSpace(text[:i])), text[i+1:]
			}
		}
	}
	return Value(strings.TrimSpace(text)), ""
}
