package tableau

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// addLevels adds the columns of every level. The levels' keys together are the table's, or an index if rows share them.
func (t *table) addLevels() (key []string, indexes, unique [][]string) {
	var keys []*column
	isKey := true
	for i, l := range t.levels {
		start, isLast := len(t.columns), i == len(t.levels)-1
		for j, f := range l.fields {
			t.addField(f, l.prefix, t.roleOf(l, i, j))
		}
		own, outer := t.columns[start:], slices.Clone(keys)
		hasKey := len(own) > 0 && own[0].field == l.fields[0] && t.roleOf(l, i, 0) >= asKey
		if hasKey && len(keys) == i {
			keys, own = append(keys, own[0]), own[1:]
		}
		isKey = isKey && len(keys) == i+1 && t.roleOf(l, i, 0) != asGappyKey
		if !isLast || l.list != nil && l.list.props["unique"] == "false" {
			isKey = isKey && !isLast
			t.fillShared(own, keys)
		}
		for _, c := range lists.Filter(own, func(c *column) bool { return c.props.isSet("unique") }) {
			if isLast && c.isScalar() && len(outer) == i && !t.isRecord() && !t.hasBlank(c.header) {
				unique = append(unique, namesOf(append(slices.Clip(outer), c)))
			} else {
				t.note(c.at, "{column} is not checked to be unique, since it has parts or blanks, or repeats over several rows.", c.name)
			}
		}
	}
	if isKey {
		return namesOf(keys), nil, unique
	}
	if keys != nil {
		indexes = append(indexes, namesOf(keys))
	}
	return nil, indexes, unique
}

func namesOf(columns []*column) []string {
	return lists.Map(columns, func(c *column) string { return c.name })
}

// role says what a blank means in a field that starts a level.
type role int

const (
	asValue role = iota
	// asGappyValue starts an inner list, and is blank where that has no entry.
	asGappyValue
	asKey
	// asFilledKey takes the value above a blank.
	asFilledKey
	// asGappyKey is blank in some rows.
	asGappyKey
)

func (t *table) roleOf(l *level, depth, index int) role {
	if l.list == nil || index > 0 || len(l.fields) == 0 || !l.fields[0].isScalar() {
		return asValue
	}
	first := l.fields[0]
	isKey, hasBlank := l.list.isKeyed && first.of.scalar.CanBeKey(), t.hasBlank(l.prefix+first.name)
	isRepeatable := depth < len(t.levels)-1 || l.list.props["unique"] == "false"
	switch {
	case isKey && isRepeatable && t.entry.isSet("adjacentkey") && !t.fillsAcrossKeys(depth):
		return asFilledKey
	case isKey && hasBlank:
		return asGappyKey
	case isKey:
		return asKey
	case depth > 0 && hasBlank:
		return asGappyValue
	}
	return asValue
}

// fillsAcrossKeys reports whether a level's key is blank where an outer one changes, so that the one above is not its own.
func (t *table) fillsAcrossKeys(depth int) bool {
	keysOf := func(l *level) []string { return slices.Collect(t.cells(l.prefix + l.list.of.fields[0].name)) }
	own := keysOf(t.levels[depth])
	for _, outer := range t.levels[:depth] {
		above := ""
		for row, text := range keysOf(outer) {
			if text != "" && text != above && own[row] == "" {
				return true
			}
			above = cmp.Or(text, above)
		}
	}
	return false
}

// fillShared deals with the values that the rows of one key share, and that only some of them need state.
func (t *table) fillShared(columns, keys []*column) {
	var groups []string
	for i, key := range keys {
		row, above := 0, ""
		for text := range t.cells(key.header) {
			if text != "" || !t.entry.isSet("adjacentkey") {
				above = text
			}
			if i == 0 {
				groups = append(groups, "")
			}
			groups[row] += above + "\x00"
			row++
		}
	}
	for _, c := range lists.Filter(columns, func(c *column) bool { return groups != nil && !c.props.isSet("aggregate") }) {
		texts, shared := slices.Collect(t.cells(t.firstName(c))), map[string]string{}
		for row, text := range texts {
			if text != "" {
				shared[groups[row]] = text
			}
		}
		isStated, isAbove, above := true, true, ""
		for row, text := range texts {
			if text != "" {
				above = text
			}
			isStated, isAbove = isStated && text == shared[groups[row]], isAbove && above == shared[groups[row]]
		}
		c.settings.Add(!isStated && isAbove, "fill", "true")
		if !isStated && !isAbove {
			t.Doubt(t.name, c.name,
				"Rows with the same {keys:and} share one {column} in Tableau, but some have it blank or different, and each row now has its own. Type it in each.",
				namesOf(keys), c.name)
		}
	}
}

// firstName returns the name over a column's first cell.
func (t *table) firstName(c *column) string {
	at := slices.IndexFunc(t.names[0], func(name string) bool { return c.layout != oneCell && strings.HasPrefix(name, c.header) })
	if at < 0 {
		return c.header
	}
	return t.names[0][at]
}
