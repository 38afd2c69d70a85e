// Package glob matches the patterns by which a project names its files and tabs.
// They have *, ?, [a-z], [^a-z] and, as a whole segment, ** for any number of folders.
package glob

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
)

// IsPattern reports whether a text is a glob, rather than a plain name.
func IsPattern(text string) bool { return strings.ContainsAny(text, "*?[") }

var marks = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")

// Escape returns the pattern for a name that may have a glob's marks in it.
func Escape(name string) string { return marks.Replace(name) }

var special = lazy.Regexp(`\\.|[{}]|\[!|\*+`)

// match keeps braces and "[!" literal, which doublestar would take for a choice and a negation.
func match(pattern, name string) bool {
	pattern = special().ReplaceAllStringFunc(pattern, func(mark string) string {
		switch mark[0] {
		case '\\':
			return mark
		case '*':
			return "*"
		case '[':
			return `[\!`
		}
		return `\` + mark
	})
	matches, _ := doublestar.Match(pattern, name) // a malformed pattern matches nothing
	return matches
}

// MatchesTab ignores letter case, as Excel does.
func MatchesTab(pattern, tab string) bool {
	return match(strings.ToLower(pattern), strings.ToLower(tab))
}

// matchesFile leaves out lock files and hidden ones. It ignores the letter case
// of an extension, so that DROPS.CSV is not passed over in silence.
func matchesFile(pattern, name string) bool {
	if name == pattern {
		return true
	}
	if ingest.IsLockFile(name) || strings.HasPrefix(name, ".") {
		return false
	}
	return match(pattern, name) || match(lowerExtension(pattern), lowerExtension(name))
}

func lowerExtension(name string) string {
	return strings.TrimSuffix(name, path.Ext(name)) + strings.ToLower(path.Ext(name))
}

// Lister lists a folder, which is named as the pattern names it.
type Lister func(dir string) ([]fs.DirEntry, error)

// Sheets returns the files that a pattern matches, in name order; or the one file that a plain path names.
// Unless the pattern spells out an extension, it takes only the files that are named like sheets.
func Sheets(pattern string, list Lister) []string {
	pattern = path.Clean(pattern)
	if !IsPattern(pattern) {
		return []string{pattern}
	}
	start := "."
	if path.IsAbs(pattern) {
		start = "/"
	}
	files := list.expand(start, strings.Split(strings.TrimPrefix(pattern, "/"), "/"))
	slices.Sort(files)
	return slices.Compact(files)
}

// expand matches the rest of a pattern within a folder. Doublestar's own walk cannot
// leave its root by "..", nor follow a linked folder for * but not for **, where it could loop.
func (list Lister) expand(dir string, segments []string) (files []string) {
	segment, rest := segments[0], segments[1:]
	if !IsPattern(segment) && len(rest) > 0 {
		return list.expand(path.Join(dir, segment), rest)
	}
	if segment == "**" {
		if len(rest) == 0 {
			rest = []string{"*"}
		}
		files = list.expand(dir, rest)
	}
	entries, _ := list(dir)
	for _, entry := range entries {
		name := entry.Name()
		switch {
		case !matchesFile(segment, name):
		case segment == "**":
			if entry.IsDir() {
				files = append(files, list.expand(path.Join(dir, name), segments)...)
			}
		case len(rest) > 0:
			files = append(files, list.expand(path.Join(dir, name), rest)...)
		case !entry.IsDir() && (ingest.IsSheetFile(name) || !IsPattern(path.Ext(segment)) && path.Ext(segment) != ""):
			files = append(files, path.Join(dir, name))
		}
	}
	return files
}

// LeadsToMatch reports whether a path matches a pattern, or is a folder on the way to a match. Both come as segments.
func LeadsToMatch(pattern, names []string) bool {
	switch {
	case len(names) == 0:
		return true
	case len(pattern) == 0:
		return false
	case pattern[0] == "**":
		return LeadsToMatch(pattern[1:], names) || path.Ext(names[0]) == "" && len(names) == 1 ||
			(len(names) > 1 || len(pattern) == 1) && LeadsToMatch(pattern, names[1:])
	}
	return matchesFile(pattern[0], names[0]) && LeadsToMatch(pattern[1:], names[1:])
}
