package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/schema"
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
