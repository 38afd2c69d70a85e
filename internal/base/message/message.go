// Package message holds what the tool says to people. A message is one whole
// sentence with named arguments, so grep finds it and it can be translated.
// Logic never compares, edits or stores its words.
package message

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/words"
)

// Template is a message's English. It is always a constant, and its arguments
// are given in the order in which their names first appear.
//
//	{name}                 a string, a number, a Text, an error, a Stringer, or a value with a method Message() Text
//	{name:quoted}          a user's text: in quotes, cut short, with invisible characters spelt out
//	{name:grouped}         a number with commas: 10,050
//	{name:capital}         a phrase that starts a sentence
//	{names:and}            a slice, as "a, b and c"; likewise {names:or} and {names:commas}
//	{names:quoted:or}      the same, with a style for each item; `code` puts it in backticks
//	{rows:# row|# rows}    one form for 1 and one for the rest, by an int or a slice's length; # is the number
//	{? of {group}}         words that are left out when an argument in them is empty or 0
//	{@cell}                an argument that is given later, by With
//	{{ and }}              braces; inside {? }, pass them as an argument
type Template string

// Text is a message with its arguments. The zero Text says nothing.
type Text struct {
	template Template
	args     []any
	later    []argument
}

type argument struct {
	name  string
	value any
}

// New returns a message. It is worded only when it is printed, so its arguments must not change.
func New(template Template, args ...any) Text { return Text{template: template, args: args} }

// Text returns the message of a template that takes no arguments.
func (t Template) Text() Text { return Text{template: t} }

// String words a message at once.
func String(template Template, args ...any) string { return New(template, args...).String() }

// Verbatim carries words that are not ours to translate, or that are worded
// already: a rule's own message, a library's error.
func Verbatim(text string) Text {
	if text == "" {
		return Text{}
	}
	return New("{text}", text)
}

// Printf makes a message of a format whose verbs are %s and %d, for a library that cannot import this package.
// Its arguments are named {a}, {b} and so on.
func Printf(format string, args []any) Text {
	pieces := strings.Split(strings.ReplaceAll(format, "%d", "%s"), "%s")
	template := pieces[0]
	for i, piece := range pieces[1:] {
		template += "{" + string(rune('a'+i)) + "}" + piece
	}
	return Text{template: Template(template), args: args}
}

// Worded carries a message that has passed through an exported struct as a string. Its id stands for it in an ID.
func Worded(text, id string) Text {
	if text == "" {
		return Text{}
	}
	return New("{text}", worded{text, id})
}

type worded struct{ text, id string }

// Join puts whole sentences one after another, and passes over empty ones.
func Join(sentences ...Text) (joined Text) {
	for _, next := range sentences {
		switch {
		case joined.IsZero():
			joined = next
		case !next.IsZero():
			joined = New("{sentence} {next}", joined, next)
		}
	}
	return joined
}

// Paragraph is Join for sentences that are worded already.
func Paragraph(sentences []string) string { return Join(lists.Map(sentences, Verbatim)...).String() }

// DidYouMean offers the candidate that a word is likely a misspelling of, or says nothing.
func DidYouMean(word string, candidates []string) Text {
	nearest, ok := words.Nearest(word, candidates)
	if !ok {
		return Text{}
	}
	return New("Did you mean {nearest:quoted}?", nearest)
}

// With gives the argument that the template writes as {@name}, here and in the messages inside this one.
func (t Text) With(name string, value any) Text {
	t.later = append(slices.Clip(t.later), argument{"@" + name, value})
	return t
}

// IsZero reports whether there is no message.
func (t Text) IsZero() bool { return t.template == "" }

// Template returns the sentence without its arguments.
func (t Text) Template() Template { return t.template }

// ID is equal for two messages of one template and equal arguments, in any language.
func (t Text) ID() string {
	var id strings.Builder
	t.writeID(&id)
	return id.String()
}

func (t Text) writeID(id *strings.Builder) {
	id.WriteString(string(t.template))
	for _, arg := range t.arguments() {
		id.WriteByte(0)
		for _, item := range items(arg.value, length(arg.value)) {
			if inner, ok := item.(Text); ok {
				inner.writeID(id)
			} else {
				id.WriteString(speaker{storing: true}.word(item))
			}
			id.WriteByte(1)
		}
	}
}

// Error returns a message as an error, which wraps the errors among its arguments.
func Error(template Template, args ...any) error { return &failure{New(template, args...)} }

type failure struct{ text Text }

func (f *failure) Error() string { return f.text.String() }

func (f *failure) Message() Text { return f.text }

func (f *failure) Unwrap() (causes []error) {
	for _, arg := range f.text.args {
		if cause, ok := arg.(error); ok {
			causes = append(causes, cause)
		}
	}
	return causes
}
