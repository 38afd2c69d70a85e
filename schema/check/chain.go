package check

import (
	"fmt"

	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

var chains = &Check{Codes: []diag.Code{diag.ChainStep, diag.ChainStuck}, Phase: Rules, Run: checkChain}

type chainPass struct {
	stepPass
	spec *schema.Chain
}

func checkChain(pass *Pass) {
	spec := pass.Table.Chain
	if spec == nil {
		return
	}
	chain := odds.NewChain(pass.Rows, pass.soundness())
	p := chainPass{stepPass{pass, chain.Series, spec.Step, diag.ChainStep}, spec}
	for group, rows := range chain.Groups {
		_, consecutive := p.steps(rows)
		steps, whole := chain.Steps(group), chain.Whole(rows[0])
		for _, step := range steps {
			if step.Fallback == odds.NoSuchStep && whole {
				p.fallback(step.Row, rows[0], rows[len(rows)-1])
			}
		}
		if consecutive && whole && odds.Linked(steps) {
			for _, trap := range odds.Traps(steps) {
				p.stuck(steps, trap)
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
	p.report(row, fallback, diag.Diagnostic{
		Code: diag.ChainStep, Value: fmt.Sprintf("%s to %s", p.number(row), to),
		Message: fmt.Sprintf("A failure at %s falls back to %s, but the steps go from %s to %s.", p.stepName(row), to, p.number(first), p.number(last)),
		Hint:    "Name one of those steps, or leave the cell blank if a failure ends the chain.",
	})
}

func (p *chainPass) stuck(steps []odds.Step, trap []int) {
	top := steps[trap[len(trap)-1]]
	d := diag.Diagnostic{
		Code: diag.ChainStuck, Value: p.number(top.Row).String(),
		Message: fmt.Sprintf("A try at %s never passes, and a failure there tries it again, so the chain never ends.", p.stepName(top.Row)),
		Hint:    fmt.Sprintf("Give it a chance above 0, or clear its `%s` so that a failure ends the chain.", p.spec.Fallback.Name),
	}
	if len(trap) > 1 {
		numbers := make([]string, len(trap))
		for i, step := range trap {
			numbers[i] = p.number(steps[step].Row).String()
			if i < len(trap)-1 && i < maxWeightsListed {
				d.Related = append(d.Related, p.related(steps[step].Row, p.spec.Fallback, "never ends the chain"))
			}
		}
		d.Message = fmt.Sprintf("A try at %s never passes, and every try at %s leads to another of those, so the chain never ends.",
			p.stepName(top.Row), words.Or(numbers))
	}
	p.report(top.Row, nil, d)
}
