package cardplay

import (
	"strings"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/play"
	"github.com/rulesheet/rulesheet/rules/cards"
	"github.com/rulesheet/rulesheet/rules/engine"
)

// resolve reads "cast Encore Spark Lightstick" and "first Comeback". Ids come before names.
func resolve(game *cards.Game, text string) (string, error) {
	tables, typed := game.Tables(), strings.Fields(strings.ToLower(text))
	action, err := cards.Parse(text)
	switch {
	case len(typed) < 2:
	case typed[0] == "first" && err != nil:
		if found := play.Named(tables.Seats.All(), func(s *carddata.Seat) string { return s.Name }, typed[1:]); len(found) == 1 {
			return cards.First(cards.Seat(found[0].Player)).String(), nil
		}
	case typed[0] == "cast" && (err != nil || !hasIDs(tables, action)):
		switch casts := readCasts(tables, typed[1:]); {
		case len(casts) == 1:
			return casts[0].String(), nil
		case len(casts) > 1:
			return "", engine.ErrBadArgument.Because("%s", message.New("that could mean {casts:or}; type one of those", casts))
		case err != nil:
			return "", engine.ErrBadArgument.Because("cast takes a card's name or id, and then its target's if it has one")
		}
	}
	return text, nil
}

func hasIDs(tables *carddata.Tables, cast cards.Action) bool {
	_, card := tables.Cards.Get(cast.Card())
	_, target := tables.Cards.Get(cast.Target())
	return card && (target || cast.Target() == "")
}

// readCasts is every way to take the words for a card, or for a card and its target.
func readCasts(tables *carddata.Tables, typed []string) (casts []cards.Action) {
	called := func(words []string) []*carddata.Card {
		if card, ok := tables.Cards.Get(carddata.CardID(strings.Join(words, " "))); ok {
			return []*carddata.Card{card}
		}
		return play.Named(tables.Cards.All(), func(c *carddata.Card) string { return c.Name }, words)
	}
	for _, card := range called(typed) {
		casts = append(casts, cards.Cast(card.ID))
	}
	for split := 1; split < len(typed); split++ {
		for _, card := range called(typed[:split]) {
			for _, target := range called(typed[split:]) {
				casts = append(casts, cards.CastAt(card.ID, target.ID))
			}
		}
	}
	return casts
}
