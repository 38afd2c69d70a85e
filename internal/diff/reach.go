package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// keepsItsRules reports whether equal rows are sure to give equal odds on both sides.
func (t *Table) keepsItsRules() bool {
	return t.Change == Changed && len(t.notes) == 0 && rules(t.Old.Table) == rules(t.New.Table)
}

// rules describes all that a table's declaration adds to its odds.
func rules(t *schema.Table) string {
	var text strings.Builder
	add := func(what string, list []*schema.Column, more ...*schema.Column) {
		fmt.Fprintf(&text, "\n%s %d", what, len(list))
		for _, c := range slices.Concat(list, more) {
			text.WriteString(" " + describe(c))
		}
	}
	add("key", t.Key)
	if p := t.Pool; p != nil {
		add("pool", p.Group, p.Entries, p.Rolls, p.Miss, p.Weight, p.CountMin, p.CountMax, p.Slot, p.Nest)
		add("outcome", p.Outcome)
		fmt.Fprint(&text, p.Total, p.Remainder, p.Independent, p.Loops)
	}
	if c := t.Chain; c != nil {
		add("chain", c.Group, c.Step, c.Chance, c.Fallback)
	}
	if p := t.Pity; p != nil {
		add("pity", p.Group, p.Base, p.SoftFrom, p.SoftStep, p.Hard)
	}
	return text.String()
}

// describe gives a column's name, its type, and where it points, which decides what nests.
func describe(c *schema.Column) string {
	if c == nil {
		return "-"
	}
	text := fmt.Sprintf("%q:%s:%s", c.Name, c.Type, shape(c.Type))
	if ref := c.Type.Ref; ref != nil && ref.By != nil {
		text += " by " + describe(ref.By)
		for _, tagged := range ref.Cases {
			if target := tagged.Target; target != nil {
				text += fmt.Sprintf(" %q>%q.%q", ref.By.Type.Text(tagged.Tag), target.Table.Name, target.Column.Name)
			}
		}
	}
	return text
}

// reached narrows a pool's groups to those that hold a differing row, or open one
// that does. Most changes touch few, and exact odds cost far more than rows do.
func (t *Table) reached(groups []string, old, new oddsSide) []string {
	table := t.New.Table
	if table.Pool == nil || table.Chain != nil || table.Pity != nil {
		return groups
	}
	pools := [2]*odds.NamedPool{old.odds.Pool(old.table), new.odds.Pool(new.table)}
	if len(pools[0].Strays)+len(pools[1].Strays) > 0 {
		return groups
	}
	touched := map[string]bool{}
	openers := map[string][]string{}
	for side, pool := range pools {
		t.touch(touched, pool, side)
		addOpeners(openers, pool)
	}
	var queue []string
	for _, group := range groups {
		_, inOld := pools[0].GroupNamed(group)
		if _, inNew := pools[1].GroupNamed(group); touched[group] || inOld != inNew {
			touched[group] = true
			queue = append(queue, group)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, opener := range openers[queue[0]] {
			if !touched[opener] {
				touched[opener] = true
				queue = append(queue, opener)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(groups), func(group string) bool { return !touched[group] })
}

// touch marks the groups that hold one side's differing rows.
func (t *Table) touch(touched map[string]bool, pool *odds.NamedPool, side int) {
	differs := make([]bool, pool.Rows.Len())
	for _, r := range t.Rows {
		if row := [2]int{r.Old, r.New}[side]; row >= 0 {
			differs[row] = true
		}
	}
	for i, group := range pool.Groups {
		holds := differs[group.Row]
		for _, draw := range group.Draws {
			for e := range draw.Entries {
				holds = holds || differs[draw.Entries[e].Row]
			}
		}
		if holds {
			name, _ := pool.GroupName(i)
			touched[name] = true
		}
	}
}

// addOpeners lists, for each group, those that nest it.
func addOpeners(openers map[string][]string, pool *odds.NamedPool) {
	if pool.Rows.Table.Pool.Nest == nil {
		return
	}
	names := make([]string, len(pool.Groups))
	for i := range names {
		names[i], _ = pool.GroupName(i)
	}
	for i, group := range pool.Groups {
		for _, draw := range group.Draws {
			for e := range draw.Entries {
				if entry := &draw.Entries[e]; entry.Kind == odds.Nested {
					openers[names[entry.Nest]] = append(openers[names[entry.Nest]], names[i])
				}
			}
		}
	}
}
