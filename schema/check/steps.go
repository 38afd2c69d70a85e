package check

import (
	"fmt"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// stepPass checks that the steps of a ladder or a chain are consecutive.
type stepPass struct {
	*Pass
	series *odds.Series
	step   *schema.Column
	code   diag.Code
}

func (p *stepPass) number(row int) exact.Rat { return p.step.Type.Exact(p.Rows.At(row, p.step)) }

// follows reports whether one row's step comes right after another's.
func (p *stepPass) follows(row, before int) bool {
	return p.number(row).Sub(p.number(before)).Cmp(exact.Int(1)) == 0
}

// stepName is how a message calls a row: `level 3 of "mage"`.
func (p *stepPass) stepName(row int) string {
	return fmt.Sprintf("%s %s%s", p.step.Name, p.number(row), groupPhrase("of", &p.series.Grouping, row))
}

func (p *stepPass) report(row int, c *schema.Column, d diag.Diagnostic) {
	d.Subject = groupSubject(&p.series.Grouping, row)
	p.Report(row, c, d)
}

// steps checks a group's rows, and returns those whose step is theirs alone.
func (p *stepPass) steps(rows []int) (kept []int, consecutive bool) {
	kept = make([]int, 0, len(rows))
	var repeats, afterGaps [][2]int
	for _, row := range rows {
		switch last := len(kept) - 1; {
		case last < 0 || p.follows(row, kept[last]):
			kept = append(kept, row)
		case p.number(row).Cmp(p.number(kept[last])) == 0:
			repeats = append(repeats, [2]int{row, kept[last]})
		default:
			kept, afterGaps = append(kept, row), append(afterGaps, [2]int{row, kept[last]})
		}
	}
	consecutive = len(repeats)+len(afterGaps) == 0
	contested := map[int]bool{}
	for _, repeat := range repeats {
		// A step typed twice beside one left out is a single slip.
		var meant string
		if at := p.gapBeside(repeat[1], afterGaps); at >= 0 {
			meant = p.number(afterGaps[at][1]).Add(exact.Int(1)).String()
			afterGaps = slices.Delete(afterGaps, at, at+1)
		}
		p.repeated(repeat[0], repeat[1], meant)
		contested[repeat[1]] = true
	}
	if len(afterGaps) > 0 && p.series.Whole(rows[0]) {
		for _, gap := range afterGaps {
			p.gap(gap[0], gap[1])
		}
	}
	return slices.DeleteFunc(kept, func(row int) bool { return contested[row] }), consecutive
}

// gapBeside returns the index of a gap of one step just before or after a row, or -1.
func (p *stepPass) gapBeside(row int, gaps [][2]int) int {
	from, _ := slices.BinarySearchFunc(gaps, p.number(row), func(gap [2]int, step exact.Rat) int { return p.number(gap[0]).Cmp(step) })
	for at := from; at < min(from+2, len(gaps)); at++ {
		if gap := gaps[at]; (gap[0] == row || gap[1] == row) && p.number(gap[0]).Sub(p.number(gap[1])).Cmp(exact.Int(2)) == 0 {
			return at
		}
	}
	return -1
}

func (p *stepPass) repeated(row, first int, meant string) {
	d := diag.Diagnostic{
		Code: p.code, Essential: true,
		Message: fmt.Sprintf("There is already a %s, at %s.", p.stepName(row), p.cellFrom(first, p.step, row)),
		Hint:    "Renumber one of the two, or delete it.",
		Related: []diag.Related{p.related(first, p.step, "the first")},
	}
	if meant != "" {
		d.Hint = fmt.Sprintf("One of the two may be meant as %s, which is missing.", meant)
	}
	p.report(row, p.step, d)
}

func (p *stepPass) gap(row, before int) {
	first, last := p.number(before).Add(exact.Int(1)), p.number(row).Sub(exact.Int(1))
	missing, add := fmt.Sprintf("%s is", first), "a row for it"
	if first.Cmp(last) != 0 {
		missing, add = fmt.Sprintf("%s to %s are", first, last), "rows for them"
	}
	p.report(row, p.step, diag.Diagnostic{
		Code: p.code, Value: fmt.Sprintf("%s after %s", p.number(row), p.number(before)),
		Message: fmt.Sprintf("The %s%s goes from %s to %s, so %s missing.",
			p.step.Name, groupPhrase("of", &p.series.Grouping, row), p.number(before), p.number(row), missing),
		Hint:    fmt.Sprintf("Add %s, or renumber the rows from here on.", add),
		Related: []diag.Related{p.related(before, p.step, "the one before")},
	})
}
