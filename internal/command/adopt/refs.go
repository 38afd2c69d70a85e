package adopt

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/parallel"
	"github.com/rulesheet/rulesheet/schema"
)

// targets indexes the tables that have a single key, so that a column is held only against those that it could mean.
type targets struct {
	// byWord has each under the last word of its name, and under its key's name.
	byWord map[string][]*table
	byName map[string]*table
	// byKey has, for each key that is telling, the tables that hold it.
	byKey map[string][]*table
	// unkeyed has the other tables, under the last word of each name. No ref can go there, but a column may mean one.
	unkeyed map[string][]*table
}

// findRefs makes a ref of each column whose name or values point at one table, and whose values are all there.
func findRefs(tables []*table) {
	keyed := lists.Filter(tables, func(t *table) bool { return len(t.key) == 1 })
	all := &targets{map[string][]*table{}, map[string]*table{}, map[string][]*table{}, map[string][]*table{}}
	for _, t := range tables {
		t.words = tableWords(t.name)
		if last := t.words[len(t.words)-1]; len(t.key) != 1 {
			all.unkeyed[last] = append(all.unkeyed[last], t)
		}
	}
	for _, t := range parallel.Map(keyed, (*table).indexKeys) {
		all.byName[header.Normal(t.name)] = t
		for _, word := range lists.Distinct([]string{t.words[len(t.words)-1], t.key[0].name}) {
			if word != "id" {
				all.byWord[word] = append(all.byWord[word], t)
			}
		}
	}
	for _, t := range keyed {
		t.extension = !t.isOwnID(t.key[0]) && isIDName(t.key[0].name) && len(all.bestLinks(t, t.key[0])) > 0
		t.borrowsKey = t.namesOthersKey()
	}
	for _, t := range keyed {
		for key := range t.rowOf {
			if holders := all.byKey[key]; t.isTelling(key) && !t.extension && len(holders) < mostHolders {
				all.byKey[key] = append(holders, t)
			}
		}
	}
	parallel.Map(tables, func(t *table) *table {
		for _, c := range t.leaves() {
			if c.couldRefer() && !t.findRefByName(c, all) {
				t.findRefByValues(c, all)
			}
		}
		return t
	})
	for _, t := range tables {
		reviewRefs(t)
	}
}

func (t *table) indexKeys() *table {
	t.rowOf = make(map[string]int, len(t.rows))
	for row := range t.rows {
		if key := t.key[0].cell(row).spelling; key != "" {
			t.rowOf[key] = row + 1
		}
	}
	return t
}

// couldRefer rules out a column that is a count or a flag, such as max_level, heroes, hits_target or life_per_level.
func (c *column) couldRefer() bool {
	kind := c.kind
	if kind.Kind == schema.KindList {
		kind = kind.Elem
	}
	if !kind.IsInteger() || isIDName(c.name) || c.declared.named != "" {
		return kind.IsInteger() || kind.Kind == schema.KindString
	}
	isFlag := len(stems(c.name)) > 1 && !c.has(isLargeNumber)
	return !isFlag && !mentions(c.name, measureWords+" base total bonus per") && (!c.isSingle() || !isPlural(c.name))
}

// findRefByName reports whether the name settled the column, as a ref or as a doubt.
func (t *table) findRefByName(c *column, all *targets) bool {
	links := all.bestLinks(t, c)
	hasRivals := len(links) > 1
	if hasRivals {
		links = slices.DeleteFunc(links, func(l link) bool { return c.match(l.table, t.reading).missing > 0 })
	}
	if owners := lists.Filter(links, func(l link) bool { return !l.borrowsKey }); len(owners) > 0 {
		links = owners
	}
	if len(links) != 1 || !links[0].explained && !isIDName(c.name) && c.kind.Kind != schema.KindString {
		return false
	}
	l, m := links[0], c.match(links[0].table, t.reading)
	if l.isAmount(c, m) {
		return false
	}
	// Of several tables that a name half fits, the longest holds any small numbers.
	isByChance := m.telling == 0 && !l.isDeclared && (hasRivals && !l.explained || all.prefersUnkeyed(t, c, l))
	named := l.isConvincing(c, m) && !isByChance
	switch {
	case m.missing == 0 && named && (m.found > 0 || isIDName(c.name)):
		c.ref, c.none, c.exactlyNamed = l.table, m.none, l.shared == len(l.words)
		if len(c.distinct) == 0 {
			c.remark = message.Text{}
		}
	case named && l.explained && !l.extension && m.isOneTypo(c):
		c.ref, c.none, c.exactlyNamed = l.table, m.none, true
		c.remark = m.first.willBeReported()
	case m.missing == 0 && m.found > 0:
		t.doubtRef(c, l.table, m)
	case named && m.found >= m.missing && m.found > 0 && c.remark.IsZero():
		t.doubtRef(c, l.table, m)
	default:
		return false
	}
	return true
}

// isBare reports whether nothing but a word of the name speaks for the link.
func (l link) isBare(c *column, m matching) bool {
	return !isIDName(c.name) && !l.isDeclared && m.telling == 0
}

// isAmount recognises min_level or quest_level, which without "id" is as likely a count as a row of levels.
func (l link) isAmount(c *column, m matching) bool {
	isItsKey := l.key[0].name == c.name && len(l.words) == 1
	return l.isBare(c, m) && lists.OneOf(l.words[len(l.words)-1], stepWords) && !isItsKey
}

// isConvincing weighs a name with the values. Small numbers are found in any table, so a partial name needs many of them.
func (l link) isConvincing(c *column, m matching) bool {
	const many = 20
	isPartial := l.shared < len(c.subject())
	if l.borrowsKey && !l.explained || l.isBare(c, m) && isPartial && m.short > 0 {
		return false
	}
	isVague := lists.OneOf(l.words[len(l.words)-1], "type kind class group category level data")
	valuesTell := m.telling > 1 || m.telling > 0 && c.kind.Kind == schema.KindString
	return l.explained || l.shared > 1 || valuesTell || !isVague && m.found >= many
}

// isOneTypo reports whether the only value that is missing is rare, and no number that often stands for none.
func (m matching) isOneTypo(c *column) bool {
	isEstablished := m.found >= 5 || m.found >= 2 && isIDName(c.name)
	return m.missing == 1 && isEstablished && m.first.Text != "" && m.first.count <= 2 && !lists.OneOf(m.first.Text, "255 65535")
}

func (t *table) doubtRef(c *column, to *table, m matching) {
	c.isDoubted = true
	switch {
	case m.missing == 0:
		t.doubt(c.path(), "The values of {column}, from {cell} on, are all keys of {table}, perhaps by chance. If it refers there, make it ref<{table}>.",
			c.path(), c.distinct[0].address(), to.name)
	case m.first.Text == "":
		t.doubt(c.path(), "{column} looks like a reference to {table}, but a blank, as in {cell}, means {text:quoted}, which is not there. Correct that, and make it ref<{table}>.",
			c.path(), to.name, t.place(t.rows[max(0, slices.Index(c.byRow, blank))], c.col).Cell(), c.fallback)
	default:
		t.doubt(c.path(), "{column} looks like a reference to {table}, but {cell} is {text:quoted}, which is not there. Correct that, and make it ref<{table}>.",
			c.path(), to.name, m.first.address(), m.first.Shown())
	}
}

// matching counts a column's distinct values by whether a target has them.
type matching struct {
	found, missing int
	// telling counts those found that are unlikely to be there by chance.
	telling int
	// short counts the small numbers and codes, which tables share by chance.
	short int
	// first is the first cell that is missing. It is blank if only the default is.
	first sample
	// none is the value that stands for no reference.
	none string
}

func (c *column) entries(cell sample) []string {
	switch {
	case cell.spelling == "":
		return nil
	case c.kind.Kind == schema.KindList:
		return strings.Split(cell.spelling, c.kind.Separator())
	}
	return []string{cell.spelling}
}

func (c *column) match(to *table, reading schema.Reading) (m matching) {
	for _, cell := range c.distinct {
		for _, text := range c.entries(cell) {
			switch {
			case to.hasKey(text, reading):
				m.found++
				if len(text) < 3 || len(text) == 3 && text[0] > '9' {
					m.short++
				}
				if to.isTelling(text) {
					m.telling++
				}
			case isNothing(text) && (m.none == "" || m.none == text):
				m.none = text
			default:
				m.missing++
				if m.missing == 1 {
					m.first = cell
				}
			}
		}
	}
	switch {
	case c.fallback == "" || to.rowOf[c.fallback] > 0:
	case isNothing(c.fallback) && (m.none == "" || m.none == c.fallback):
		m.none = c.fallback
	default:
		m.missing++
	}
	return m
}

func (t *table) hasKey(text string, reading schema.Reading) bool {
	key := t.key[0].kind
	if found := t.rowOf[text] > 0; found || key.Kind == schema.KindString || !header.HasDigit(text) {
		return found
	}
	value, err := key.ParseText(text, reading)
	return err == nil && t.rowOf[key.Text(value)] > 0
}
