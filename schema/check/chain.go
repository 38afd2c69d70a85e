package check

import (
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

var chains = &Check{
	Codes: []diag.Code{diag.ChainStep, diag.ChainStuck}, Phase: Rules, Run: checkChain,
	meaning: "chain", odds: odds.OfChain, nameFigure: chainFigure,
}

func chainFigure(isChance bool, step, group message.Text) message.Text {
	if isChance {
		return message.New("the chance of ever passing step {step} of {group}", step, group)
	}
	return message.New("the mean number of tries at step {step} of {group}", step, group)
}

type chainPass struct {
	stepPass
	spec *schema.Chain
}

func checkChain(pass *Pass) {
	spec := pass.Table.Chain
	chain := odds.NewChain(pass.Rows, pass.soundness())
	p := chainPass{stepPass{groupPass{pass, &chain.Grouping}, spec.Step, diag.ChainStep}, spec}
	for group, rows := range chain.Groups {
		_, consecutive := p.steps(rows)
		steps, whole := chain.Steps(group), chain.Whole(rows[0])
		for _, step := range steps {
			if step.Fallback == odds.NoSuchStep && whole {
				p.fallback(step.Row, rows[0], rows[len(rows)-1])
			}
		}
		if consecutive && whole && odds.Linked(steps) {
			for _, absorbing := range odds.Traps(steps) {
				p.stuck(steps, absorbing)
			}
		}
	}
}

func (p *chainPass) fallback(row, first, last int) {
	fallback := p.spec.Fallback
	to := fallback.Type.Exact(p.Rows.At(row, fallback))
	if to.Cmp(p.number(first)) > 0 && to.Cmp(p.number(last)) < 0 {
		return // It lies in a gap, which has been reported.
	}
	p.reportGroup(row, fallback, problem.Problem{
		Code: diag.ChainStep, Value: p.number(row).String() + " to " + to.String(),
		Message: message.New("A failure at {step} falls back to {fallback}, but the steps go from {first} to {last}.",
			p.stepName(row), to, p.number(first), p.number(last)),
		Hint: message.New("Name one of those steps, or leave the cell blank if a failure ends the chain."),
	})
}

// stuck reports a set of steps that is never left, at the last of them.
func (p *chainPass) stuck(steps []odds.Step, absorbing []int) {
	top := steps[absorbing[len(absorbing)-1]].Row
	found := problem.Problem{
		Code: diag.ChainStuck, Value: p.number(top).String(),
		Message: message.New("A try at {step} never passes, and a failure there tries it again, so the chain never ends.",
			p.stepName(top)),
		Hint: message.New("Give it a chance above 0, or clear its `{column}` so that a failure ends the chain.", p.spec.Fallback.Name),
	}
	for _, step := range absorbing[:min(len(absorbing)-1, maxRelated)] {
		found.Related = append(found.Related, p.related(steps[step].Row, p.spec.Fallback, "never ends the chain"))
	}
	if len(absorbing) > 1 {
		numbers := lists.Map(absorbing, func(step int) exact.Rat { return p.number(steps[step].Row) })
		found.Message = message.New(
			"A try at {step} never passes, and every try at {numbers:or} leads to another of those, so the chain never ends.",
			p.stepName(top), numbers)
	}
	p.reportGroup(top, nil, found)
}
