package golang

import (
	"cmp"
	"slices"

	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// chooseEmbedded marks and returns the tables that are too large to be literals.
func (m *model) chooseEmbedded() []*ir.Table {
	costs := map[*tableView]int{}
	for _, t := range m.tables {
		costs[t] = tableCost(t.Table, m.MostLiterals)
	}
	left := m.MostLiterals
	byCost := func(a, b *tableView) int { return cmp.Compare(costs[a], costs[b]) }
	for _, t := range slices.SortedStableFunc(slices.Values(m.tables), byCost) {
		t.embedded = costs[t] > min(left, m.MostLiterals/2)
		left -= costs[t]
	}
	embedded := lists.Filter(m.tables, func(t *tableView) bool { return t.embedded })
	return lists.Map(embedded, func(t *tableView) *ir.Table { return t.Table })
}

// tableCost returns what a table's literals cost, or any figure above most if they cost more.
func tableCost(t *ir.Table, most int) (cost int) {
	const prizeCost = 5
	for row := 0; row < t.Len && cost <= most; row++ {
		cost++
		if t.Pool() != nil {
			cost += prizeCost
		}
		for i, f := range t.Fields {
			cost += literalCost(f.Type, t.At(row, i))
		}
	}
	return cost
}

// literalCost is about how long a value takes to compile, where a constant takes
// 1. A value that is made by a call takes far longer.
func literalCost(t *ir.Type, v ir.Value) int {
	const mapCost = 40
	if v.IsNull() {
		return 0
	}
	cost := max(1, scalars[t.Kind].cost)
	if t.Kind == ir.KindMap {
		cost = mapCost
	}
	if isOptional(t) || t.DropsNulls {
		cost = 2*cost + 4
	}
	for i := range v.Len() {
		cost += literalCost(t.Part(v, i), v.Part(i))
	}
	return cost
}
