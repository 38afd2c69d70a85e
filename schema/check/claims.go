package check

import (
	"errors"
	"fmt"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

var claims = &Check{Codes: []diag.Code{diag.Claim}, Phase: Whole, Run: checkClaims, Claims: true}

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
		if !p.Sound(p.Rows, row, p.table) || !p.Sound(p.Rows, row, p.group) || !p.Sound(p.Rows, row, p.outcome) {
			continue
		}
		name := func(c *schema.Column) string { return odds.ClaimName(p.Rows.At(row, c).Str()) }
		c := claim{row: row, table: name(p.table), group: name(p.group), outcome: name(p.outcome)}
		if p.find(&c) && p.Sound(p.Rows, row, p.tolerance) {
			p.compare(&c)
		}
	}
}

func (p *claimsPass) report(c *claim, at *schema.Column, d diag.Diagnostic) {
	if d.Code == "" {
		d.Code = diag.Claim
	}
	d.Subject = strings.Join([]string{c.table, c.group, c.outcome}, "/")
	p.Report(c.row, at, d)
}

// place returns `"gold_box" in drops`, or the table alone if it is one group.
func (c *claim) place() string {
	if c.group == "" {
		return c.table
	}
	return words.Quote(c.group) + " in " + c.table
}

// find works out the claim's line, or reports why there is none.
func (p *claimsPass) find(c *claim) bool {
	table := p.Build.Spec.Table(c.table)
	if table == nil || !odds.Has(table) {
		message := fmt.Sprintf("There is no table %s.", words.Quote(c.table))
		if table != nil {
			message = fmt.Sprintf("The table %s has no odds, as it declares no pool, chain or pity.", c.table)
		}
		p.missing(c, p.table, message, c.table, func() []string { return odds.Tables(p.Build.Spec) })
		return false
	}
	var err error
	c.line, err = p.odds.Line(table, c.group, c.outcome)
	if limit, passed := errors.AsType[*diag.Diagnostic](err); passed {
		p.report(c, p.figureColumn(c), diag.Diagnostic{
			Code: diag.Limit, Message: "This claim cannot be checked. " + limit.Message,
			Hint:    "Use rounder chances, fewer steps or less nesting there, or withdraw the claim.",
			Related: []diag.Related{{Message: "the group", Place: limit.Place}},
		})
	} else if errors.Is(err, odds.ErrNoGroup) {
		message := fmt.Sprintf("The table %s has no group %s.", c.table, words.Quote(c.group))
		if c.group == "" {
			message = fmt.Sprintf("The table %s has groups, and this claim names none.", c.table)
		}
		p.missing(c, p.group, message, c.group, func() []string { return p.odds.Groups(table) })
	} else if errors.Is(err, odds.ErrNoOutcome) {
		message := fmt.Sprintf("%s is not an outcome of %s.", words.Quote(c.outcome), c.place())
		p.missing(c, p.outcome, message, c.outcome, func() []string { return p.odds.Outcomes(table, c.group) })
	}
	return err == nil
}

// missing reports a claim about something that does not exist, with what does.
func (p *claimsPass) missing(c *claim, at *schema.Column, message, name string, candidates func() []string) {
	var names []string
	hint := p.didYouMean(name, func() []string { names = candidates(); return names })
	if hint == "" && len(names) > 0 {
		quoted := make([]string, len(names))
		for i, name := range names {
			quoted[i] = words.Quote(name)
		}
		hint = "It can be " + words.Or(quoted) + ". "
	}
	p.report(c, at, diag.Diagnostic{Message: message, Hint: hint + "Correct the claim, or delete it if that is no longer offered."})
}

func (p *claimsPass) figureColumn(c *claim) *schema.Column {
	for _, column := range []*schema.Column{p.chance, p.expected} {
		if p.Rows.At(c.row, column).IsSet() {
			return column
		}
	}
	return nil
}

func (p *claimsPass) figure(c *claim, column *schema.Column) (exact.Rat, bool) {
	if value := p.Rows.At(c.row, column); value.IsSet() {
		return column.Type.Exact(value), true
	}
	return exact.Rat{}, false
}

func (p *claimsPass) compare(c *claim) {
	tolerance, _ := p.figure(c, p.tolerance)
	if tolerance.Sign() < 0 {
		p.report(c, p.tolerance, diag.Diagnostic{
			Message: fmt.Sprintf("The tolerance is %s, but it cannot be negative.", p.Rows.Written(c.row, p.tolerance)),
			Hint:    "Type how far off the figure may be, either way.",
		})
		return
	}
	if claimed, made := p.figure(c, p.chance); made && c.line.Chance == nil {
		p.noChance(c)
	} else if made && odds.Distance(claimed, *c.line.Chance).Cmp(tolerance) > 0 {
		p.wrong(c, p.chance, claimed, *c.line.Chance)
	}
	if claimed, made := p.figure(c, p.expected); made && odds.Distance(claimed, c.line.Expected).Cmp(tolerance) > 0 {
		p.wrong(c, p.expected, claimed, c.line.Expected)
	}
}

func (p *claimsPass) noChance(c *claim) {
	d := diag.Diagnostic{
		Code: diag.Limit,
		Message: fmt.Sprintf("The chance of %s from %s is a fraction of more than %s digits, so this claim cannot be checked.",
			words.Quote(c.outcome), c.place(), words.Number(odds.MaxChanceDigits)),
		Hint: fmt.Sprintf("Clear this cell, and claim the mean under `expected` instead: it is %s.", odds.Rounded(c.line.Expected)),
	}
	if c.line.Loops {
		d.Code = diag.Claim
		d.Message = fmt.Sprintf("Opening %s can lead into a loop, so %s has no exact chance.", c.place(), words.Quote(c.outcome))
	}
	p.report(c, p.chance, d)
}
