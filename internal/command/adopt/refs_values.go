package adopt

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema"
)

// mostHolders is how many tables may hold a key before it tells nothing.
const mostHolders = 8

// isTelling reports whether a key is unlikely to be in the table by chance: it is a word, or a long number that
// the table does not reach by merely counting its rows.
func (t *table) isTelling(key string) bool {
	const long = 5
	if strings.Trim(key, "-0123456789") != "" {
		return len(key) > 1 && !isNothing(key)
	}
	if len(key) < long {
		return false
	}
	number, err := strconv.Atoi(key)
	return err != nil || number < 0 || number > 2*len(t.rows)
}

func isNothing(text string) bool {
	return len(text) <= 4 && lists.OneOf(strings.ToLower(text), "0 -1 - none null")
}

// findRefByValues follows words, or long ids, that just one other table has as its keys, whatever the column's name.
func (t *table) findRefByValues(c *column, all *targets) {
	isText := c.kind.Kind == schema.KindString || c.kind.Elem != nil && c.kind.Elem.Kind == schema.KindString
	if slices.Contains(t.key, c) || !isText && !isIDName(c.name) || c.name == "name" || !c.remark.IsZero() {
		return
	}
	var candidates []*table
	for _, cell := range c.distinct[:min(len(c.distinct), 4)] {
		for _, text := range c.entries(cell) {
			candidates = append(candidates, all.byKey[text]...)
		}
	}
	var whole []*table
	var nearest *table
	var best matching
	for _, to := range c.byLikeness(lists.Distinct(candidates)) {
		m := c.match(to, t.reading)
		if m.missing == 0 {
			whole = append(whole, to)
		}
		if m.found > best.found {
			nearest, best = to, m
		}
	}
	isNoChance := best.telling >= 2 && (best.short < best.found || best.found >= 10)
	// Tables of one studio often count from the same round number, so a few long ids need a word of the name too.
	isNoChance = isNoChance && (isText || best.telling >= 5 || c.sharesWordWith(nearest))
	isMostlyThere := best.telling >= 3 && best.found >= 9*best.missing
	switch {
	case len(whole) == 1 && isNoChance && !nearest.borrowsKey && (nearest != t || c.differsFrom(t.key[0])):
		c.ref, c.none, c.exactlyNamed = nearest, best.none, true
	case nearest == nil || nearest == t || !isMostlyThere:
	case len(whole) > 1:
		c.isDoubted = true
		t.doubt(c.path(), "The values of {column}, from {cell} on, are keys of each of {tables:and}. If it refers to one, make it a ref, such as ref<{table}>.",
			c.path(), c.distinct[0].address(), lists.Map(whole, func(to *table) string { return to.name }), nearest.name)
	default:
		t.doubtRef(c, nearest, best)
	}
}

// byLikeness sorts tables by how few words of their names the column's lacks. Those that share none come last.
func (c *column) byLikeness(tables []*table) []*table {
	about := c.subject()
	distance := func(t *table) int {
		if !c.sharesWordWith(t) {
			return math.MaxInt32
		}
		return lists.Count(t.words, func(word string) bool { return !slices.Contains(about, word) })
	}
	slices.SortStableFunc(tables, func(a, b *table) int { return distance(a) - distance(b) })
	return tables
}

func (c *column) sharesWordWith(t *table) bool {
	return slices.ContainsFunc(c.subject(), func(word string) bool { return slices.Contains(t.words, word) })
}

// differsFrom reports whether a column is more than a copy of another.
func (c *column) differsFrom(other *column) bool {
	same, filled := 0, 0
	for row, index := range c.byRow {
		if index != blank && c.gathered == oneCell {
			filled++
			if c.cell(row).spelling == other.cell(row).spelling {
				same++
			}
		}
	}
	return 2*same <= filled
}
