package diff

import (
	"fmt"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
)

// audienceNotes names the tables and columns that a target gains or loses. No row
// shows that, though it can put a server's secret in the client.
func audienceNotes(old, new *schema.Spec) (notes []string) {
	for _, target := range new.Targets {
		if old.Target(target.Name) == nil {
			continue
		}
		moved := map[bool][]string{}
		gets := func(only []string) bool { return only == nil || slices.Contains(only, target.Name) }
		for _, table := range new.Tables {
			was := old.Table(table.Name)
			if was == nil {
				continue
			}
			if now := gets(table.Only); now != gets(was.Only) {
				moved[now] = append(moved[now], "table "+table.Name)
			} else if now {
				for _, column := range table.Columns {
					if before := was.Column(column.Name); before != nil && gets(before.Only) != gets(column.Only) {
						moved[gets(column.Only)] = append(moved[gets(column.Only)], "column "+table.Name+"."+column.Name)
					}
				}
			}
		}
		if gained := moved[true]; len(gained) > 0 {
			notes = append(notes, fmt.Sprintf("Target %s now gets %s.", target.Name, words.And(gained)))
		}
		if lost := moved[false]; len(lost) > 0 {
			notes = append(notes, fmt.Sprintf("Target %s no longer gets %s.", target.Name, words.And(lost)))
		}
	}
	return notes
}
