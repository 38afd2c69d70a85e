package play

import (
	"iter"
	"strings"
)

// Named returns the rows that are called by the typed words, in any letter case and spacing.
func Named[R any](rows iter.Seq[*R], name func(*R) string, typed []string) (found []*R) {
	for row := range rows {
		if strings.EqualFold(strings.Join(strings.Fields(name(row)), " "), strings.Join(typed, " ")) {
			found = append(found, row)
		}
	}
	return found
}
