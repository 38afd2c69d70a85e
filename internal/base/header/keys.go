package header

import (
	"slices"
	"strings"
)

// Keyed is a header that fits a pattern with [KeyMark] in it, and the text that stands for the mark.
type Keyed struct{ Header, Key string }

// Keys returns the headers that fit a pattern and that no column has taken, once each, from left to right.
// With hasFields, a name may go on with a dot and a field, which is no part of the header.
// A "_" in the pattern may be a "-" or a space, but may not be left out, or "res_{key}" would take "reset".
func (n *Names) Keys(pattern string, hasFields bool) (found []Keyed) {
	before, after, _ := strings.Cut(pattern, KeyMark)
	prefix, suffix := folded(before), folded(after)
	seen := map[string]bool{}
	for _, name := range n.All {
		text, plain := []rune(name.Text), folded(name.Text)
		isNote := name.IsNote() && !strings.HasPrefix(pattern, "#")
		if name.claimedAs != "" || isNote || len(plain) <= len(prefix) || !slices.Equal(plain[:len(prefix)], prefix) {
			continue
		}
		end := len(plain)
		if dot := slices.Index(plain[len(prefix):], '.'); hasFields && dot >= 0 {
			end = min(end, len(prefix)+dot+len(suffix)-dotIn(suffix))
		}
		keyEnd := end - len(suffix)
		if keyEnd > len(prefix) && slices.Equal(plain[keyEnd:end], suffix) && !seen[string(text[:end])] {
			seen[string(text[:end])] = true
			found = append(found, Keyed{string(text[:end]), string(text[len(prefix):keyEnd])})
		}
	}
	return found
}

// dotIn returns where a pattern's end has its first dot, or its length.
func dotIn(suffix []rune) int {
	if at := slices.Index(suffix, '.'); at >= 0 {
		return at
	}
	return len(suffix)
}

// folded is [Normal] with one character for each of the text's.
func folded(text string) []rune {
	plain := []rune(text)
	for i, r := range plain {
		plain[i] = '_'
		if normal := normalRune(r); normal >= 0 {
			plain[i] = normal
		}
	}
	return plain
}
