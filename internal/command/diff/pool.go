package diff

import (
	"maps"
	"slices"

	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// reach says which of a pool's groups a change can move. Most changes touch
// few, and exact odds cost far more than rows do. It goes by names alone, so it
// may take in a group too many, but never one too few.
type reach struct {
	// groups names the group of each row, on the old side and the new.
	groups [2][]string
	// moved holds the groups with a differing row, and those that open one.
	moved map[string]bool
	// opened holds those, and every group that they open.
	opened map[string]bool
}

// reach returns nil where any group may have moved. The table must keep its rules.
func (t *Table) reach() *reach {
	if t.New.Table.Pool == nil || len(t.New.Table.Meanings()) > 1 {
		return nil
	}
	r := &reach{moved: map[string]bool{}}
	known := map[string]bool{}
	for side, rows := range []*schema.Rows{t.Old, t.New} {
		pool := rows.Table.Pool
		by := pool.Group
		if pool.Entries != nil {
			by = rows.Table.Key
		}
		ids, _ := rows.GroupIDs(by)
		var names []string
		for row, id := range ids {
			if id < 0 {
				return nil
			}
			if int(id) == len(names) {
				names = append(names, rows.Name(row, by))
				known[names[id]] = true
			}
			r.groups[side] = append(r.groups[side], names[id])
		}
	}
	for _, changed := range t.Rows {
		for side, row := range [2]int{changed.Old, changed.New} {
			if row >= 0 {
				r.moved[r.groups[side][row]] = true
			}
		}
	}
	opens, openers := map[string][]string{}, map[string][]string{}
	for side, rows := range []*schema.Rows{t.Old, t.New} {
		eachNest(rows, func(row int, nest string) {
			if group := r.groups[side][row]; known[nest] {
				opens[group] = append(opens[group], nest)
				openers[nest] = append(openers[nest], group)
			}
		})
	}
	addReachable(r.moved, openers)
	r.opened = maps.Clone(r.moved)
	addReachable(r.opened, opens)
	return r
}

// eachNest visits the text of every nest cell, or of every entry's nest field.
func eachNest(rows *schema.Rows, visit func(row int, nest string)) {
	pool := rows.Table.Pool
	if pool.Nest == nil {
		return
	}
	for row := range rows.Len() {
		if pool.Entries == nil {
			visit(row, pool.Nest.Type.Text(rows.At(row, pool.Nest)))
			continue
		}
		entries := rows.At(row, pool.Entries)
		for i := range entries.Len() {
			if entry := entries.Part(i); entry.IsSet() {
				visit(row, pool.Nest.Type.Text(entry.Part(pool.Nest.Index)))
			}
		}
	}
}

// addReachable adds to a set all that the links lead to from it.
func addReachable(set map[string]bool, links map[string][]string) {
	for queue := slices.Collect(maps.Keys(set)); len(queue) > 0; queue = queue[1:] {
		for _, next := range links[queue[0]] {
			if !set[next] {
				set[next] = true
				queue = append(queue, next)
			}
		}
	}
}

// narrow returns one side's odds, of only the rows that the moved groups depend on if that changes no outcome's name.
func (r *reach) narrow(side int, build *schema.Build, rows *schema.Rows) oddsSide {
	if !namesStandAlone(rows.Table.Pool) {
		return newOddsSide(build, rows)
	}
	var picked []int
	for row := range rows.Len() {
		if r.opened[r.groups[side][row]] {
			picked = append(picked, row)
		}
	}
	return oddsSide{odds.New(build.Subset(rows.Table, picked), nil), rows.Table, picked}
}

// namesStandAlone reports whether an outcome's name is the same whatever other
// groups hold. That of a tagged ref gains its tag only if another thing shares the value.
func namesStandAlone(pool *schema.Pool) bool {
	return !slices.ContainsFunc(pool.Outcome, func(c *schema.Column) bool {
		return c.Type.Ref != nil && c.Type.Ref.By != nil && !slices.Contains(pool.Outcome, c.Type.Ref.By)
	})
}
