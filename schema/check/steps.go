package check

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// stepPass checks that the steps of a ladder or a chain are consecutive.
type stepPass struct {
	groupPass
	step *schema.Column
	code diag.Code
}

func (p *stepPass) number(row int) exact.Rat { return p.step.Type.Exact(p.Rows.At(row, p.step)) }

// follows reports whether one row's step comes right after another's.
func (p *stepPass) follows(row, before int) bool {
	return p.number(row).Sub(p.number(before)).Cmp(exact.Int(1)) == 0
}

// stepName is what a message calls a row: `level 3 of "mage"`.
func (p *stepPass) stepName(row int) message.Text {
	return message.New("{column} {number}{? of {group}}", p.step.Name, p.number(row), p.groupName(row))
}

// cellFrom names a cell for a reader who is at the same column of another row.
func (p *stepPass) cellFrom(row int, c *schema.Column, reader int) string {
	return p.Rows.Place(row, c).From(p.Rows.Place(reader, c))
}

// stepPair is a row, and the last row before it that has a step of its own.
type stepPair struct{ row, before int }

// steps checks a group's rows, and returns those whose step is theirs alone.
func (p *stepPass) steps(rows []int) (kept []int, consecutive bool) {
	kept = make([]int, 0, len(rows))
	var repeats, gaps []stepPair
	for _, row := range rows {
		switch last := len(kept) - 1; {
		case last < 0 || p.follows(row, kept[last]):
			kept = append(kept, row)
		case p.number(row).Cmp(p.number(kept[last])) == 0:
			repeats = append(repeats, stepPair{row, kept[last]})
		default:
			gaps = append(gaps, stepPair{row, kept[last]})
			kept = append(kept, row)
		}
	}
	consecutive = len(repeats)+len(gaps) == 0
	repeated := map[int]bool{}
	for _, repeat := range repeats {
		// A step typed twice beside one left out is a single mistake.
		hint := message.New("Renumber one of the two, or delete it.")
		if at := p.gapBeside(repeat.before, gaps); at >= 0 {
			meant := p.number(gaps[at].before).Add(exact.Int(1)).String()
			hint = message.New("One of the two may be meant as {number}, which is missing.", meant)
			gaps = slices.Delete(gaps, at, at+1)
		}
		p.repeated(repeat.row, repeat.before, hint)
		repeated[repeat.before] = true
	}
	if len(gaps) > 0 && p.grouping.Whole(rows[0]) {
		for _, gap := range gaps {
			p.gap(gap.row, gap.before)
		}
	}
	return slices.DeleteFunc(kept, func(row int) bool { return repeated[row] }), consecutive
}

// gapBeside returns the index of a gap of one step just before or after a row, or -1.
func (p *stepPass) gapBeside(row int, gaps []stepPair) int {
	from, _ := slices.BinarySearchFunc(gaps, row, func(gap stepPair, row int) int { return p.number(gap.row).Cmp(p.number(row)) })
	for at := from; at < min(from+2, len(gaps)); at++ {
		gap := gaps[at]
		if (gap.row == row || gap.before == row) && p.number(gap.row).Sub(p.number(gap.before)).Cmp(exact.Int(2)) == 0 {
			return at
		}
	}
	return -1
}

func (p *stepPass) repeated(row, first int, hint message.Text) {
	p.reportGroup(row, p.step, problem.Problem{
		Code: p.code, Essential: true, Hint: hint,
		Message: message.New("There is already a {step}, at {cell}.", p.stepName(row), p.cellFrom(first, p.step, row)),
		Related: []problem.Related{p.related(first, p.step, "the first")},
	})
}

func (p *stepPass) gap(row, before int) {
	from, to := p.number(before), p.number(row)
	first, last := from.Add(exact.Int(1)), to.Sub(exact.Int(1))
	group := p.groupName(row)
	if p.Table.Matrix && slices.Contains(p.Table.Key, p.step) {
		// Every group has the same labels, and one message for all of them is reported once.
		group = message.Text{}
	}
	found := problem.Problem{
		Code: p.code, Value: to.String() + " after " + from.String(),
		Message: message.New("The {column}{? of {group}} goes from {from} to {to}, so {number} is missing.",
			p.step.Name, group, from, to, first),
		Hint:    message.New("Add a row for it, or renumber the rows from here on."),
		Related: []problem.Related{p.related(before, p.step, "the one before")},
	}
	if first.Cmp(last) != 0 {
		found.Message = message.New("The {column}{? of {group}} goes from {from} to {to}, so {first} to {last} are missing.",
			p.step.Name, group, from, to, first, last)
		found.Hint = message.New("Add rows for them, or renumber the rows from here on.")
	}
	p.reportGroup(row, p.step, found)
}
