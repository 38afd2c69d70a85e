package cardplay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/internal/base/words"
)

// book words the cards from their rows, so no card's text can go stale.
type book struct{ *carddata.Tables }

func (b book) name(card carddata.CardID) string { return b.Cards.MustGet(card).Name }

func (b book) typeName(card carddata.CardID) string {
	return b.Cards.MustGet(card).TypeRow(b.Tables).Name
}

// text is all that a card does, in sentences.
func (b book) text(card carddata.CardID) string {
	var sentences []string
	if own := b.effects(card, ""); own != "" {
		sentences = append(sentences, capital(own))
	}
	if b.Cards.MustGet(card).TypeRow(b.Tables).Stays {
		sentences = append(sentences, "Stays in play")
	}
	for trigger := range b.Triggers.ByCard(card) {
		sentences = append(sentences, capital(b.trigger(trigger))+": "+b.effects(card, trigger.ID))
	}
	return strings.Join(sentences, ". ") + "."
}

// effects are those of one of a card's triggers, or with "" the card's own.
func (b book) effects(card carddata.CardID, trigger carddata.TriggerID) string {
	var parts []string
	for order := int64(1); ; order++ {
		effect, ok := b.Effects.Get(card, order)
		if !ok {
			return strings.Join(parts, ", then ")
		}
		if effect.Trigger.Or("") != trigger {
			continue
		}
		part := deed(effect)
		if condition, ok := effect.ConditionRow(b.Tables); ok {
			part += " if " + b.condition(condition)
		}
		parts = append(parts, part)
	}
}

// deed is an effect without its condition.
func deed(effect *carddata.Effect) string {
	switch value := effect.Value.(type) {
	case carddata.Quantity:
		if value.Side == carddata.SideOpponent {
			return signed(value.Amount, value.Resource) + " for the opponent"
		}
		return signed(value.Amount, value.Resource)
	case carddata.Damage:
		return fmt.Sprintf("%d damage", value.Amount)
	case carddata.Count:
		return "draw " + count(value.Cards, "card")
	}
	if effect.Act == carddata.ActReturnTarget {
		return "return a card from your discard pile to your hand"
	}
	return "counter the card on top of the stack"
}

func (b book) condition(condition *carddata.Condition) string {
	switch value := condition.Value.(type) {
	case carddata.Count:
		return fmt.Sprintf("you have %d or more casts this turn", value.Cards)
	case carddata.Quantity:
		return fmt.Sprintf("%s %d or more %s", bySide(value.Side, "you have", "the opponent has"), value.Amount, resourceName(value.Resource))
	case carddata.Cause:
		return "the gain is from " + article(value.CardTypeRow(b.Tables).Name) + " card"
	}
	return string(condition.ID)
}

func (b book) trigger(trigger *carddata.Trigger) string {
	var causes []string
	for cause := range trigger.CausesRows(b.Tables) {
		causes = append(causes, article(cause.Name))
	}
	when := fmt.Sprintf("when %s %s from %s card", bySide(trigger.Side, "you gain", "the opponent gains"), resourceName(trigger.Gains), words.Or(causes))
	if limit, ok := trigger.PerTurn.Get(); ok {
		return times(limit) + " a turn, " + when
	}
	return when
}

// pile names each card of a list once, with its number of copies.
func (b book) pile(cards []carddata.CardID) string {
	var names []string
	for _, card := range distinct(cards) {
		name := b.name(card)
		if n := copiesOf(card, cards); n > 1 {
			name += fmt.Sprintf(" ×%d", n)
		}
		names = append(names, name)
	}
	return strings.Join(names, ", ")
}

func distinct(cards []carddata.CardID) []carddata.CardID {
	return slices.Compact(slices.Sorted(slices.Values(cards)))
}

func copiesOf(card carddata.CardID, cards []carddata.CardID) (n int) {
	for _, other := range cards {
		if other == card {
			n++
		}
	}
	return n
}
