package diff

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

// noteTargets names the tables and columns that a target gains or loses. No row
// shows that, though it can put a server's secret in the client.
func (c *Changes) noteTargets(old, new *schema.Spec) {
	tables, _ := follow(old.Tables, new.Tables, tableHistory)
	for _, target := range new.Targets {
		if old.Target(target.Name) == nil {
			continue
		}
		moved := map[bool][]message.Text{}
		gets := func(only []string) bool { return only == nil || slices.Contains(only, target.Name) }
		for _, table := range new.Tables {
			was := tables[table]
			if was == nil {
				continue
			}
			if now := gets(table.Only); now != gets(was.Only) {
				moved[now] = append(moved[now], message.New("table {table}", table.Name))
			} else if now {
				columns, _ := follow(was.Columns, table.Columns, columnHistory)
				for _, column := range table.Columns {
					if before := columns[column]; before != nil && gets(before.Only) != gets(column.Only) {
						name := message.New("column {table}.{column}", table.Name, column.Name)
						moved[gets(column.Only)] = append(moved[gets(column.Only)], name)
					}
				}
			}
		}
		if gained := moved[true]; len(gained) > 0 {
			c.note("Target {target} now gets {parts:and}.", target.Name, gained)
		}
		if lost := moved[false]; len(lost) > 0 {
			c.note("Target {target} no longer gets {parts:and}.", target.Name, lost)
		}
	}
}
