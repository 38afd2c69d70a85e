package odds

import "slices"

// census counts the lines of groups without arithmetic, so that too many are refused before any is worked out.
type census struct {
	*poolOdds
	// won holds the outcomes of each group that has been counted.
	won   map[int][]int32
	count int
	// marks holds, by outcome, 1 + the group that last listed it.
	marks []int
	// visits bounds the merging, which is what a group that nests many large ones costs.
	visits int
}

const maxVisits = 250 * MaxLines

// admits counts a group and those that it can open, and reports whether the table is still within MaxLines.
func (c *census) admits(group int) bool {
	if _, counted := c.won[group]; counted {
		return true
	}
	members := c.circleOf[group]
	if members == nil {
		members = []int{group}
	}
	lists, admitted := c.parts(members)
	if !admitted {
		return false
	}
	var won []int32
	for _, list := range lists {
		if c.visits += len(list); c.visits > maxVisits {
			return false
		}
		for _, outcome := range list {
			if c.marks[outcome] != group+1 {
				c.marks[outcome], won = group+1, append(won, outcome)
			}
		}
	}
	if c.count += len(won) * len(members); c.count > MaxLines {
		return false
	}
	for _, member := range members {
		c.won[member] = won
	}
	return true
}

func (c *census) passed() *limit { return &limit{tooMany: c.count > MaxLines} }

// parts returns the outcomes of each entry of some groups, apart from those that open one of these.
func (c *census) parts(members []int) (lists [][]int32, admitted bool) {
	for _, member := range members {
		for draw, e := range c.Groups[member].All() {
			if e.Kind == Win {
				lists = append(lists, c.outcomes.numbers[e.serial:e.serial+1])
			} else if _, inside := slices.BinarySearch(members, e.Nest); draw.Opens(e) && !inside {
				if !c.admits(e.Nest) {
					return nil, false
				}
				lists = append(lists, c.won[e.Nest])
			}
		}
	}
	return lists, true
}
