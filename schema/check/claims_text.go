package check

import (
	"fmt"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// wrong reports a figure that is further from the truth than its tolerance.
func (p *claimsPass) wrong(c *claim, column *schema.Column, claimed, truth exact.Rat) {
	written := p.Rows.Written(c.row, column)
	percent := strings.ContainsAny(written, "%％")
	show := odds.RoundedTo
	if percent {
		show = odds.PercentTo
	}
	if len(written) > maxFigure {
		written = show(claimed, 12)
	}
	// Show enough digits to tell the two apart.
	digits := 6
	for digits < 30 && show(truth, digits) == show(claimed, digits) {
		digits += 2
	}
	shown := show(truth, digits)
	if column == p.chance && !percent {
		shown += ", or " + odds.PercentTo(truth, digits)
	}
	if fraction := odds.Short(truth); strings.Contains(fraction, "/") {
		shown += " (" + fraction + ")"
	}

	off := "The claim is off by " + show(odds.Distance(claimed, truth), 3)
	hint := "Correct the claim or the table. A rounded figure needs a `tolerance`."
	if p.Rows.At(c.row, p.tolerance).IsSet() {
		off += ", and its tolerance is " + p.Rows.Written(c.row, p.tolerance)
		hint = fmt.Sprintf("Publish %s, or change the table to match the claim.", roundedWithin(p, c, truth, show))
	}
	if column == p.chance && !percent && claimed.Cmp(exact.Int(1)) > 0 {
		hint = "A bare number is itself, so a percentage needs its % sign."
	}
	d := diag.Diagnostic{
		Value:   column.Type.Text(p.Rows.At(c.row, column)) + ", truly " + odds.RoundedTo(truth, 12),
		Message: fmt.Sprintf("%s is %s, not %s. %s.", figureName(c, column == p.chance), shown, written, off), Hint: hint,
	}
	p.report(c, column, d)
}

// roundedWithin returns the truth with as few digits, from three up, as the claim's tolerance allows.
func roundedWithin(p *claimsPass, c *claim, truth exact.Rat, show func(exact.Rat, int) string) string {
	tolerance, _ := p.figure(c, p.tolerance)
	for digits := 3; digits < 20; digits++ {
		rounded, ok := exact.Parse(strings.ReplaceAll(odds.RoundedTo(truth, digits), ",", ""))
		if ok && odds.Distance(rounded, truth).Cmp(tolerance) <= 0 {
			return show(rounded, digits)
		}
	}
	return "the exact fraction that `rulesheet odds --format csv` gives"
}

func figureName(c *claim, chance bool) string {
	outcome := words.Quote(c.outcome)
	if label := c.line.Outcome.Label; label != "" {
		outcome += " (" + label + ")"
	}
	switch meaning := c.line.Meaning; {
	case meaning == odds.OfPity && chance:
		return "The long-run hit rate of " + c.place()
	case meaning == odds.OfPity:
		return "The mean number of pulls for a hit on " + c.place()
	case meaning == odds.OfChain && chance:
		return fmt.Sprintf("The chance of ever passing step %s of %s", outcome, c.place())
	case meaning == odds.OfChain:
		return fmt.Sprintf("The mean number of tries at step %s of %s", outcome, c.place())
	case chance:
		return fmt.Sprintf("The chance of %s from %s", outcome, c.place())
	}
	return fmt.Sprintf("The mean amount of %s from %s", outcome, c.place())
}
