package cardplay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/rules/cards"
)

const screenWidth = 100

// show has both hands open, since one keyboard plays both seats.
func show(game *cards.Game) string {
	state := game.State()
	text := headline(game) + "\n"
	if state.Phase != cards.Setup {
		text += field("Stack", stackText(game, state)) + field("Pending", pendingText(game, state))
	}
	for _, seat := range seats {
		text += side(game, seat)
	}
	return text + cardTexts(game)
}

func headline(game *cards.Game) string {
	p := game.Progress()
	switch {
	case p.Winner != 0:
		return fmt.Sprintf("Finished in turn %d: %s has won.", p.Turn, game.Name(p.Winner))
	case p.Phase == cards.Setup:
		return fmt.Sprintf("Setup: %s decides.", game.Name(p.Priority))
	}
	return fmt.Sprintf("Turn %d (%s's), %s phase, in progress. %s has priority.", p.Turn, game.Name(p.Active), p.Phase, game.Name(p.Priority))
}

// field is a labelled line, or nothing if there is no text.
func field(label, text string) string {
	if text == "" {
		return ""
	}
	const labelWidth = 11
	return termtext.Wrap(termtext.PadRight("  "+label, labelWidth), strings.Repeat(" ", labelWidth), termtext.Safe(text), screenWidth)
}

func stackText(game *cards.Game, state cards.State) string {
	b := book{game.Tables()}
	var parts []string
	for _, spell := range slices.Backward(state.Stack) {
		part := game.Name(spell.Player) + "'s " + b.name(spell.Card)
		if spell.Target != "" {
			part += " (targeting " + b.name(spell.Target) + ")"
		}
		if len(spell.Frames) > 0 {
			part += " (partly resolved)"
		}
		parts = append(parts, part)
	}
	if len(parts) == 0 {
		return "empty"
	}
	return strings.Join(parts, ", on top of ")
}

func pendingText(game *cards.Game, state cards.State) string {
	var parts []string
	for _, damage := range slices.Backward(state.Pending()) {
		parts = append(parts, fmt.Sprintf("%d damage to %s from %s", damage.Amount, game.Name(damage.Player), book{game.Tables()}.name(damage.Source)))
	}
	if len(parts) == 0 {
		return "nothing"
	}
	return strings.Join(parts, ", then ")
}

func side(game *cards.Game, seat cards.Seat) string {
	b, p := book{game.Tables()}, game.Player(seat)
	text := fmt.Sprintf("%s: %d Trend, %d Fandom, %d Composure, %s this turn, %s in the deck\n",
		termtext.Safe(game.Name(seat)), p.Trend, p.Fandom, p.Composure, count(int64(len(p.Casts)), "cast"), count(int64(len(p.Deck)), "card"))
	return text + field("Hand", b.pile(p.Hand)) + field("In play", b.inPlay(p)) + field("Discard", b.pile(p.Discard)) + field("Casts", b.casts(p.Casts))
}

func (b book) inPlay(p cards.Player) string {
	var names []string
	for slot, card := range p.InPlay {
		var used int64
		for _, use := range p.Used {
			if use.Slot == slot {
				used++
			}
		}
		name := b.name(card)
		if used > 0 {
			name += " (used " + times(used) + " this turn)"
		} else if len(slices.Collect(b.Triggers.ByCard(card))) > 0 {
			name += " (not used this turn)"
		}
		names = append(names, name)
	}
	return strings.Join(names, ", ")
}

func (b book) casts(casts []carddata.CardID) string {
	var names []string
	for _, card := range casts {
		names = append(names, b.name(card))
	}
	text := strings.Join(names, ", ")
	if different := len(distinct(casts)); different < len(casts) {
		text += " (" + count(int64(different), "different card") + ")"
	}
	return text
}

// cardTexts spells out the hand of a player who has a choice to make, or who
// might wonder why they have none.
func cardTexts(game *cards.Game) string {
	b, progress := book{game.Tables()}, game.Progress()
	hand := distinct(game.Player(progress.Priority).Hand)
	_, _, stacked := game.Top()
	choices, ownMain := len(game.Legal()), progress.Phase == cards.Main && progress.Priority == progress.Active && !stacked
	if progress.Active == 0 || len(hand) == 0 || choices == 0 || choices == 1 && !ownMain {
		return ""
	}
	table := termtext.Table{Indent: "  "}
	for _, card := range hand {
		table.Row(b.name(card), fmt.Sprint("costs ", b.Cards.MustGet(card).Cost), b.typeName(card), ".")
	}
	text := "\n" + termtext.Safe(game.Name(progress.Priority)) + "'s cards:\n"
	for i, line := range table.Lines() {
		lead := strings.TrimSuffix(line, ".")
		text += termtext.Wrap(lead, strings.Repeat(" ", termtext.Width(lead)), termtext.Safe(b.text(hand[i])), screenWidth)
	}
	return text
}

func hint(game *cards.Game, action cards.Action) string {
	b, progress := book{game.Tables()}, game.Progress()
	switch action {
	case cards.First(1):
		return game.Name(1)
	case cards.First(2):
		return game.Name(2)
	case cards.Keep():
		return "play with this hand"
	case cards.Mulligan():
		return "swap it for a new one, which is final"
	case cards.Pass():
		_, _, stacked := game.Top()
		switch {
		case !progress.Passed:
			return "gives " + game.Name(progress.Priority.Other()) + " priority"
		case stacked:
			return nextOnStack(game)
		case progress.Phase == cards.Main:
			return "ends the main phase"
		}
		return "ends the turn"
	}
	return fmt.Sprintf("%d Fandom", b.Cards.MustGet(action.Card()).Cost)
}
