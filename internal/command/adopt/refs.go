package adopt

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

// link is how well a column's name points at a table.
type link struct {
	*table
	// shared counts the last words that the two names have in common.
	shared int
	// explained says that the rest of the target's name is in the name of the
	// column's own table: in moves, effect_id means move_effects.
	explained bool
}

func (l link) rank() []int {
	if !l.explained || l.extension {
		return []int{l.shared, 0, 0}
	}
	return []int{l.shared, 1, len(l.words)}
}

// findRefs makes a ref of each column whose name points at one table, and whose values are all there.
func findRefs(tables []*table) {
	targets := lists.Filter(tables, func(t *table) bool { return len(t.key) == 1 })
	for _, t := range targets {
		t.indexKeys()
		t.words = tableWords(t.name)
	}
	for _, t := range targets {
		t.extension = !t.isOwnID(t.key[0]) && isIDName(t.key[0].name) && len(bestLinks(t, t.key[0], targets)) > 0
	}
	for _, t := range tables {
		for _, c := range t.columns {
			t.findRef(c, targets)
		}
	}
	for _, t := range tables {
		reviewRefs(t, targets)
	}
}

func (t *table) indexKeys() {
	t.rowOf = map[string]int{}
	for row := range t.rows {
		if key := t.key[0].cell(row).spelling; key != "" {
			t.rowOf[key] = row + 1
		}
	}
}

// tableWords drops the words that only say that a table is one.
func tableWords(name string) []string {
	words := stems(name)
	if len(words) == 0 { // nothing but digits
		return []string{name}
	}
	for len(words) > 1 && oneOf(words[len(words)-1], "table config cfg def list") {
		words = words[:len(words)-1]
	}
	if len(words) > 1 && oneOf(words[0], "tb tbl cfg") {
		words = words[1:]
	}
	if len(words) == 1 && len(words[0]) > len("表") {
		words[0] = strings.TrimSuffix(words[0], "表")
	}
	return words
}

// subject returns what a column's name says that it holds: "main_region_id" gives main, region.
func subject(name string) []string {
	words := stems(strings.TrimSuffix(name, "编号"))
	for len(words) > 1 && oneOf(words[len(words)-1], "id key code ref list") {
		words = words[:len(words)-1]
	}
	return words
}

func linkTo(to *table, from *table, c *column) link {
	about, l := subject(c.name), link{table: to}
	if len(about) == 1 && about[0] == to.words[len(to.words)-1]+"id" { // itemid
		about[0] = strings.TrimSuffix(about[0], "id")
	}
	for l.shared < min(len(about), len(to.words)) && about[len(about)-1-l.shared] == to.words[len(to.words)-1-l.shared] {
		l.shared++
	}
	context := slices.Concat(stems(from.name), about)
	l.explained = lists.All(to.words[:len(to.words)-l.shared], func(word string) bool { return slices.Contains(context, word) })
	isKey := len(from.key) == 1 && from.key[0] == c
	switch own := to == from; {
	case isKey && (own || from.isOwnID(c) || !to.isOwnID(to.key[0])):
		return link{}
	case own && len(about) == 1 && oneOf(about[0], "parent next prev previous"):
		l.shared, l.explained = 1, true
	case own && l.shared == len(about):
		return link{}
	case l.shared == 0 && !own && c.name == to.key[0].name && len(stems(c.name)) > 1 && isIDName(c.name) && !to.extension && !isKey:
		l.shared, l.explained = 1, false
	}
	return l
}

// bestLinks returns the targets that the column's name points at most clearly.
func bestLinks(from *table, c *column, targets []*table) (best []link) {
	for _, to := range targets {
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

// couldRefer rules out a column that is a count or a flag, such as max_level, heroes or hits_target.
func (c *column) couldRefer() bool {
	kind := c.kind
	if kind.Kind == schema.KindList {
		kind = kind.Elem
	}
	if !kind.IsInteger() || isIDName(c.name) {
		return kind.IsInteger() || kind.Kind == schema.KindString
	}
	isFlag := len(stems(c.name)) > 1 && !c.has(isLargeNumber)
	return !isFlag && !mentions(c.name, measureWords+" base total bonus") && (c.kind != kind || !isPlural(c.name))
}

func (t *table) findRef(c *column, targets []*table) {
	if !c.couldRefer() {
		return
	}
	links := bestLinks(t, c, targets)
	if len(links) > 1 {
		links = slices.DeleteFunc(links, func(l link) bool { return c.match(l.table, t.reading).missing > 0 })
	}
	if len(links) != 1 || !links[0].explained && !isIDName(c.name) && c.kind.Kind != schema.KindString {
		return
	}
	l, m := links[0], c.match(links[0].table, t.reading)
	// Small numbers are found in any table, so a partial name needs many of them.
	const convincing = 20
	vague := oneOf(l.words[len(l.words)-1], "type kind class group category level data")
	named := l.explained || l.shared > 1 || !vague && m.found >= convincing ||
		m.found > 1 && l.key[0].kind.Kind == schema.KindString
	switch {
	case m.missing == 0 && named && (m.found > 0 || isIDName(c.name)):
		c.ref, c.none, c.exactlyNamed = l.table, m.none, l.shared == len(l.words)
		if len(c.distinct) == 0 {
			c.remark = message.Text{}
		}
	case m.missing == 1 && l.explained && !l.extension && (m.found >= 2 && isIDName(c.name) || m.found >= 5):
		c.ref, c.none, c.exactlyNamed = l.table, m.none, true
		c.remark = m.first.willBeReported()
	case m.missing == 0 && m.found > 0:
		c.remark = message.New("perhaps ref<{table}>", l.name)
	case named && m.found >= m.missing && c.remark.IsZero():
		cell, text := m.first.place.Cell(), m.first.Shown()
		c.remark = message.New("not ref<{table}>, because {cell} is {text:quoted}", l.name, cell, text)
		t.remark("{column} looks like a reference to {table}, but {cell} is {text:quoted}, which is not there. Correct that, and make it ref<{table}>.",
			c.name, l.name, cell, text)
	}
}

// matching counts a column's distinct values by whether a target has them.
type matching struct {
	found, missing int
	first          sample
	// none is the value that stands for no reference.
	none string
}

func (c *column) match(to *table, reading schema.Reading) (m matching) {
	key := to.key[0].kind
	for _, cell := range c.distinct {
		if cell.spelling == "" {
			continue
		}
		texts := []string{cell.spelling}
		if c.kind.Kind == schema.KindList {
			texts = strings.Split(texts[0], c.kind.Separator())
		}
		for _, text := range texts {
			value, err := key.ParseText(text, reading)
			switch {
			case err == nil && to.rowOf[key.Text(value)] > 0:
				m.found++
			case oneOf(strings.ToLower(text), "0 -1 - none null") && (m.none == "" || m.none == text):
				m.none = text
			default:
				m.missing++
				if m.missing == 1 {
					m.first = cell
				}
			}
		}
	}
	if c.fallback != "" && to.rowOf[c.fallback] == 0 && m.none != c.fallback {
		m.missing++
	}
	return m
}
