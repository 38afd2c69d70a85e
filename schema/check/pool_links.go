package check

import (
	"cmp"
	"errors"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
	"github.com/rulesheet/rulesheet/schema/rule"
)

// poolLinks checks what a pool has to do with other tables: its worth, and the pools that it opens there.
var poolLinks = &Check{Codes: []diag.Code{diag.PoolWorth}, Phase: Whole, Run: checkPoolLinks, meaning: "pool"}

func checkPoolLinks(pass *Pass) {
	all := wholeOdds(pass)
	for _, cycle := range all.CrossCycles(pass.Table) {
		newPoolPass(pass, all.Pool(pass.Table).Pool).crossCycle(all, cycle)
	}
	if pass.Table.Pool.Worth != nil {
		pool := all.Pool(pass.Table)
		newPoolPass(pass, pool.Pool).worth(pool.WorthFaults())
	}
}

func (p *poolPass) worth(faults []odds.WorthFault) {
	at := p.setting(p.spec.WorthLine)
	for _, fault := range faults {
		found := problem.Problem{
			Code:    diag.PoolWorth,
			Message: message.New("The worth of {entry} cannot be worked out, because {cause}.", p.entryName(fault.Entry), fault.Cause),
			Hint:    message.New("Change the row, or let `worth` at {setting} allow for that. With `?? 0`, a blank is worth nothing.", at),
		}
		givenUp := errors.Is(fault.Cause, rule.ErrTooMuchWork)
		if givenUp {
			found.Code = diag.Limit
			found.Hint = message.New("Narrow its search with an equality, such as .group == group, at {place}.", at)
		}
		p.reportEntry(fault.Entry, cmp.Or(p.spec.Worth.Column(), p.spec.Outcome[0]), found)
		if givenUp {
			return
		}
	}
}

func (p *poolPass) crossCycle(all *odds.Odds, cycle odds.CrossCycle) {
	names := lists.Map(cycle.Hops, func(hop odds.Hop) string { return hop.Box.Table.Name + "/" + hop.Box.Group })
	names = append(names, names[0])
	value, spelled := spellCycle(names)
	found := problem.Problem{
		Code: diag.PoolCycle, Value: value,
		Message: message.New("Pools open one another in a cycle: {cycle}.", spelled),
		Hint: message.New("Change one of these cells, or set `loops: true` at {setting} if a group is meant to win more openings of itself.",
			p.setting(cycle.Through.Pool.Line)),
	}
	if cycle.Through.Pool.Loops {
		found.Message = message.Join(message.New("The loop {@cycle} does not die out.").With("cycle", spelled), endlessGrowth)
		found.Hint = endlessHint
	}
	for i, hop := range cycle.Hops[1:min(len(cycle.Hops), maxRelated)] {
		other := newPoolPass(p.Pass, all.Pool(hop.Box.Table).Pool)
		found.Related = append(found.Related, problem.Related{
			Message: message.New("opens {group}", names[i+2]), Place: other.place(hop.Entry, openingColumn(other.spec)),
		})
	}
	first := cycle.Hops[0].Entry
	found.Place = p.place(first, openingColumn(p.spec))
	p.reportGroup(first.Row, cmp.Or(p.spec.Entries, openingColumn(p.spec)), found)
}

// openingColumn returns the outcome's first column that holds a ref, or else the `nest` column.
func openingColumn(pool *schema.Pool) *schema.Column {
	refers := func(c *schema.Column) bool {
		return c.Type.Holds(func(t *schema.Type) bool { return t.Kind == schema.KindRef })
	}
	return cmp.Or(lists.Find(pool.Outcome, refers), pool.Nest)
}
