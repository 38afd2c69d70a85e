package projectfile

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
)

var absolutePath = lazy.Regexp(`^(/|[A-Za-z]:/)`)

// relativePath returns a path with forward slashes, which works in any checkout.
func (l *loader) relativePath(given *node) string {
	if given == nil {
		return ""
	}
	slashed := strings.ReplaceAll(given.Text, `\`, "/")
	switch {
	case absolutePath().MatchString(slashed):
		l.fail(given.Line, "{text:quoted} is an absolute path, which would work on one machine only.", given.Text).
			hint("Write it relative to the project file.")
	case strings.Contains(slashed, "://"):
		l.fail(given.Line, "{text:quoted} is a web address, and rulesheet fetches nothing.", given.Text).
			hint("Save the file in the project, and give its path.")
	case strings.ContainsFunc(slashed, unicode.IsControl):
		l.fail(given.Line, "The path {text:quoted} has a control character.", given.Text).
			hint(`Use "/" between folders: in double quotes a backslash starts an escape.`)
	}
	return path.Clean(slashed)
}

var (
	// Both a file's name and a tab's may hold a "#", so the one that counts follows an extension.
	sourceWithSheet = lazy.Regexp(`(?i)^(.*?(?:\.(?:xl[a-z?]{1,2}|csv|tsv|txt|ods|numbers)|\*))#([^/]*)$`)
	textSheet       = lazy.Regexp(`(?i)\.(csv|tsv|txt)$`)
	workbook        = lazy.Regexp(`(?i)\.xls[xm]$`)
)

func (l *loader) sources(given *node) []schema.Source {
	var sources []schema.Source
	for _, item := range given.Each() {
		file, source := *item, schema.Source{Line: item.Line}
		parts := sourceWithSheet().FindStringSubmatch(item.Text)
		if parts != nil {
			file.Text, source.Sheet = parts[1], parts[2]
		}
		source.Path = l.relativePath(&file)
		isSame := func(s schema.Source) bool { return s.Path == source.Path && strings.EqualFold(s.Sheet, source.Sheet) }
		switch {
		case parts != nil && textSheet().MatchString(source.Path):
			l.fail(item.Line, "{text:quoted} names a tab, and a text sheet has none.", item.Text).hint("Write {path:quoted}.", source.Path)
		case parts != nil && source.Sheet == "":
			l.fail(item.Line, "{text:quoted} names no tab after its #.", item.Text).hint("Add the tab's name, or take out the #.")
		case slices.ContainsFunc(sources, isSame):
			l.listedTwice(item.Line, words.Quote(item.Text))
		}
		sources = append(sources, source)
	}
	return sources
}

// readFile keeps the machine's own path out of the error.
func (l *loader) readFile(path string) ([]byte, error) {
	data, err := l.files.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, message.Error("there is no such file")
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, inner.Err
	}
	return data, err
}
