package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/internal/economy"
	"github.com/rulesheet/rulesheet/internal/economy/prices"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

var exchanges = &Check{
	Codes: []diag.Code{diag.ExchangePart, diag.ExchangeLoop, diag.ExchangeStuck}, Phase: Whole, Run: checkExchanges,
}

type sharedEconomy struct{}

// checkExchanges reports the table's share of what is wrong with the whole economy.
func checkExchanges(p *Pass) {
	if p.Table.Exchanges == nil {
		return
	}
	for _, fault := range memo(p, sharedEconomy{}, func() []economy.Fault { return economyFaults(p) }) {
		if fault.Rows == p.Rows {
			p.report(fault.Row, fault.Column, fault.Problem)
		}
	}
}

func economyFaults(p *Pass) []economy.Fault {
	e := economy.New(p.Build, wholeOdds(p), p.Sound)
	faults := e.Faults
	for _, stuck := range e.Stuck() {
		faults = append(faults, stuckFault(e, stuck, p.setting(p.Build.Spec.Economy.Line)))
	}
	// Where loops are of no interest, neither is a proof that there are none.
	reportsLoops := func(t *schema.Table) bool { return t.Exchanges != nil && loopSeverity(p.Build, t) != diag.Off }
	if !slices.ContainsFunc(p.Build.Spec.Tables, reportsLoops) {
		return faults
	}
	loops, undecided := e.Loops()
	for _, loop := range loops {
		faults = append(faults, loopFault(p.Build, e, &loop))
	}
	if undecided != nil {
		faults = append(faults, undecidedFault(undecided))
	}
	return faults
}

func loopSeverity(build *schema.Build, t *schema.Table) diag.Severity {
	return cmp.Or(t.Severity[diag.ExchangeLoop], build.Spec.Severity[diag.ExchangeLoop], diag.Error)
}

// placeOf returns the first of some cells that the row has, or else the row.
func placeOf(x *economy.Exchange, cells ...economy.Cell) (*schema.Column, diag.Place) {
	for _, cell := range cells {
		if cell.Column != nil {
			return cell.Column, x.Rows.EntryPlace(x.Row, cell.Column, cell.Value)
		}
	}
	return nil, x.Rows.RowPlace(x.Row)
}

// pricePlace returns the cell that most likely sets an exchange's rate.
func pricePlace(x *economy.Exchange) (*schema.Column, diag.Place) {
	parts := slices.Concat(x.Get, x.Pay)
	counts := lists.Map(parts, func(p economy.Part) economy.Cell { return p.CountCell })
	things := lists.Map(parts, func(p economy.Part) economy.Cell { return p.ThingCell })
	return placeOf(x, slices.Concat(counts, things)...)
}

func stepName(s economy.Step) string { return s.Rows.Table.Name + "/" + s.Rows.Subject(s.Row) }

// blamedStep returns a step whose table takes loops most gravely: if it can, one at which the gain comes in, and of those
// one with a count to change. A baseline holds the step, so names settle ties, and not the order of the rows.
func blamedStep(build *schema.Build, loop *economy.Loop) economy.Step {
	weight := func(step economy.Step) int {
		weight := 4 * slices.Index([]diag.Severity{diag.Off, diag.Warning, diag.Error}, loopSeverity(build, step.Rows.Table))
		if step.Gives(loop.Gains[0].Thing) {
			weight += 2
		}
		if slices.ContainsFunc(step.Get, func(p economy.Part) bool { return p.CountCell.Column != nil }) {
			weight++
		}
		return weight
	}
	return slices.MaxFunc(loop.Steps, func(a, b economy.Step) int {
		return cmp.Or(weight(a)-weight(b), strings.Compare(stepName(a), stepName(b)))
	})
}

func loopFault(build *schema.Build, e *economy.Economy, loop *economy.Loop) economy.Fault {
	blamed := blamedStep(build, loop)
	fault := economy.Fault{Rows: blamed.Rows, Row: blamed.Row}
	fault.Column, fault.Place = pricePlace(blamed.Exchange)
	var recipe, balance, rest, spare message.Text
	for i, step := range loop.Steps[:min(len(loop.Steps), maxRelated)] {
		told := e.Tell(loop, step)
		if i == 0 {
			recipe = told
		} else if i < maxSteps {
			recipe = message.New("{steps}; {next}", recipe, told)
		}
		if _, place := pricePlace(step.Exchange); step.Exchange != blamed.Exchange {
			fault.Related = append(fault.Related, problem.Related{Message: told, Place: place})
		}
	}
	if more := len(loop.Steps) - maxSteps; more > 0 {
		rest = message.New("It takes {count:# more step|# more steps}.", more)
	}
	if money := loop.Gains[0]; loop.Spent.Sign() > 0 && len(loop.Steps) > 2 {
		balance = message.New("That spends {spent} and brings back {back}.",
			e.Say(economy.Amount{Thing: money.Thing, Count: loop.Spent}), economy.Figure(loop.Spent.Add(money.Count)))
	}
	if loop.Unproven > 0 {
		spare = message.New("The search reached its limit before it could tell whether {count:# step is|# steps are} needed.",
			loop.Unproven)
	}
	names := slices.Sorted(slices.Values(lists.Map(loop.Steps, stepName)))
	fault.Code, fault.Value = diag.ExchangeLoop, strings.Join(names, ", ")+" #"+e.Rates(loop)
	fault.Message = message.Join(message.New("A player can gain {gains} again and again: {recipe}.", e.SayGains(loop), recipe),
		rest, balance, spare)
	fault.Hint = message.New("Have one of these exchanges cost more or give less, or limit how often it can be used.")
	return fault
}

func undecidedFault(undecided []*economy.Exchange) economy.Fault {
	first := undecided[0]
	fault := economy.Fault{Rows: first.Rows, Row: first.Row, Problem: problem.Problem{
		Code: diag.Limit, Value: "exchange",
		Message: message.New(
			"Whether these {count:grouped} exchanges make a loop that gains could not be decided within {steps:grouped} steps.",
			len(undecided), prices.Steps),
		Hint: message.New("Look first at this row and the related ones, which seem to give the most for what they cost."),
	}}
	for _, x := range undecided[1:min(len(undecided), 10)] {
		_, place := pricePlace(x)
		fault.Related = append(fault.Related, problem.Related{Message: message.New("may give too much"), Place: place})
	}
	return fault
}

func stuckFault(e *economy.Economy, stuck economy.Stuck, setting diag.Place) economy.Fault {
	first := stuck.Needs[0]
	fault := economy.Fault{Rows: first.Rows, Row: first.Row}
	fault.Column, fault.Place = placeOf(first.Exchange, first.ThingCell, first.CountCell)
	things := lists.Distinct(lists.Map(stuck.Needs, func(need economy.Need) int { return need.Thing }))
	names := lists.Map(things, e.Name)
	fault.Code, fault.Value = diag.ExchangeStuck, strings.Join(slices.Sorted(slices.Values(lists.Map(things, e.ID))), ", ")
	if stuck.Minor {
		fault.Severity = diag.Warning
	}
	var waiting message.Text
	if stuck.Waiting != nil {
		waiting = message.New("{count:# other exchange waits|# other exchanges wait} for it.", len(stuck.Waiting))
	}
	for _, x := range stuck.Waiting[:min(len(stuck.Waiting), maxSteps)] {
		_, place := placeOf(x, lists.Map(x.Pay, func(p economy.Part) economy.Cell { return p.ThingCell })...)
		fault.Related = append(fault.Related, problem.Related{Message: message.New("waits for it"), Place: place})
	}
	fault.Hint = message.New("Add an exchange that gives it, or list it as `free` at {setting} if play gives it.", setting)
	if !stuck.Cycle {
		fault.Message = message.Join(
			message.New("This exchange can never be made: it costs {things:and}, which nothing gives.", names), waiting)
		return fault
	}
	chain := names[0]
	for i, need := range stuck.Needs[1:min(len(stuck.Needs), maxSteps)] {
		chain = message.New("{things}, which takes {next} to get", chain, names[i+1])
		_, place := placeOf(need.Exchange, need.ThingCell, need.CountCell)
		fault.Related = append(fault.Related, problem.Related{Message: message.New("gives {thing}", names[i]), Place: place})
	}
	if more := len(stuck.Needs) - maxSteps; more > 0 {
		chain = message.New("{things}, and so on through {count:# more thing|# more things}", chain, more)
	}
	fault.Message = message.Join(
		message.New("This exchange can never be made: it costs {things}, which takes this exchange to get.", chain), waiting)
	fault.Hint = message.New("Add another way to get one of them, or list it as `free` at {setting} if play gives it.", setting)
	return fault
}
