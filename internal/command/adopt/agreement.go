package adopt

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

// A name can mislead: base_form_id may hold ids of creatures, not of
// creature_forms, and where the two tables' ids overlap the values fit both.
// The row's other refs can tell: under the right reading, both lead to the same
// row of some further table, such as the same species.

const (
	mostHops   = 3
	sampleRows = 1000
)

// refPath gives, for each sampled row, the key in a table that a chain of refs leads to, or "".
type refPath struct {
	end  *table
	keys []string
}

// reviewRefs redirects a ref that is named for one table, but agrees with its row only as a ref to that table's parent.
func reviewRefs(t *table) {
	for _, c := range t.columns {
		if c.ref == nil || !c.isSingle() || c.exactlyNamed || slices.Contains(t.key, c) {
			continue
		}
		for _, own := range c.ref.columns {
			if parent := own.ref; parent != nil && parent != c.ref && c.match(parent, t.reading).missing == 0 &&
				t.agreesBetter(c, parent) {
				c.remark = message.New("named for {table}, but the row's other refs agree with this", c.ref.name)
				c.ref = parent
				break
			}
		}
	}
}

func (t *table) agreesBetter(c *column, parent *table) bool {
	var rows []int
	for row, index := range c.byRow {
		if index != blank && len(rows) < sampleRows {
			rows = append(rows, row)
		}
	}
	var others []refPath
	for _, other := range t.columns {
		if other != c && other.ref != nil && other.isSingle() {
			others = append(others, follow(refPath{other.ref, other.spelled(rows)}, mostHops)...)
		}
	}
	named := follow(refPath{c.ref, c.spelled(rows)}, mostHops)
	instead := follow(refPath{parent, c.spelled(rows)}, mostHops)
	return slices.ContainsFunc(others, func(other refPath) bool {
		// Agreeing means little unless the rows lead to many places.
		const variety = 10
		better := agreement(instead, other)
		return len(lists.Distinct(other.keys)) >= variety && better >= 0.98 && agreement(named, other) <= better-0.1
	})
}

func (c *column) spelled(rows []int) []string {
	return lists.Map(rows, func(row int) string { return c.cell(row).spelling })
}

// follow returns a path, and all that continue it.
func follow(from refPath, hops int) []refPath {
	paths := []refPath{from}
	if hops == 0 {
		return paths
	}
	rows := lists.Map(from.keys, func(key string) int { return from.end.rowOf[key] - 1 })
	for _, c := range from.end.columns {
		if c.ref != nil && c.ref != from.end && c.isSingle() {
			paths = append(paths, follow(refPath{c.ref, c.spelled(rows)}, hops-1)...)
		}
	}
	return paths
}

// agreement returns the largest share of rows in which one of the paths meets the other.
func agreement(paths []refPath, other refPath) (best float64) {
	for _, one := range paths {
		if one.end != other.end {
			continue
		}
		same := 0
		for i, key := range one.keys {
			if key != "" && key == other.keys[i] {
				same++
			}
		}
		best = max(best, float64(same)/float64(len(one.keys)))
	}
	return best
}
