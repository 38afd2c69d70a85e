package check

import (
	"fmt"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

var ladders = &Check{Codes: []diag.Code{diag.LadderStep, diag.LadderOrder}, Phase: Rules, Run: checkLadder, meaning: "ladder"}

type ladderPass struct {
	stepPass
	spec *schema.Ladder
}

func checkLadder(pass *Pass) {
	spec := pass.Table.Ladder
	series := odds.NewLadder(pass.Rows, pass.soundness())
	p := ladderPass{stepPass{groupPass{pass, &series.Grouping}, spec.Step, diag.LadderStep}, spec}
	for _, rows := range series.Groups {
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

// slows reports whether rows[at] rises less than rows[earlier] did. A rise across a gap in the steps is not compared.
func (p *ladderPass) slows(rows []int, at, earlier int) bool {
	return earlier > 0 && p.follows(rows[at], rows[at-1]) && p.follows(rows[earlier], rows[earlier-1]) &&
		p.rise(rows[at], rows[at-1]).Cmp(p.rise(rows[earlier], rows[earlier-1])) < 0
}

func (p *ladderPass) reportThreshold(row, before int, found problem.Problem) {
	threshold := []*schema.Column{p.spec.Threshold}
	found.Code = diag.LadderOrder
	found.Value = fmt.Sprintf("%s: %s after %s", p.number(row), p.Rows.Name(row, threshold), p.Rows.Name(before, threshold))
	p.reportGroup(row, p.spec.Threshold, found)
}

func (p *ladderPass) notRising(row, before int, falls bool) {
	threshold := p.spec.Threshold
	written, previous := p.Rows.Written(row, threshold), p.Rows.Written(before, threshold)
	cell := p.cellFrom(before, threshold, row)
	found := problem.Problem{
		Essential: falls, Related: []problem.Related{p.related(before, threshold, "the one before")},
		Message: message.New("The {column} for {step} is {value}, which is the same as the {previous} for {stepColumn} {number}.",
			threshold.Name, p.stepName(row), written, previous, p.step.Name, p.number(before)),
		Hint: message.New("Raise it above {previous}, or lower {cell}, or set `strict: false` at {setting} to allow ties.",
			previous, cell, p.setting(p.spec.Line)),
	}
	if falls {
		fall := notationOf(threshold.Type, written).amount(p.rise(before, row))
		found.Message = message.New(
			"The {column} for {step} is {value}, which is {fall} less than the {previous} for {stepColumn} {number}.",
			threshold.Name, p.stepName(row), written, fall, previous, p.step.Name, p.number(before))
		found.Hint = message.New("Raise it above {previous}, or lower {cell}.", previous, cell)
	}
	p.reportThreshold(row, before, found)
}

func (p *ladderPass) notGrowing(row, before, earlier int) {
	threshold := p.spec.Threshold
	n := notationOf(threshold.Type, p.Rows.Written(row, threshold))
	rise, previous := p.rise(row, before), p.rise(before, earlier)
	p.reportThreshold(row, before, problem.Problem{
		Message: message.New("The {column} rises by {rise} to {step}, which is less than the rise of {previous} before it.",
			threshold.Name, n.amount(rise), p.stepName(row), n.amount(previous)),
		Hint: message.New(
			"Look for a typo here or in {cell}. Otherwise raise this one by at least {lack}, or take `growing` out at {setting}.",
			p.cellFrom(before, threshold, row), n.amount(previous.Sub(rise)), p.setting(p.spec.Line)),
		Related: []problem.Related{
			p.related(earlier, threshold, "two before"), p.related(before, threshold, "rises by {rise}", n.amount(previous)),
		},
	})
}
