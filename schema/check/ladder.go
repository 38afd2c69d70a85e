package check

import (
	"fmt"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

var ladders = &Check{Codes: []diag.Code{diag.LadderStep, diag.LadderOrder}, Phase: Rules, Run: checkLadder}

type ladderPass struct {
	stepPass
	spec *schema.Ladder
}

func checkLadder(pass *Pass) {
	spec := pass.Table.Ladder
	if spec == nil {
		return
	}
	p := ladderPass{stepPass{pass, odds.NewLadder(pass.Rows, pass.soundness()), spec.Step, diag.LadderStep}, spec}
	for _, rows := range p.series.Groups {
		kept, _ := p.steps(rows)
		p.thresholds(slices.DeleteFunc(kept, func(row int) bool { return !p.Sound(p.Rows, row, spec.Threshold) }))
	}
}

func (p *ladderPass) thresholds(rows []int) {
	threshold := p.spec.Threshold
	lastFault := 0
	for i := 1; i < len(rows); i++ {
		order := threshold.Type.Compare(p.Rows.At(rows[i], threshold), p.Rows.At(rows[i-1], threshold))
		switch {
		case order < 0 || order == 0 && p.spec.Strict:
			p.notRising(rows[i], rows[i-1], order < 0)
		case !p.spec.Growing || !p.slows(rows, i, i-1):
			continue
		case lastFault > 0 && lastFault == i-2 && !p.slows(rows, i, i-3):
			// A threshold that is too low makes the next rise too large, which is not this one's fault.
			continue
		default:
			p.notGrowing(rows[i], rows[i-1], rows[i-2])
		}
		lastFault = i
	}
}

func (p *ladderPass) rise(row, before int) exact.Rat {
	threshold := p.spec.Threshold
	return threshold.Type.Exact(p.Rows.At(row, threshold)).Sub(threshold.Type.Exact(p.Rows.At(before, threshold)))
}

// slows reports whether the rise to one of the rows is less than that to an earlier one, where each is of one step.
func (p *ladderPass) slows(rows []int, at, earlier int) bool {
	return earlier > 0 && p.follows(rows[at], rows[at-1]) && p.follows(rows[earlier], rows[earlier-1]) &&
		p.rise(rows[at], rows[at-1]).Cmp(p.rise(rows[earlier], rows[earlier-1])) < 0
}

func (p *ladderPass) reportThreshold(row, before int, d diag.Diagnostic) {
	threshold := []*schema.Column{p.spec.Threshold}
	d.Code, d.Value = diag.LadderOrder, fmt.Sprintf("%s: %s after %s", p.number(row), p.Rows.Name(row, threshold), p.Rows.Name(before, threshold))
	p.report(row, p.spec.Threshold, d)
}

func (p *ladderPass) notRising(row, before int, falls bool) {
	threshold := p.spec.Threshold
	written, previous := p.Rows.Written(row, threshold), p.Rows.Written(before, threshold)
	comparison, fix := "the same as", fmt.Sprintf(", or set `strict: false` at %s to allow ties", p.Build.Spec.Place(p.spec.Line))
	if falls {
		comparison, fix = notationOf(threshold.Type, written).write(p.rise(before, row))+" less than", ""
	}
	p.reportThreshold(row, before, diag.Diagnostic{
		Essential: falls,
		Message: fmt.Sprintf("The %s for %s is %s, which is %s the %s for %s %s.",
			threshold.Name, p.stepName(row), written, comparison, previous, p.step.Name, p.number(before)),
		Hint:    fmt.Sprintf("Raise it above %s, or lower %s%s.", previous, p.cellFrom(before, threshold, row), fix),
		Related: []diag.Related{p.related(before, threshold, "the one before")},
	})
}

func (p *ladderPass) notGrowing(row, before, earlier int) {
	threshold := p.spec.Threshold
	n := notationOf(threshold.Type, p.Rows.Written(row, threshold))
	rise, previous := p.rise(row, before), p.rise(before, earlier)
	p.reportThreshold(row, before, diag.Diagnostic{
		Message: fmt.Sprintf("The %s rises by %s to %s, which is less than the rise of %s before it.",
			threshold.Name, n.write(rise), p.stepName(row), n.write(previous)),
		Hint: fmt.Sprintf("Look for a typo here or in %s. Otherwise raise this one by at least %s, or take `growing` out at %s.",
			p.cellFrom(before, threshold, row), n.write(previous.Sub(rise)), p.Build.Spec.Place(p.spec.Line)),
		Related: []diag.Related{p.related(earlier, threshold, "two before"), p.related(before, threshold, "rises by "+n.write(previous))},
	})
}
