package adopt

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// link is how well a column's name points at a table.
type link struct {
	*table
	// shared counts the last words that the two names have in common.
	shared int
	// explained says that the rest of the target's name is in the name of the
	// column's own table: in moves, effect_id means move_effects.
	explained bool
	// isDeclared says that the sheet's row of types names the table.
	isDeclared bool
}

func (l link) rank() []int {
	if !l.explained || l.extension {
		return []int{l.shared, 0, 0}
	}
	return []int{l.shared, 1, len(l.words)}
}

// tableWords drops the words that only say that a table is one.
func tableWords(name string) []string {
	words := stems(name)
	if len(words) == 0 { // nothing but digits
		return []string{name}
	}
	for len(words) > 1 && lists.OneOf(words[len(words)-1], "table sheet config conf cfg def list") {
		words = words[:len(words)-1]
	}
	if len(words) > 1 && lists.OneOf(words[0], "tb tbl cfg") {
		words = words[1:]
	}
	if len(words) == 1 && len(words[0]) > len("表") {
		words[0] = strings.TrimSuffix(words[0], "表")
	}
	return words
}

// subject returns what a column's name says that it holds: "main_region_id" gives main, region.
func (c *column) subject() []string {
	words := stems(strings.TrimSuffix(c.name, "编号"))
	if c.owner != "" && c.name == "id" {
		words = stems(c.owner)
	}
	for len(words) > 1 && lists.OneOf(words[len(words)-1], "id key code ref list") {
		words = words[:len(words)-1]
	}
	return words
}

// namesOthersKey reports whether a table's name goes on after the thing whose ids it has: item_prices, with item_id.
func (t *table) namesOthersKey() bool {
	about := t.key[0].subject()
	if len(about) == 0 || !isIDName(t.key[0].name) {
		return false
	}
	at := slices.Index(t.words, about[len(about)-1])
	return at >= 0 && !lists.All(t.words[at+1:], func(word string) bool { return lists.OneOf(word, "data info base master") })
}

// nameLink holds a column's name against a table's.
func nameLink(to, from *table, about []string) link {
	l := link{table: to}
	if len(about) == 1 && about[0] == to.words[len(to.words)-1]+"id" { // itemid
		about = []string{strings.TrimSuffix(about[0], "id")}
	}
	for l.shared < min(len(about), len(to.words)) && about[len(about)-1-l.shared] == to.words[len(to.words)-1-l.shared] {
		l.shared++
	}
	context := slices.Concat(stems(from.name), about)
	l.explained = lists.All(to.words[:len(to.words)-l.shared], func(word string) bool { return slices.Contains(context, word) })
	return l
}

// prefersUnkeyed reports whether a column's name fits a table that has no single key better than the link's.
func (all *targets) prefersUnkeyed(from *table, c *column, l link) bool {
	about := c.subject()
	return len(about) > 0 && slices.ContainsFunc(all.unkeyed[about[len(about)-1]], func(to *table) bool {
		other := nameLink(to, from, about)
		return to != from && other.explained && (!l.explained || other.shared > l.shared)
	})
}

func linkTo(to, from *table, c *column) link {
	about := c.subject()
	l := nameLink(to, from, about)
	isKey := len(from.key) == 1 && from.key[0] == c
	namesItsKey := c.name == to.key[0].name && len(stems(c.name)) > 1 && isIDName(c.name)
	switch own := to == from; {
	case isKey && (own || from.isOwnID(c) || !to.isOwnID(to.key[0])):
		return link{}
	case own && len(about) == 1 && lists.OneOf(about[0], "parent next prev previous"):
		l.shared, l.explained = 1, true
	case own && (l.shared == len(about) || l.shared > 0 && !c.differsFrom(to.key[0])):
		return link{}
	case l.shared == 0 && namesItsKey && !own && !isKey && !to.extension:
		l.shared, l.explained = 1, false
	}
	return l
}

// bestLinks returns the targets that the column's name points at most clearly.
func (all *targets) bestLinks(from *table, c *column) (best []link) {
	if to := all.byName[header.Normal(c.declared.named)]; to != nil && !slices.Contains(from.key, c) {
		return []link{{table: to, shared: len(to.words), explained: true, isDeclared: true}}
	}
	candidates := slices.Clone(all.byWord[c.name])
	if about := c.subject(); len(about) > 0 {
		last := about[len(about)-1]
		candidates = slices.Concat(candidates, all.byWord[last], all.byWord[strings.TrimSuffix(last, "id")])
	}
	if len(from.key) == 1 {
		candidates = append(candidates, from)
	}
	for _, to := range lists.Distinct(candidates) {
		switch l := linkTo(to, from, c); {
		case l.shared == 0:
		case best == nil || slices.Compare(l.rank(), best[0].rank()) > 0:
			best = []link{l}
		case slices.Equal(l.rank(), best[0].rank()):
			best = append(best, l)
		}
	}
	return best
}
