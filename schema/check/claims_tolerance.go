package check

import (
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// checkTolerance reports a tolerance under which a claimed chance could not fail, or that seems to lack its % sign.
func (p *claimsPass) checkTolerance(c *claim, tolerance exact.Rat) {
	claimed, made := p.number(c, p.chance)
	if !made || tolerance.Sign() == 0 {
		return
	}
	written, one := p.Rows.Written(c.row, p.tolerance), exact.Int(1)
	isBare := !strings.ContainsAny(written, "%％‰/／")
	acceptsAll := tolerance.Cmp(claimed) >= 0 && tolerance.Cmp(one.Sub(claimed)) >= 0
	// A bare 0.0005 beside 25% is too small to be a slip.
	isWide := tolerance.Cmp(exact.New(1, 100)) >= 0 || tolerance.Mul(exact.Int(10)).Cmp(claimed) >= 0
	percent := odds.PercentTo(tolerance, 6)
	hint := message.New("A bare number is itself, so write {number}% if that is meant, or else {percent}.", written, percent)
	switch {
	case isBare && isWide && tolerance.Cmp(one) < 0 && strings.ContainsAny(p.Rows.Written(c.row, p.chance), "%％‰"):
		p.reportClaim(c, p.tolerance, problem.Problem{
			Severity: diag.Warning, Hint: hint,
			Message: message.New("The tolerance {tolerance} has no % sign, so the chance may be off by {percent} either way.",
				written, percent),
		})
	case acceptsAll:
		hint = message.New("Type how far off the chance may be, with a % sign. A mean that needs more room takes a row of its own.")
		p.reportClaim(c, p.tolerance, problem.Problem{
			Message: message.New("The tolerance {tolerance} accepts any chance from 0% to 100%, so this claim could never fail.", written),
			Hint:    hint,
		})
	}
}
