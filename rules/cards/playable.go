package cards

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/rulesheet/rulesheet/generated/carddata"
)

// What the project file allows at most.
const (
	maxAmount   = 1_000_000
	maxCopies   = 10_000
	maxTriggers = 1000
	maxRefill   = 1000
)

// playable refuses tables that the engine would crash on, hang on or misread.
// The project file rules them out with better messages, but a snapshot can come
// from a copy of it whose checks were loosened.
func playable(tables *carddata.Tables) error {
	if err := cmp.Or(checkSettings(tables), checkCards(tables), checkEffects(tables)); err != nil {
		return fmt.Errorf("the tables cannot be played: %w", err)
	}
	return nil
}

func checkSettings(tables *carddata.Tables) error {
	_, has1 := tables.Seats.Get(1)
	_, has2 := tables.Seats.Get(2)
	switch s := &tables.Settings; {
	case !has1 || !has2:
		return errors.New("seats needs players 1 and 2")
	case s.TriggerLimit > maxTriggers || s.FandomPerTurn < 0 || s.FandomPerTurn > maxRefill:
		return errors.New("trigger_limit or fandom_per_turn is out of range")
	case s.StartingComposure < 0 || s.StartingComposure > maxResource || s.OpeningHand < 0:
		return errors.New("starting_composure or opening_hand is out of range")
	}
	return nil
}

func checkCards(tables *carddata.Tables) error {
	for card := range tables.Cards.All() {
		if id := string(card.ID); id != strings.ToLower(id) || strings.ContainsFunc(id, unicode.IsSpace) {
			return fmt.Errorf("the id %q has a capital or a space, so it cannot be typed", id)
		}
		if card.Cost < 0 {
			return fmt.Errorf("the cost of %s is negative", card.ID)
		}
	}
	for row := range tables.DeckCards.All() {
		if row.Copies > maxCopies {
			return fmt.Errorf("the deck %s has too many copies of %s", row.Deck, row.Card)
		}
	}
	return nil
}

func checkEffects(tables *carddata.Tables) error {
	for effect := range tables.Effects.All() {
		if _, follows := tables.Effects.Get(effect.Card, effect.Order-1); effect.Order != 1 && !follows {
			return fmt.Errorf("the effects of %s have a gap before number %d", effect.Card, effect.Order)
		}
		inRange := true
		switch value := effect.Value.(type) {
		case carddata.Quantity:
			inRange = -maxAmount <= value.Amount && value.Amount <= maxAmount
		case carddata.Damage:
			inRange = 1 <= value.Amount && value.Amount <= maxAmount
		}
		if !inRange {
			return fmt.Errorf("the amount of effect %d of %s is out of range", effect.Order, effect.Card)
		}
	}
	return nil
}
