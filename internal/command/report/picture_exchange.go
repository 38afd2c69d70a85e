package report

import (
	"slices"
	"sync"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/economy"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
	"github.com/rulesheet/rulesheet/schema/project"
)

// trade is so many times of a row's exchange.
type trade struct {
	Table int      `json:"table"`
	Row   int      `json:"row"`
	Pay   []string `json:"pay,omitempty"`
	Get   []string `json:"get"`
	// Told words a step of a loop.
	Told    string `json:"told,omitempty"`
	Limited bool   `json:"limited,omitempty"`
	// Worth is that of the boxes that it gets, by their pools' `worth`. Resale is what they bring back of their one cost.
	Worth  *figure `json:"worth,omitempty"`
	Resale string  `json:"resale,omitempty"`
	// Return is the resale as a share of the cost.
	Return *figure `json:"return,omitempty"`
}

type loop struct {
	Gain  string  `json:"gain"`
	Steps []trade `json:"steps"`
}

// trading is a project's economy, which the pictures of all its tables share.
type trading struct {
	*economy.Economy
	loops  []economy.Loop
	resale func(*economy.Exchange) (economy.Amount, bool)
}

func tradingOf(p *project.Project, chances *odds.Odds) func() *trading {
	return sync.OnceValue(func() *trading {
		t := &trading{Economy: economy.New(p.Build, chances, nil)}
		t.resale = t.Resale()
		// The search is made again only where the check found something.
		isLoop := func(d diag.Diagnostic) bool { return d.Code == diag.ExchangeLoop }
		if slices.ContainsFunc(slices.Concat(p.Diagnostics, p.Excused), isLoop) {
			t.loops, _ = t.Loops()
		}
		return t
	})
}

func (t *trading) trade(x *economy.Exchange, times exact.Rat) trade {
	say := func(p economy.Part) string { return t.SayPart(p, times).String() }
	return trade{Table: x.Rows.Table.Index, Row: x.Row, Pay: lists.Map(x.Pay, say), Get: lists.Map(x.Get, say), Limited: x.Limited}
}

func (d *drawing) exchange() picture {
	t, g := d.trading(), group{}
	for _, found := range t.loops {
		if !slices.ContainsFunc(found.Steps, func(step economy.Step) bool { return step.Rows == d.rows }) {
			continue
		}
		shown := loop{Gain: t.SayGains(&found).String()}
		for _, step := range found.Steps {
			next := t.trade(step.Exchange, step.Times)
			next.Told = message.String("{step:capital}", t.Tell(&found, step))
			shown.Steps = append(shown.Steps, next)
		}
		g.Loops = append(g.Loops, shown)
	}
	for _, x := range t.Exchanges {
		if x.Rows != d.rows || len(g.Trades) == maxLines {
			continue
		}
		shown := t.trade(x, exact.Int(1))
		if x.Opens() {
			shown.Worth = d.worthOf(x)
			if back, priced := t.resale(x); priced && back.Count.Sign() > 0 {
				shown.Resale, shown.Return = t.Say(back).String(), chance(back.Count.Quo(x.Pay[0].Count))
			}
		}
		g.Trades = append(g.Trades, shown)
	}
	return picture{By: []string{}, Groups: []group{g}}
}

// worthOf returns nil unless each box that an exchange gets has a worth.
func (d *drawing) worthOf(x *economy.Exchange) *figure {
	var sum exact.Rat
	for _, p := range lists.Filter(x.Get, func(p economy.Part) bool { return p.Box.Table != nil }) {
		if p.Box.Table.Pool.Worth == nil {
			return nil
		}
		mean, err := d.odds.MeanWorth(p.Box.Table, p.Box.Group)
		if err != nil {
			return nil
		}
		sum = sum.Add(mean.Expected.Mul(p.Count))
	}
	return amount(sum)
}
