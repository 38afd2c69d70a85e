package columndoc

import (
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

func wonFromRule(demand *schema.WonFrom) string {
	table, when := demand.Table.Name, demand.When
	var rule message.Text
	switch in := demand.GroupIn; {
	case in != nil && in.Table == nil:
		rule = message.New("Must be winnable from the group of {table} that the row's {column} names{?, where {when}}.",
			table, in.Column.Name, when)
	case in != nil:
		rule = message.New("Must be winnable from a group of {table} that {other}.{column} names{?, where {when}}.",
			table, in.Table.Name, in.Column.Name, when)
	default:
		rule = message.New("Must be winnable from {?{groups:quoted:or} in }{table}{?, where {when}}.", demand.Groups, table, when)
	}
	return rule.String()
}
