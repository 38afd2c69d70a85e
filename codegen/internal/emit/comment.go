package emit

import (
	"strings"
	"unicode"

	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/words"
)

// What the methods of the meanings return, for their comments in any language. Each %s is a column's name.
const (
	LadderAt     = "the highest step whose %s is at most the value"
	LadderNext   = "the lowest step whose %s is above the value"
	LadderStep   = "the step with that number"
	BandAt       = "the band that holds the value"
	BandsAllAt   = "the bands that hold the value, in sheet order"
	PoolOpen     = "the wins of one opening of the table's pool"
	PoolPick     = "the first win of an opening"
	PityBanner   = "the banner with that %s"
	PityFeatured = "what decides which hits are the featured prize, for the banner with that %s"
)

// RowSummary starts the comment on the type of a table's rows.
func RowSummary(t *ir.Table) string {
	if t.Constants {
		return "The constants of the table " + t.Name + "."
	}
	return "A row of the table " + t.Name + "."
}

// Reached says in a comment what a ref finds: "the row of items".
func Reached(to ir.Target) string { return "the " + string(to.Finds()) + " of " + to.Table.Name }

// Listed writes "a, b and c" in a comment, and sums up the end of a long list.
func Listed(items []string, conjunction string) string {
	const most = 12
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	head, last := items[:len(items)-1], items[len(items)-1]
	if len(head) > most {
		head, last = items[:most], words.Number(len(items)-most)+" more"
	}
	return strings.Join(head, ", ") + " " + conjunction + " " + last
}

// Inert turns whatever a line of source cannot hold, or would hide, into spaces.
// What ends a comment or starts a directive is for each language to break up.
func Inert(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, text)
}

// Wrap breaks text between words, into lines of at most that many bytes.
func Wrap(text string, width int) (lines []string) {
	for _, word := range strings.Fields(text) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+1+len(word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// DocLines returns the lines of a user's doc, each inert.
func DocLines(doc string) (lines []string) {
	for line := range strings.Lines(strings.TrimSpace(doc)) {
		lines = append(lines, strings.TrimSpace(Inert(line)))
	}
	return lines
}
