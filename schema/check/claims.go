package check

import (
	"cmp"
	"errors"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

var claims = &Check{Codes: []diag.Code{diag.Claim}, Phase: Whole, Run: checkClaims, Claims: true}

var meaningsWithOdds = lists.Filter(meanings, func(m *Check) bool { return m.nameFigure != nil })

// claimsPass compares published odds with the true ones.
type claimsPass struct {
	*Pass
	suggester
	odds                                               *odds.Odds
	table, group, outcome, chance, expected, tolerance *schema.Column
}

// claim is a row of the claims, with the truth about it.
type claim struct {
	row                   int
	table, group, outcome string
	line                  odds.Line
}

func checkClaims(pass *Pass) {
	column := pass.Table.Column
	p := claimsPass{
		Pass: pass, odds: wholeOdds(pass),
		table: column("table"), group: column("group"), outcome: column("outcome"),
		chance: column("chance"), expected: column("expected"), tolerance: column("tolerance"),
	}
	for row := range p.Rows.Len() {
		if !p.allSound(row, p.table, p.group, p.outcome) {
			continue
		}
		name := func(c *schema.Column) string { return odds.ClaimName(p.Rows.At(row, c).Str()) }
		c := claim{row: row, table: name(p.table), group: name(p.group), outcome: name(p.outcome)}
		if p.find(&c) && p.Sound(p.Rows, row, p.tolerance) {
			p.compare(&c)
		}
	}
}

func (p *claimsPass) reportClaim(c *claim, at *schema.Column, found problem.Problem) {
	found.Code = cmp.Or(found.Code, diag.Claim)
	found.Subject = c.table + "/" + c.group + "/" + c.outcome
	p.report(c.row, at, found)
}

// groupName returns `"gold_box" in drops`, or the table alone if it is one group.
func (c *claim) groupName() message.Text {
	return message.New("{?{group:quoted} in }{table}", c.group, c.table)
}

// find works out the claim's line, or reports why there is none.
func (p *claimsPass) find(c *claim) bool {
	table := p.Build.Spec.Table(c.table)
	if table == nil || !odds.Has(table) {
		text := message.New("There is no table {table:quoted}.", c.table)
		if table != nil {
			names := lists.Map(meaningsWithOdds, func(m *Check) string { return m.meaning })
			text = message.New("The table {table} has no odds, as it declares no {meanings:or}.", c.table, names)
		}
		p.missing(c, p.table, text, c.table, func() []string { return odds.Tables(p.Build.Spec) })
		return false
	}
	var err error
	c.line, err = p.odds.Line(table, c.group, c.outcome)
	switch limit, isLimit := errors.AsType[*diag.Diagnostic](err); {
	case isLimit:
		p.reportClaim(c, p.figureColumn(c), problem.Problem{
			Code: diag.Limit, Message: message.Join(message.New("This claim cannot be checked."), message.Verbatim(limit.Message)),
			Hint:    message.New("Use rounder chances, fewer steps or less nesting there, or withdraw the claim."),
			Related: []problem.Related{{Message: message.New("the group"), Place: limit.Place}},
		})
	case errors.Is(err, odds.ErrNoGroup):
		text := message.New("The table {table} has no group {group:quoted}.", c.table, c.group)
		if c.group == "" {
			text = message.New("The table {table} has groups, and this claim names none.", c.table)
		}
		p.missing(c, p.group, text, c.group, func() []string {
			return lists.Map(p.odds.Groups(table), func(name string) string { return p.odds.LocalGroup(table, name) })
		})
	case errors.Is(err, odds.ErrNoOutcome):
		text := message.New("{outcome:quoted} is not an outcome of {group}.", c.outcome, c.groupName())
		p.missing(c, p.outcome, text, c.outcome, func() []string { return p.odds.Outcomes(table, c.group) })
	}
	return err == nil
}

// missing reports a claim about something that does not exist, with what does.
func (p *claimsPass) missing(c *claim, at *schema.Column, text message.Text, name string, candidates func() []string) {
	var names []string
	hint := p.didYouMean(name, func() []string {
		names = candidates()
		return names
	})
	if hint.IsZero() && len(names) > 0 {
		hint = message.New("It can be {names:quoted:or}.", names)
	}
	hint = message.Join(hint, message.New("Correct the claim, or delete it if that is no longer offered."))
	p.reportClaim(c, at, problem.Problem{Message: text, Hint: hint})
}

func (p *claimsPass) figureColumn(c *claim) *schema.Column {
	isSet := func(column *schema.Column) bool { return p.Rows.At(c.row, column).IsSet() }
	return lists.Find([]*schema.Column{p.chance, p.expected}, isSet)
}

func (p *claimsPass) number(c *claim, column *schema.Column) (exact.Rat, bool) {
	if value := p.Rows.At(c.row, column); value.IsSet() {
		return column.Type.Exact(value), true
	}
	return exact.Rat{}, false
}

func (p *claimsPass) compare(c *claim) {
	tolerance, _ := p.number(c, p.tolerance)
	if tolerance.Sign() < 0 {
		p.reportClaim(c, p.tolerance, problem.Problem{
			Message: message.New("The tolerance is {tolerance}, but it cannot be negative.", p.Rows.Written(c.row, p.tolerance)),
			Hint:    message.New("Type how far off the figure may be, either way."),
		})
		return
	}
	p.checkTolerance(c, tolerance)
	if claimed, made := p.number(c, p.chance); made && c.line.Chance == nil {
		p.noChance(c)
	} else if made && odds.Distance(claimed, *c.line.Chance).Cmp(tolerance) > 0 {
		p.wrong(c, p.chance, claimed, *c.line.Chance)
	}
	if claimed, made := p.number(c, p.expected); made && odds.Distance(claimed, c.line.Expected).Cmp(tolerance) > 0 {
		p.wrong(c, p.expected, claimed, c.line.Expected)
	}
}

func (p *claimsPass) noChance(c *claim) {
	code, text := diag.Limit, message.New(
		"The chance of {outcome:quoted} from {group} is a fraction of more than {digits:grouped} digits, so this claim cannot be checked.",
		c.outcome, c.groupName(), odds.MaxChanceDigits)
	if c.line.Loops {
		code = diag.Claim
		text = message.New("Opening {group} can lead into a loop, so {outcome:quoted} has no exact chance.", c.groupName(), c.outcome)
	}
	hint := message.New("Clear this cell, and claim the mean under `expected` instead: it is {mean}.", odds.Rounded(c.line.Expected))
	p.reportClaim(c, p.chance, problem.Problem{Code: code, Message: text, Hint: hint})
}

// wrong reports a figure that is further from the truth than its tolerance.
func (p *claimsPass) wrong(c *claim, column *schema.Column, claimed, truth exact.Rat) {
	written := p.Rows.Written(c.row, column)
	isPercent := strings.ContainsAny(written, "%％")
	show := odds.RoundedTo
	if isPercent {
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
	var percent, fraction, tolerance string
	if !truth.IsInt() {
		fraction = odds.Short(truth)
	}
	hint := message.New("Correct the claim or the table. A rounded figure needs a `tolerance`.")
	if allowed, isSet := p.number(c, p.tolerance); isSet {
		tolerance = p.Rows.Written(c.row, p.tolerance)
		hint = publishHint(truth, allowed, show)
	}
	if column == p.chance && !isPercent {
		percent = odds.PercentTo(truth, digits)
		if claimed.Cmp(exact.Int(1)) > 0 {
			hint = message.New("A bare number is itself, so a percentage needs its % sign.")
		}
	}
	p.reportClaim(c, column, problem.Problem{
		Value: column.Type.Text(p.Rows.At(c.row, column)) + ", truly " + odds.RoundedTo(truth, 12), Hint: hint,
		Message: message.Join(
			message.New("{figure:capital} is {truth}{?, or {percent}}{? ({fraction})}, not {claimed}.",
				c.figureName(column == p.chance), show(truth, digits), percent, fraction, written),
			message.New("The claim is off by {distance}{?, and its tolerance is {tolerance}}.",
				show(odds.Distance(claimed, truth), 3), tolerance)),
	})
}

// publishHint offers the truth with as few digits, from three up, as the tolerance allows.
func publishHint(truth, tolerance exact.Rat, show func(exact.Rat, int) string) message.Text {
	for digits := 3; digits < 20; digits++ {
		rounded, ok := exact.Parse(strings.ReplaceAll(odds.RoundedTo(truth, digits), ",", ""))
		if ok && odds.Distance(rounded, truth).Cmp(tolerance) <= 0 {
			return message.New("Publish {figure}, or change the table to match the claim.", show(rounded, digits))
		}
	}
	return message.New("Publish the exact fraction that `rulesheet odds --format csv` gives, or change the table to match the claim.")
}

func (c *claim) figureName(isChance bool) message.Text {
	if c.line.Outcome.Featured {
		return featuredFigure(isChance, c.groupName())
	}
	meaning := lists.Find(meaningsWithOdds, func(m *Check) bool { return m.odds == c.line.Meaning })
	outcome := message.New("{name:quoted}{? ({label})}", c.outcome, c.line.Outcome.Label)
	return meaning.nameFigure(isChance, outcome, c.groupName())
}
