package diff

import (
	"fmt"

	"github.com/rulesheet/rulesheet/schema"
)

// keepsItsRules reports whether equal rows are sure to give equal odds on both sides.
func (t *Table) keepsItsRules() bool {
	return t.Change == Changed && len(t.notes) == 0 && rules(t.Old.Table) == rules(t.New.Table)
}

// rules describes all that a table's declaration adds to its odds.
func rules(t *schema.Table) (text string) {
	roles := []schema.Role{{Name: "key", Columns: t.Key}}
	for _, meaning := range t.Meanings() {
		text += fmt.Sprintf("%s %q\n", meaning.Name, meaning.Settings)
		roles = append(append(roles, meaning.Group), meaning.Roles...)
	}
	for _, role := range roles {
		text += role.Name + "\n"
		for _, c := range role.Columns {
			text += describe(c) + "\n"
		}
	}
	return text
}

// describe gives a column's name, its type, and where it points, which decides what nests.
func describe(c *schema.Column) string {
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
