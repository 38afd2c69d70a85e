package odds

import (
	"github.com/rulesheet/rulesheet/internal/base/exact"
)

// chainOdds answers for a table's chain.
type chainOdds struct {
	*Chain
	// prefix goes before a step's number to name it.
	prefix string
	climbs map[int]*climb
}

func (c *chainOdds) grouping() *Grouping { return &c.Grouping }
func (c *chainOdds) groupCount() int     { return len(c.Groups) }
func (c *chainOdds) row(group int) int   { return c.Groups[group][0] }
func (c *chainOdds) meaning() Meaning    { return OfChain }

func (c *chainOdds) climb(group int) *climb {
	if c.climbs[group] == nil {
		steps := c.Steps(group)
		sound := c.Whole(c.row(group)) && Linked(steps) && len(Traps(steps)) == 0
		c.climbs[group] = &climb{steps: steps, sound: sound, reached: one}
	}
	return c.climbs[group]
}

func (c *chainOdds) sound(group int) bool { return c.climb(group).sound }

func (c *chainOdds) stepName(row int) string {
	return c.prefix + c.Spec.Step.Type.Text(c.Rows.At(row, c.Spec.Step))
}

func (c *chainOdds) outcomeNames(group int) []string {
	list := make([]string, len(c.Groups[group]))
	for i, row := range c.Groups[group] {
		list[i] = c.stepName(row)
	}
	return list
}

func (c *chainOdds) lines(group int) ([]Line, *limit) {
	climb := c.climb(group)
	if passed := climb.upTo(len(climb.steps) - 1); passed != nil {
		return nil, passed
	}
	lines := make([]Line, len(climb.steps))
	for i := range lines {
		lines[i] = c.lineOf(climb, i)
	}
	return lines, nil
}

func (c *chainOdds) line(group int, name string) (*Line, *limit) {
	number, _ := exact.Parse(name[min(len(c.prefix), len(name)):])
	step := c.stepNumbered(c.Groups[group], number)
	if step == NoSuchStep || c.stepName(c.Groups[group][step]) != name {
		return nil, nil
	}
	if passed := c.climb(group).upTo(step); passed != nil {
		return nil, passed
	}
	line := c.lineOf(c.climb(group), step)
	return &line, nil
}

func (c *chainOdds) lineOf(climb *climb, step int) Line {
	row := climb.steps[step].Row
	outcome := Outcome{Name: c.stepName(row), Label: RowLabel(c.Rows, row), Table: c.Rows.Table, Row: row}
	return Line{Outcome: outcome, Chance: shown(climb.passes[step]), Expected: climb.tries[step]}
}
