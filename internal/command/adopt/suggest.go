package adopt

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
	"github.com/rulesheet/rulesheet/schema"
)

const (
	drawWords      = "drop loot pool gacha box chest spawn encounter wheel draw 掉落 奖池 抽"
	poolWords      = drawWords + " reward prize"
	groupWords     = "group pool package 组 池"
	thresholdWords = "exp xp experience threshold point score need required total 经验"
)

// numbers returns each row's value, or nil unless all are exact numbers.
func (t *table) numbers(c *column) []exact.Rat {
	isRead := func(cell sample) bool { return cell.spelling != "" }
	if !c.isSingle() || !c.kind.IsExact() || c.none != "" || c.optional || c.hasBlanks() ||
		!lists.All(c.distinct, isRead) || len(t.rows) < 2 {
		return nil
	}
	distinct := lists.Map(c.distinct, func(cell sample) exact.Rat {
		value, _ := parse(c.kind, cell.Cell, t.reading)
		return c.kind.Exact(value)
	})
	return lists.Map(c.byRow, func(index int) exact.Rat { return distinct[index] })
}

// groups returns the rows of each group; a nil column makes the table one group.
func (t *table) groups(by *column) [][]int {
	ids := make([]int, len(t.rows))
	if by != nil {
		ids = by.valueIDs()
	}
	rows := map[int][]int{}
	for row, id := range ids {
		rows[id] = append(rows[id], row)
	}
	return slices.Collect(maps.Values(rows))
}

// groupColumn returns a column that parts the rows into groups: one named so, or the first, or the one after an id.
func (t *table) groupColumn() *column {
	isGroup := func(c *column) bool {
		return c.canBeKey() && !c.hasBlanks() && !c.isMeasure() && 3*repeats(c) >= len(t.rows)
	}
	if c := lists.Find(t.columns, func(c *column) bool { return mentions(c.name, groupWords) && isGroup(c) }); c != nil {
		return c
	}
	if c := lists.Find(t.columns, func(c *column) bool { return len(t.key) != 1 || t.key[0] != c }); c != nil && isGroup(c) {
		return c
	}
	return nil
}

func addColumn(settings *plan.Map, key string, c *column) {
	if c != nil {
		settings.Add(true, key, plan.Quote(c.name))
	}
}

// suggestPool offers a pool that check would accept as it stands.
func (t *table) suggestPool() {
	weight := lists.Find(t.columns, func(c *column) bool {
		return mentions(c.name, weightWords) && !isIDName(c.name) && c.ref == nil && t.numbers(c) != nil
	})
	if weight == nil {
		return
	}
	group := t.groupColumn()
	if whole := t.sums(weight, nil); whole != nil && isRound(whole) && !isRound(t.sums(weight, group)) {
		group = nil
	}
	sums := t.sums(weight, group)
	if sums == nil {
		return
	}
	high, round := slices.MaxFunc(sums, exact.Rat.Cmp), isRound(sums)
	outcome := t.outcome(group, weight)
	// A weight may also be in kilograms, and a rate one of exchange.
	isBesideGroup := group != nil &&
		(len(t.columns) <= 6 && mentions(weight.name, "weight") || mentions(group.name, groupWords) || mentions(weight.name, "权重"))
	isBareRate := mentions(weight.name, "rate") && weight.kind.Kind != schema.KindChance &&
		!mentions(weight.name+" "+t.name, drawWords)
	likely := round || !isBareRate && (isBesideGroup || mentions(t.name, poolWords))
	if outcome == nil || !likely {
		return
	}
	var settings plan.Map
	addColumn(&settings, "group", group)
	addColumn(&settings, "weight", weight)
	isChance, exceedsOne := weight.kind.Kind == schema.KindChance, high.Cmp(exact.Int(1)) > 0
	settings.Add(isChance && exceedsOne, "independent", "true")
	settings.Add(isChance && !exceedsOne && !round, "remainder", "true")
	settings.Add(!isChance && round, "total", high.Text())
	addColumn(&settings, "outcome", outcome)
	t.suggestions.Add(true, "pool", settings.InBraces())
}

// suggestPoolInRows offers a pool for a list whose entries have a weight, as Item1, Prob1, Item2, Prob2 do.
func (t *table) suggestPoolInRows() {
	for _, c := range t.columns {
		weight := lists.Find(c.fields, func(field *column) bool {
			return mentions(field.name, "weight prob probability odd ratio 权重") && field.kind.IsInteger() && field.ref == nil &&
				!field.optional && !field.has(func(cell ingest.Cell) bool { return !isPlainInteger(cell) })
		})
		outcome := lists.Find(c.fields, func(field *column) bool { return field != weight && !mentions(field.name, measureWords) })
		outcome = cmp.Or(lists.Find(c.fields, func(field *column) bool { return isIDName(field.name) }), outcome)
		if c.gathered != oneCell && weight != nil && outcome != nil && len(t.key) > 0 && t.suggestions == nil {
			var settings plan.Map
			addColumn(&settings, "entries", c)
			addColumn(&settings, "weight", weight)
			addColumn(&settings, "outcome", outcome)
			t.suggestions.Add(true, "pool", settings.InBraces())
		}
	}
}

// isRound reports whether the sums are all one power of ten.
func isRound(sums []exact.Rat) bool {
	return len(sums) > 0 && strings.TrimRight(sums[0].Text(), "0") == "1" &&
		lists.All(sums, func(sum exact.Rat) bool { return sum.Cmp(sums[0]) == 0 })
}

// sums returns each group's total weight, or nil if a weight is negative or a group has none.
func (t *table) sums(weight, group *column) (sums []exact.Rat) {
	weights := t.numbers(weight)
	for _, rows := range t.groups(group) {
		var sum exact.Rat
		for _, row := range rows {
			if weights[row].Sign() < 0 {
				return nil
			}
			sum = sum.Add(weights[row])
		}
		if sum.Sign() == 0 {
			return nil
		}
		sums = append(sums, sum)
	}
	return sums
}

// outcome returns the column that best names what is won: a ref, else the key, else the first other name.
func (t *table) outcome(group, weight *column) *column {
	var ref, key, other *column
	for _, c := range slices.Backward(t.columns) {
		switch {
		case c == group || c == weight || !c.canBeKey() && c.ref == nil || !c.isSingle():
		case c.ref != nil:
			ref = c
		case slices.Contains(t.key, c) && (group == nil || len(t.key) > 1):
			key = c
		case !c.isMeasure() && (c.col < weight.col || c.enum == nil) && (other == nil || !slices.Contains(t.key, c)):
			other = c
		}
	}
	return cmp.Or(ref, key, other)
}

// suggestLadder offers a ladder where steps count up and a threshold rises with them.
func (t *table) suggestLadder() {
	for _, step := range t.columns {
		if !step.isSingle() || !step.kind.IsInteger() ||
			!mentions(step.name, stepWords) && (step.name != "id" || !mentions(t.name, stepWords)) {
			continue
		}
		for _, threshold := range t.columns {
			if threshold == step || !mentions(threshold.name, thresholdWords) {
				continue
			}
			for _, group := range []*column{nil, t.groupColumn()} {
				if t.isLadder(group, t.numbers(step), t.numbers(threshold)) {
					var settings plan.Map
					addColumn(&settings, "group", group)
					addColumn(&settings, "step", step)
					addColumn(&settings, "threshold", threshold)
					t.suggestions.Add(true, "ladder", settings.InBraces())
					return
				}
			}
		}
	}
}

func (t *table) isLadder(group *column, steps, thresholds []exact.Rat) bool {
	if steps == nil || thresholds == nil {
		return false
	}
	rises := 0
	for _, rows := range t.groups(group) {
		slices.SortFunc(rows, func(a, b int) int { return steps[a].Cmp(steps[b]) })
		for i, row := range rows[1:] {
			if steps[rows[i]].Add(exact.Int(1)).Cmp(steps[row]) != 0 || thresholds[rows[i]].Cmp(thresholds[row]) >= 0 {
				return false
			}
			rises++
		}
	}
	return rises >= 2
}
