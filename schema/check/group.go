package check

import (
	"cmp"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// maxRelated is how many cells of a group one problem points at.
const maxRelated = 1000

// groupPass checks a meaning, whose rows are parted into groups.
type groupPass struct {
	*Pass
	grouping *odds.Grouping
}

// groupName is what a message calls a row's group. It is empty where the table is one group.
func (p *groupPass) groupName(row int) message.Text {
	if len(p.grouping.By) == 0 {
		return message.Text{}
	}
	return message.New("{name:quoted}", p.grouping.Name(row))
}

// reportGroup reports a cell as a fault of its group, so that a baseline knows it by the group's name.
func (p *groupPass) reportGroup(row int, c *schema.Column, found problem.Problem) {
	found.Subject = cmp.Or(p.grouping.Name(row), p.Table.Name)
	p.report(row, c, found)
}
