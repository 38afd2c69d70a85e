package adopt

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

const (
	mostKeyParts = 4
	stepWords    = "level lv lvl rank step tier star stage grade 等级 级别 阶"
	measureWords = "count amount qty quantity num price cost min max minimum maximum value score hp exp xp 数量 价格 " + weightWords
)

func isIDName(name string) bool {
	words := stems(name)
	return len(words) > 0 && (lists.OneOf(words[len(words)-1], "id key code ref") || strings.HasSuffix(name, "编号") ||
		strings.HasSuffix(name, "id") && !plainName().MatchString(name))
}

func (c *column) isMeasure() bool {
	return c.isSingle() && c.kind.IsMeasurable() && mentions(c.name, measureWords) && !isIDName(c.name)
}

func (c *column) canBeKey() bool {
	return c.isSingle() && (c.kind.IsInteger() || c.kind.Kind == schema.KindString || c.kind.Kind == schema.KindDate) && c.none == ""
}

// valueIDs numbers each row's value, so that equal values have equal numbers. A cell that is not of the type is its own value.
func (c *column) valueIDs() []int {
	numberOf, numbers := make(map[string]int, len(c.distinct)), make([]int, len(c.distinct))
	for i, cell := range c.distinct {
		spelling := cell.spelling
		if c.enum != nil {
			spelling = strings.ToLower(spelling)
		}
		if _, known := numberOf[spelling]; !known || spelling == "" {
			numberOf[spelling] = i
		}
		numbers[i] = numberOf[spelling]
	}
	return lists.Map(c.byRow, func(index int) int {
		if index == blank {
			return blank
		}
		return numbers[index]
	})
}

// repeats counts the rows that are blank in one of a key's columns, or equal to an earlier row in all.
func repeats(key ...*column) int {
	if len(key) == 1 {
		seen, different := make([]bool, len(key[0].distinct)), 0
		for _, id := range key[0].valueIDs() {
			if id != blank && !seen[id] {
				seen[id] = true
				different++
			}
		}
		return len(key[0].byRow) - different
	}
	rows := make([][mostKeyParts]int, len(key[0].byRow))
	for i, c := range key {
		for row, id := range c.valueIDs() {
			rows[row][i] = id
		}
	}
	isFilled := func(ids [mostKeyParts]int) bool { return !slices.Contains(ids[:], blank) }
	return len(rows) - lists.Count(lists.Distinct(rows), isFilled)
}

// findSingleKey takes the column that is named as the table's id, or else the first, if it tells rows apart.
func (t *table) findSingleKey() {
	if t.layout != "" || t.key != nil {
		return
	}
	first := t.columns[0]
	if at := slices.IndexFunc(t.columns, t.isOwnID); at >= 0 && t.columns[at].canBeKey() {
		id := t.columns[at]
		n := repeats(id)
		// A rare repeat or gap in an id is a typo for check to report, unless the next column explains it.
		// Luban's tables need have no key.
		explained := at+1 < len(t.columns) && t.columns[at+1].canBeKey() && isKeyPart(t.columns[at+1]) &&
			repeats(id, t.columns[at+1]) == 0
		if n == 0 || !explained && t.tool != luban && len(t.rows) >= 4 && n <= max(1, len(t.rows)/25) {
			t.key = []*column{id}
			id.optional, id.fallback = false, ""
			if n > 0 {
				id.remark = message.New("a value is repeated or missing, which check will report")
			}
			return
		}
	}
	// With one language so far, (item_id, language_id) is still the key.
	continues := len(t.columns) > 1 && isIDName(first.name) && isIDName(t.columns[1].name) && len(t.columns[1].distinct) <= 1
	if first.canBeKey() && !first.optional && !continues && len(t.rows) > 0 && repeats(first) == 0 &&
		!first.isMeasure() && !first.has(header.IsSentence) {
		t.key = []*column{first}
	}
}

func (t *table) isOwnID(c *column) bool {
	words := stems(c.name)
	return lists.OneOf(c.name, "id 编号") || c == t.columns[0] && isIDName(c.name) && len(words) > 0 &&
		(len(words) == 1 || slices.Equal(words[:len(words)-1], stems(t.title())))
}

func isKeyPart(c *column) bool {
	return isIDName(c.name) ||
		mentions(c.name, stepWords+" slot index order day language lang locale") && !mentions(c.name, measureWords)
}

// findCompositeKey takes the fewest of the leading columns that tell rows apart, the first among them.
func (t *table) findCompositeKey() {
	const mostCandidates = 6
	var parts []*column
	for i, c := range t.columns[:min(len(t.columns), mostCandidates)] {
		naming := isKeyPart(c) || c.ref != nil || c.enum != nil ||
			i < 2 && !c.isMeasure() && !mentions(c.name, proseWords) && !c.has(header.IsSentence)
		if naming && c.canBeKey() && !c.optional && !c.hasBlanks() {
			parts = append(parts, c)
		}
	}
	if t.key != nil || t.layout != "" || len(parts) < 2 || parts[0] != t.columns[0] {
		return
	}
	for size := 2; size <= mostKeyParts; size++ {
		for chosen := uint(1); chosen < 1<<len(parts); chosen += 2 {
			if bits.OnesCount(chosen) != size {
				continue
			}
			var key []*column
			for i, c := range parts {
				if chosen>>i&1 == 1 {
					key = append(key, c)
				}
			}
			if repeats(key...) == 0 {
				t.key = key
				return
			}
		}
	}
}
