package schema

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Sources returns every source that any build reads: sheets, patches and claims.
func (s *Spec) Sources() []Source {
	sources := slices.Clone(s.Claims)
	for _, table := range s.Tables {
		sources = append(sources, table.Sources...)
	}
	for _, edition := range s.Editions {
		sources = append(sources, edition.Claims...)
		for _, patch := range edition.Patches {
			sources = append(sources, patch.Sources...)
		}
	}
	return sources
}

// Reaches reports whether a source names the absolute path, or something under
// it. It goes by names alone, so it also answers for what has been deleted.
func (s *Spec) Reaches(source Source, absolute string) bool {
	// The folders that lead to a glob are names, whatever characters they hold.
	segments := strings.Split(path.Clean(source.Path), "/")
	fixed := slices.IndexFunc(segments, isGlob)
	if fixed < 0 {
		fixed = len(segments)
	}
	split := func(name string) []string {
		return strings.FieldsFunc(filepath.ToSlash(name), func(r rune) bool { return r == '/' })
	}
	start, names := split(s.Abs(strings.Join(segments[:fixed], "/"))), split(absolute)
	shared := min(len(start), len(names))
	// Letter case is ignored, as Windows and macOS do: one check too many does no harm.
	return slices.EqualFunc(start[:shared], names[:shared], strings.EqualFold) && leadsToMatch(segments[fixed:], names[shared:])
}

func leadsToMatch(pattern, names []string) bool {
	switch {
	case len(names) == 0:
		return true
	case len(pattern) == 0:
		return false
	case pattern[0] == "**":
		return leadsToMatch(pattern[1:], names) || path.Ext(names[0]) == "" && len(names) == 1 ||
			(len(names) > 1 || len(pattern) == 1) && leadsToMatch(pattern, names[1:])
	}
	return matchesName(pattern[0], names[0]) && leadsToMatch(pattern[1:], names[1:])
}
