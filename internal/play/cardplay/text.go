package cardplay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

// describer words the cards from their rows, so no card's text can go stale.
type describer struct{ *carddata.Tables }

func (d describer) name(card carddata.CardID) string { return d.Cards.MustGet(card).Name }

func (d describer) typeName(card carddata.CardID) string {
	return d.Cards.MustGet(card).TypeRow(d.Tables).Name
}

// text is all that a card does, in sentences.
func (d describer) text(card carddata.CardID) string {
	var sentences []string
	if own := d.effects(card, ""); own != "" {
		sentences = append(sentences, capital(own))
	}
	if d.Cards.MustGet(card).TypeRow(d.Tables).Stays {
		sentences = append(sentences, "Stays in play")
	}
	for trigger := range d.Triggers.ByCard(card) {
		sentences = append(sentences, capital(d.trigger(trigger))+": "+d.effects(card, trigger.ID))
	}
	return strings.Join(sentences, ". ") + "."
}

// effects are those of one of a card's triggers, or with "" the card's own.
func (d describer) effects(card carddata.CardID, trigger carddata.TriggerID) string {
	var parts []string
	for order := int64(1); ; order++ {
		effect, ok := d.Effects.Get(card, order)
		if !ok {
			return strings.Join(parts, ", then ")
		}
		if effect.Trigger.Or("") != trigger {
			continue
		}
		part := effectText(effect)
		if condition, ok := effect.ConditionRow(d.Tables); ok {
			part += " if " + d.condition(condition)
		}
		parts = append(parts, part)
	}
}

// effectText is an effect without its condition.
func effectText(effect *carddata.Effect) string {
	switch value := effect.Value.(type) {
	case carddata.Quantity:
		if value.Side == carddata.SideOpponent {
			return signed(value.Amount, value.Resource) + " for the opponent"
		}
		return signed(value.Amount, value.Resource)
	case carddata.Damage:
		return fmt.Sprintf("%d damage", value.Amount)
	case carddata.Count:
		return message.String("draw {cards:# card|# cards}", value.Cards)
	}
	if effect.Act == carddata.ActReturnTarget {
		return "return a card from your discard pile to your hand"
	}
	return "counter the card on top of the stack"
}

func (d describer) condition(condition *carddata.Condition) string {
	switch value := condition.Value.(type) {
	case carddata.Count:
		return fmt.Sprintf("you have %d or more casts this turn", value.Cards)
	case carddata.Quantity:
		return fmt.Sprintf("%s %d or more %s",
			bySide(value.Side, "you have", "the opponent has"), value.Amount, resourceName(value.Resource))
	case carddata.Cause:
		return "the gain is from " + article(value.CardTypeRow(d.Tables).Name) + " card"
	}
	return string(condition.ID)
}

func (d describer) trigger(trigger *carddata.Trigger) string {
	types := slices.Collect(trigger.CausesRows(d.Tables))
	causes := lists.Map(types, func(cause *carddata.CardType) string { return article(cause.Name) })
	when := message.String("when {someoneGains} {resource} from {causes:or} card",
		bySide(trigger.Side, "you gain", "the opponent gains"), resourceName(trigger.Gains), causes)
	if limit, ok := trigger.PerTurn.Get(); ok {
		return times(limit) + " a turn, " + when
	}
	return when
}

// pile names each card of a list once, with its number of copies.
func (d describer) pile(cards []carddata.CardID) string {
	var names []string
	for _, card := range distinct(cards) {
		name := d.name(card)
		if n := lists.Count(cards, func(c carddata.CardID) bool { return c == card }); n > 1 {
			name += fmt.Sprintf(" ×%d", n)
		}
		names = append(names, name)
	}
	return strings.Join(names, ", ")
}

func distinct(cards []carddata.CardID) []carddata.CardID {
	return slices.Compact(slices.Sorted(slices.Values(cards)))
}

func resourceName(resource carddata.Resource) string { return capital(resource.String()) }

func signed(amount int64, resource carddata.Resource) string {
	return fmt.Sprintf("%+d %s", amount, resourceName(resource))
}

func times(n int64) string {
	if n == 2 {
		return "twice"
	}
	return message.String("{count:once|# times}", n)
}

func bySide(side carddata.Side, you, opponent string) string {
	if side == carddata.SideOpponent {
		return opponent
	}
	return you
}

func article(noun string) string {
	if strings.IndexAny(noun, "AEIOUaeiou") == 0 {
		return "an " + noun
	}
	return "a " + noun
}

func capital(text string) string { return message.String("{text:capital}", text) }
