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
	sides [2]grouped
	// moved holds the groups with a differing row, and those that open one.
	moved map[string]bool
	// opened holds those, and every group that they open.
	opened map[string]bool
}

// grouped is one side's rows by group.
type grouped struct {
	// ids gives each row's index in names.
	ids   []int32
	names []string
}

// reach returns nil where any group may have moved. The table must keep its rules.
func (t *Table) reach() *reach {
	if t.New.Table.Pool == nil || len(t.New.Table.Meanings()) > 1 {
		return nil
	}
	r := &reach{moved: map[string]bool{}}
	known := map[string]bool{}
	for side, rows := range []*schema.Rows{t.Old, t.New} {
		r.sides[side] = groupRows(rows)
		if slices.Contains(r.sides[side].ids, -1) {
			return nil
		}
		for _, name := range r.sides[side].names {
			known[name] = true
		}
	}
	for _, changed := range t.Rows {
		for side, row := range [2]int{changed.Old, changed.New} {
			if row >= 0 {
				r.moved[r.sides[side].nameOf(row)] = true
			}
		}
	}
	opens, openers := map[string][]string{}, map[string][]string{}
	for side, rows := range []*schema.Rows{t.Old, t.New} {
		eachNest(rows, func(row int, nest string) {
			if group := r.sides[side].nameOf(row); known[nest] {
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

func groupRows(rows *schema.Rows) grouped {
	by := rows.Table.Pool.Group
	if rows.Table.Pool.Entries != nil {
		by = rows.Table.Key
	}
	ids, count := rows.GroupIDs(by)
	g := grouped{ids, make([]string, 0, count)}
	for row, id := range ids {
		if int(id) == len(g.names) {
			g.names = append(g.names, rows.Name(row, by))
		}
	}
	return g
}

func (g grouped) nameOf(row int) string { return g.names[g.ids[row]] }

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
		if r.opened[r.sides[side].nameOf(row)] {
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
