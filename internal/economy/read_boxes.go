package economy

import (
	"errors"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

type opening struct {
	wins  []Amount
	known bool
}

// open gives a part that is a box its wins, and reports whether the part can be used.
func (r *reader) open(p *Part, paid bool) bool {
	switch {
	case p.Box.Table == nil:
		return true
	case paid:
		r.fail(p.ThingCell.Column, paidBox(p.Box, r.rows.PartPlace(r.row, p.ThingCell.Column, p.ThingCell.Value)))
		return false
	}
	if _, opened := r.boxes[p.Box]; !opened {
		r.boxes[p.Box] = r.meanWins(p)
	}
	p.Wins, r.faulty = r.boxes[p.Box].wins, r.faulty || !r.boxes[p.Box].known
	return true
}

func paidBox(box odds.Box, place diag.Place) problem.Problem {
	return problem.Problem{
		Code: diag.ExchangePart, Place: place, Value: box.Group,
		Message: message.New("This exchange costs {group:quoted}, a group of the pool of {table}, which can be got but not paid.",
			box.Group, box.Table.Name),
		Hint: message.New("Have it cost an item instead."),
	}
}

func (r *reader) meanWins(p *Part) opening {
	wins, err := r.odds.MeanWins(p.Box)
	if limit, isLimit := errors.AsType[*diag.Diagnostic](err); isLimit {
		r.fail(p.ThingCell.Column, problem.Problem{
			Code: diag.Limit, Message: message.Join(message.New("This exchange cannot be checked."), message.Verbatim(limit.Message)),
			Hint:    message.New("Use rounder chances or less nesting there."),
			Related: []problem.Related{{Message: message.New("the group"), Place: limit.Place}},
		})
	} else if errors.Is(err, odds.ErrEndless) {
		r.fail(p.ThingCell.Column, problem.Problem{
			Code: diag.ExchangePart, Value: p.Box.Group,
			Message: message.New("This exchange opens {group:quoted} of {table}, which opens pools of other tables without end.",
				p.Box.Group, p.Box.Table.Name),
			Hint: message.New("Break the cycle of pools, or lower the chance of going round it."),
		})
	}
	// A group that does not exist has been reported as a ref, and gives nothing.
	known := err == nil || errors.Is(err, odds.ErrNoGroup)
	return opening{lists.Map(wins, func(a odds.Amount) Amount { return Amount{r.number(a.Thing), a.Mean} }), known}
}
