package schema

import (
	"path"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/words"
)

func isGlob(pattern string) bool { return strings.ContainsAny(pattern, "*?[") }

// expand returns the files that a glob matches, in name order; or the one file that a plain path names.
func (l *library) expand(pattern string) []string {
	pattern = path.Clean(pattern)
	if !isGlob(pattern) {
		return []string{pattern}
	}
	start := "."
	if path.IsAbs(pattern) {
		start = "/"
	}
	files := l.expandIn(start, strings.Split(strings.TrimPrefix(pattern, "/"), "/"))
	slices.Sort(files)
	return slices.Compact(files)
}

// expandIn matches the rest of a pattern within a folder. "**" is any number of folders.
func (l *library) expandIn(dir string, segments []string) (files []string) {
	segment, rest := segments[0], segments[1:]
	if !isGlob(segment) && len(rest) > 0 {
		return l.expandIn(path.Join(dir, segment), rest)
	}
	if segment == "**" {
		if len(rest) == 0 {
			rest = []string{"*"}
		}
		files = l.expandIn(dir, rest)
	}
	entries, _ := l.folder(dir)
	for _, entry := range entries {
		name := entry.Name()
		switch {
		case !matchesName(segment, name):
		case segment == "**":
			if entry.IsDir() {
				files = append(files, l.expandIn(path.Join(dir, name), segments)...)
			}
		case len(rest) > 0:
			files = append(files, l.expandIn(path.Join(dir, name), rest)...)
		case !entry.IsDir() && (ingest.IsSheetFile(name) || !isGlob(path.Ext(segment)) && path.Ext(segment) != ""):
			files = append(files, path.Join(dir, name))
		}
	}
	return files
}

// matchesName leaves out lock files and hidden ones. It ignores the letter case
// of an extension, so that DROPS.CSV is not passed over in silence.
func matchesName(pattern, name string) bool {
	if name == pattern {
		return true
	}
	if ingest.IsLockFile(name) || strings.HasPrefix(name, ".") {
		return false
	}
	lowerExtension := func(text string) string {
		return strings.TrimSuffix(text, path.Ext(text)) + strings.ToLower(path.Ext(text))
	}
	matches, _ := path.Match(pattern, name)
	if !matches {
		matches, _ = path.Match(lowerExtension(pattern), lowerExtension(name))
	}
	return matches
}

// similarFile returns the neighbour that a missing file may have been renamed to.
func (l *library) similarFile(file string) (string, bool) {
	entries, _ := l.files.ReadDir(l.spec.Abs(path.Dir(file)))
	base := path.Base(file)
	for _, entry := range entries {
		if entry.Name() == base {
			return "", false
		}
	}
	stem := func(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
	for _, entry := range entries {
		name := entry.Name()
		if ingest.IsSheetFile(name) && len(stem(base)) > 3 && words.Distance(stem(name), stem(base)) <= 1 || strings.EqualFold(name, base) {
			return name, true
		}
	}
	return "", false
}
