package codegen

import (
	"github.com/rulesheet/rulesheet/codegen/table"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// poolPlans restates the model of a table's pools for the sampler.
func poolPlans(rows *schema.Rows) []table.Plan {
	groups := odds.NewPool(rows, nil).Groups
	plans := make([]table.Plan, len(groups))
	for i, group := range groups {
		for _, draw := range group.Draws {
			if planned := planDraw(&draw); planned.Rolls > 0 && len(planned.Prizes) > 0 {
				plans[i] = append(plans[i], planned)
			}
		}
	}
	return plans
}

// planDraw counts every way of winning nothing as a miss.
func planDraw(draw *odds.Draw) table.Draw {
	planned := table.Draw{Rolls: draw.Rolls, Miss: int64(draw.WholeMiss)}
	for _, e := range draw.Entries {
		if e.Kind == odds.NoDrop || !draw.Live(&e) {
			planned.Miss += int64(e.Whole)
			continue
		}
		prize := table.Prize{Row: e.Row, Entry: max(e.Index, 0), Weight: int64(e.Whole), Min: e.Min, Max: e.Max}
		if e.Kind == odds.Nested {
			prize.Opens = e.Nest + 1
		}
		planned.Prizes = append(planned.Prizes, prize)
	}
	return planned
}

// poolGroup returns the columns that name a table's pools.
func poolGroup(t *schema.Table) []*schema.Column {
	if t.Pool.Entries != nil && len(t.Key) > 0 {
		return t.Key
	}
	return t.Pool.Group
}
