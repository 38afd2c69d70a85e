package diff

import (
	"maps"
	"slices"

	"github.com/rulesheet/rulesheet/schema"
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

// reach returns nil where any group may have moved.
func (t *Table) reach(sameRules bool) *reach {
	table := t.New
	if !sameRules || table.Table.Pool == nil || table.Table.Chain != nil || table.Table.Pity != nil {
		return nil
	}
	r := &reach{moved: map[string]bool{}}
	known := map[string]bool{}
	for side, rows := range []*schema.Rows{t.Old, t.New} {
		if r.sides[side] = groupRows(rows); slices.Contains(r.sides[side].ids, -1) {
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
				opens[group], openers[nest] = append(opens[group], nest), append(openers[nest], group)
			}
		})
	}
	spread(r.moved, openers)
	r.opened = maps.Clone(r.moved)
	spread(r.opened, opens)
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

// spread adds to a set all that the links lead to from it.
func spread(set map[string]bool, links map[string][]string) {
	for queue := slices.Collect(maps.Keys(set)); len(queue) > 0; queue = queue[1:] {
		for _, next := range links[queue[0]] {
			if !set[next] {
				set[next] = true
				queue = append(queue, next)
			}
		}
	}
}

// unmoved returns the groups whose odds are surely as they were.
func (r *reach) unmoved() map[string]bool {
	unmoved := map[string]bool{}
	for _, name := range r.sides[1].names {
		unmoved[name] = !r.moved[name]
	}
	return unmoved
}

// needed returns the rows of one side that the moved groups' odds depend on.
func (r *reach) needed(side int) []int {
	g := r.sides[side]
	opened := make([]bool, len(g.names))
	for id, name := range g.names {
		opened[id] = r.opened[name]
	}
	var rows []int
	for row, id := range g.ids {
		if opened[id] {
			rows = append(rows, row)
		}
	}
	return rows
}

// namesStandAlone reports whether an outcome's name is the same whatever other
// groups hold. That of a tagged ref gains its tag only if another thing shares the value.
func namesStandAlone(pool *schema.Pool) bool {
	return !slices.ContainsFunc(pool.Outcome, func(c *schema.Column) bool {
		return c.Type.Ref != nil && c.Type.Ref.By != nil && !slices.Contains(pool.Outcome, c.Type.Ref.By)
	})
}
