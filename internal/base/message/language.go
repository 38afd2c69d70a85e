package message

import (
	"errors"
	"io/fs"
	"strings"
	"sync/atomic"
	"syscall"
	"unicode"
	"unicode/utf8"
)

// Language is what messages are worded in. A nil one is English.
type Language struct {
	// Tag is its name in BCP 47.
	Tag string
	// Catalogue has each English template's translation, with the same arguments in any order. It has two more forms:
	//
	//	{rows:#}      an int or a slice's length, for a language with no plurals
	//	{names:、}    a slice with that mark between its items; likewise ， and ；
	Catalogue map[Template]Template
}

var spoken atomic.Pointer[Language]

// Speak sets the language of the whole process.
func Speak(language *Language) { spoken.Store(language) }

// Spoken returns the language that is set.
func Spoken() *Language { return spoken.Load() }

// Tag returns the name of the language that is set, for a page's `lang`.
func Tag() string {
	if language := Spoken(); language != nil {
		return language.Tag
	}
	return "en"
}

// Translate returns a template in the language, or as it is if the catalogue lacks it.
func (l *Language) Translate(template Template) Template {
	if l != nil {
		if translated, ok := l.Catalogue[template]; ok {
			return translated
		}
	}
	return template
}

// Prose returns a paragraph of a document in the language that is set. It has no arguments, so its braces are plain.
func Prose(paragraph string) string { return string(Spoken().Translate(Template(paragraph))) }

// systemReasons words the commonest errors of the operating system, which are in English otherwise.
var systemReasons = []struct {
	is   error
	says Template
}{
	{fs.ErrNotExist, "no such file or directory"},
	{fs.ErrPermission, "permission denied"},
	{fs.ErrExist, "file exists"},
	{syscall.EISDIR, "is a directory"},
	{syscall.ENOTDIR, "not a directory"},
	{syscall.ENOSPC, "no space left on device"},
	{syscall.EADDRINUSE, "address already in use"},
}

// systemReason returns the message for such an error, or none.
func systemReason(err error) Text {
	for _, reason := range systemReasons {
		if !errors.Is(err, reason.is) {
			continue
		}
		if failed, ok := errors.AsType[*fs.PathError](err); ok {
			return New("{path}: {reason}", failed.Path, reason.says.Text())
		}
		return reason.says.Text()
	}
	return Text{}
}

// wideMarks are the punctuation marks that bring their own space.
const wideMarks = "，。、；：？！）"

// after returns a run of a Chinese sentence as it follows another. A catalogue cannot know whether an argument is
// a Chinese phrase or a Latin name, so it puts no space beside one. A Latin one is set off from Chinese here.
func (r run) after(last run) string {
	left, _ := utf8.DecodeLastRuneInString(last.text)
	right, _ := utf8.DecodeRuneInString(r.text)
	switch {
	case unicode.Is(unicode.Han, left) && r.isLatinAt(right), unicode.Is(unicode.Han, right) && last.isLatinAt(left):
		return " " + r.text
	case right == ' ' && !r.isArgument && strings.ContainsRune(wideMarks, left):
		return r.text[1:]
	}
	return r.text
}

// isLatinAt tells an argument that wants a space at that end. A lone separator does not.
func (r run) isLatinAt(end rune) bool {
	isNarrow := end > ' ' && end < unicode.MaxASCII || unicode.In(end, unicode.Latin, unicode.Cyrillic)
	return r.isArgument && isNarrow && (len(r.text) > 1 || unicode.IsLetter(end) || unicode.IsDigit(end) || end == '#')
}
