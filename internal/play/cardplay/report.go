package cardplay

import (
	"fmt"
	"strings"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/rules/cards"
)

// bonus is what one card in play has added to a resource, for one card that set it off.
type bonus struct {
	player        cards.Seat
	source, cause carddata.CardID
	resource      carddata.Resource
}

// report counts from the events, so it has what happened and not what a card promised.
func report(game *cards.Game, events []cards.Event) string {
	cut := termtext.Table{Indent: "  "}
	for _, e := range events {
		if e.Type == cards.CutOff {
			cut.Row(describer{game.Tables()}.lost(e))
		}
	}
	return bonusReport(game, events) + fmt.Sprintf("Actions that victory cut off: %d.\n%s", len(cut.Lines()), cut.String())
}

func bonusReport(game *cards.Game, events []cards.Event) string {
	var order []bonus
	amounts, totals := map[bonus]int64{}, map[carddata.Resource]int64{}
	for _, e := range events {
		if e.Type != cards.Changed || e.Trigger == "" {
			continue
		}
		key := bonus{e.Player, e.Source, e.Cause, e.Resource}
		if _, seen := amounts[key]; !seen {
			order = append(order, key)
		}
		amounts[key] += e.Amount
		totals[e.Resource] += e.Amount
	}
	if len(order) == 0 {
		return "Bonus delivered: none.\n"
	}
	var sums []string
	for _, resource := range carddata.ResourceValues() {
		if total, ok := totals[resource]; ok {
			sums = append(sums, signed(total, resource))
		}
	}
	d := describer{game.Tables()}
	table := termtext.Table{Indent: "  ", Right: []int{0}}
	for _, key := range order {
		table.Row(signed(amounts[key], key.resource),
			fmt.Sprintf("to %s from %s, set off by %s", game.Name(key.player), d.name(key.source), d.name(key.cause)))
	}
	return "Bonus delivered: " + strings.Join(sums, ", ") + ".\n" + table.String()
}
