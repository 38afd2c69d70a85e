package cardplay

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/rules/cards"
)

func (w viewer) tell(game *cards.Game, e cards.Event) string {
	d, who := describer{game.Tables()}, game.Name(e.Player)
	switch e.Type {
	case cards.FirstChosen:
		return fmt.Sprintf("%s will go first. The first to %d Trend wins.", who, d.Settings.WinningTrend)
	case cards.HandKept:
		if e.Player == w.hidden {
			return who + " keeps the opening hand."
		}
		hand := game.Player(e.Player).Hand // with the first turn's draw at its end
		return fmt.Sprintf("%s keeps %s.", who, cmp.Or(d.pile(hand[:min(len(hand), int(d.Settings.OpeningHand))]), "an empty hand"))
	case cards.Mulliganed:
		return who + " shuffles the opening hand back, for a new one."
	case cards.TurnBegan:
		return fmt.Sprintf("%s begins turn %d.", who, e.Turn)
	case cards.MainEnded:
		return "The main phase is over. Two more passes end the turn."
	case cards.Drew:
		if e.Player == w.hidden {
			return who + " draws a card."
		}
		return fmt.Sprintf("%s draws %s.", who, d.name(e.Card))
	case cards.Passed:
		if _, _, stacked := game.Top(); stacked && game.Progress().Passed {
			return fmt.Sprintf("%s does not respond. One more pass %s.", who, nextOnStack(game))
		}
	case cards.Won:
		loser := game.Name(e.Player.Other())
		switch e.Reason {
		case cards.ByComposure:
			return fmt.Sprintf("%s is out of Composure, so %s wins at once.", loser, who)
		case cards.ByEmptyDeck:
			return fmt.Sprintf("%s has no card left to draw, so %s wins.", loser, who)
		}
		return fmt.Sprintf("%s has reached %d Trend, and wins at once.", who, d.Settings.WinningTrend)
	case cards.Declared:
		what := fmt.Sprintf("%s, %s card, goes on the stack", d.name(e.Card), article(d.typeName(e.Card)))
		if e.Target != "" {
			what += ", targeting " + d.name(e.Target)
		}
		return fmt.Sprintf("%s. %s may respond.", what, game.Name(e.Player.Other()))
	case cards.Resolving:
		return fmt.Sprintf(`%s resolves: "%s"`, d.name(e.Card), d.text(e.Card))
	case cards.Fizzled:
		return fmt.Sprintf("%s fizzles and does nothing: %s has left the discard pile.", d.name(e.Card), d.name(e.Target))
	case cards.Countered:
		return fmt.Sprintf("%s's %s is countered. It still counts as a cast.", who, d.name(e.Card))
	case cards.Returned:
		return fmt.Sprintf("%s returns to %s's hand, which is not a cast.", d.name(e.Card), who)
	case cards.Entered:
		return fmt.Sprintf("%s is now in play for %s.", d.name(e.Card), who)
	case cards.Discarded:
		return fmt.Sprintf("%s goes to %s's discard pile.", d.name(e.Card), who)
	case cards.Changed:
		return tellChange(d, who, e)
	case cards.Triggered:
		return fmt.Sprintf("%s, %s card, sets off %s's %s.", d.name(e.Cause), article(d.typeName(e.Cause)), who, d.name(e.Source))
	case cards.Spent:
		limit := d.Triggers.MustGet(e.Trigger).PerTurn.Or(0)
		return fmt.Sprintf("%s adds nothing: it works %s a turn, and is used up.", d.name(e.Source), times(limit))
	case cards.Stopped:
		return message.String("{card} adds nothing: one cast sets off at most {limit:# trigger|# triggers}.",
			d.name(e.Source), d.Settings.TriggerLimit)
	case cards.Skipped:
		effect := d.Effects.MustGet(e.Source, e.Effect)
		condition, _ := effect.ConditionRow(d.Tables)
		return fmt.Sprintf(`%s skips its %s: "if %s" fails.`, d.name(e.Source), d.step(e), d.condition(condition))
	case cards.DamagePending:
		return fmt.Sprintf("%d damage to %s is pending. It takes two more passes, and the card waits on the stack.",
			e.Amount, game.Name(e.Player.Other()))
	case cards.CutOff:
		return "Victory cuts off " + d.lost(e) + "."
	}
	return ""
}

// nextOnStack is what two passes do, when the stack is not empty.
func nextOnStack(game *cards.Game) string {
	stack := game.State().Stack
	top := stack[len(stack)-1]
	if top.Damage > 0 {
		return fmt.Sprintf("deals the %d damage", top.Damage)
	}
	return "resolves " + describer{game.Tables()}.name(top.Card)
}

func tellChange(d describer, who string, e cards.Event) string {
	switch {
	case e.Reason == cards.ByCost:
		return fmt.Sprintf("%s pays %d Fandom for it.", who, -e.Amount)
	case e.Reason == cards.ByRefill:
		return fmt.Sprintf("%s's Fandom refills to %d.", who, e.Total)
	case e.Reason == cards.ByDamage:
		return fmt.Sprintf("%s takes %d damage from %s.", who, -e.Amount, d.name(e.Source))
	case e.Amount < 0:
		return fmt.Sprintf("%s loses %d %s to %s.", who, -e.Amount, resourceName(e.Resource), d.name(e.Source))
	case e.Trigger != "":
		return fmt.Sprintf("%s gains %d %s, to %d: a bonus from %s, set off by %s.",
			who, e.Amount, resourceName(e.Resource), e.Total, d.name(e.Source), d.name(e.Cause))
	}
	return fmt.Sprintf("%s gains %d %s, to %d, from %s.", who, e.Amount, resourceName(e.Resource), e.Total, d.name(e.Source))
}

// step words the effect that an event names, and tells it from an earlier one
// that reads the same.
func (d describer) step(e cards.Event) string {
	text := effectText(d.Effects.MustGet(e.Source, e.Effect))
	if before, ok := d.Effects.Get(e.Source, e.Effect-1); ok && before.Trigger.Or("") == e.Trigger && effectText(before) == text {
		return "further " + text
	}
	return text
}

// lost words an effect that victory cut off.
func (d describer) lost(e cards.Event) string {
	text := d.name(e.Source) + "'s " + d.step(e)
	if e.Trigger != "" {
		text += ", a bonus for " + d.name(e.Cause)
	}
	return text
}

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
		order = append(order, key)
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
	for _, key := range lists.Distinct(order) {
		table.Row(signed(amounts[key], key.resource),
			fmt.Sprintf("to %s from %s, set off by %s", game.Name(key.player), d.name(key.source), d.name(key.cause)))
	}
	return "Bonus delivered: " + strings.Join(sums, ", ") + ".\n" + table.String()
}
