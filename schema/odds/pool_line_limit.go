package odds

import "github.com/rulesheet/rulesheet/internal/base/digraph"

// checkLineLimit counts the lines of the table's pool, so that too many are refused before any is worked out.
func (t sections) checkLineLimit() error {
	p := t.pool()
	for group := 0; p != nil && group < len(p.Groups); group++ {
		if p.sound(group) && !p.net.counter.fits(p.first+group) {
			return t[0].limitError(group, p.net.counter.limit())
		}
	}
	return nil
}

// lineCounter counts the outcomes of groups, which needs no arithmetic.
type lineCounter struct {
	*network
	// won holds the outcomes of each group that has been counted.
	won   map[int][]int32
	count int
	// marks holds, by outcome, 1 + the group that last listed it.
	marks []int
	// visits bounds the merging of lists, which is slow where a group nests many large ones.
	visits int
}

const maxVisits = 250 * MaxLines

// limit returns the limit that kept a group from fitting.
func (c *lineCounter) limit() limit {
	if c.count > MaxLines {
		return lineLimit
	}
	return workLimit
}

// fits counts a group and those that it can open, and reports whether the table is still within the limits.
func (c *lineCounter) fits(group int) bool {
	if _, counted := c.won[group]; counted {
		return true
	}
	members := c.components[group]
	if members == nil {
		members = []int{group}
	}
	var lists [][]int32
	for _, member := range members {
		for draw, e := range c.groups[member].All() {
			if e.Kind == Win {
				lists = append(lists, c.numbers[e.serial:e.serial+1])
			} else if draw.Opens(e) && !digraph.Has(members, e.Nest) {
				if !c.fits(e.Nest) {
					return false
				}
				lists = append(lists, c.won[e.Nest])
			}
		}
	}
	var won []int32
	for _, list := range lists {
		c.visits += len(list)
		if c.visits > maxVisits {
			return false
		}
		for _, outcome := range list {
			if c.marks[outcome] != group+1 {
				c.marks[outcome] = group + 1
				won = append(won, outcome)
			}
		}
	}
	c.count += len(won) * len(members)
	if c.count > MaxLines {
		return false
	}
	for _, member := range members {
		c.won[member] = won
	}
	return true
}
