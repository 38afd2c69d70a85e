package cardplay

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/play"
	"github.com/rulesheet/rulesheet/rules/cards"
)

func (w viewer) show(game *cards.Game) string {
	state := game.State()
	text := headline(game) + "\n"
	if state.Phase != cards.Setup {
		text += field("Stack", stackText(game, state)) + field("Pending", pendingText(game, state))
	}
	for _, seat := range seats {
		text += w.side(game, seat)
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
	return fmt.Sprintf("Turn %d (%s's), %s phase, in progress. %s has priority.",
		p.Turn, game.Name(p.Active), p.Phase, game.Name(p.Priority))
}

// field is a labelled line, or nothing if there is no text.
func field(label, text string) string {
	if text == "" {
		return ""
	}
	const labelWidth = 11
	return termtext.Wrap(termtext.PadRight("  "+label, labelWidth), strings.Repeat(" ", labelWidth), termtext.Safe(text),
		play.ScreenWidth)
}

func stackText(game *cards.Game, state cards.State) string {
	d := describer{game.Tables()}
	var parts []string
	for _, spell := range slices.Backward(state.Stack) {
		part := game.Name(spell.Player) + "'s " + d.name(spell.Card)
		if spell.Target != "" {
			part += " (targeting " + d.name(spell.Target) + ")"
		}
		if len(spell.Frames) > 0 {
			part += " (partly resolved)"
		}
		parts = append(parts, part)
	}
	return cmp.Or(strings.Join(parts, ", on top of "), "empty")
}

func pendingText(game *cards.Game, state cards.State) string {
	var parts []string
	for _, damage := range slices.Backward(state.Pending()) {
		parts = append(parts, fmt.Sprintf("%d damage to %s from %s",
			damage.Amount, game.Name(damage.Player), describer{game.Tables()}.name(damage.Source)))
	}
	return cmp.Or(strings.Join(parts, ", then "), "nothing")
}

func (w viewer) side(game *cards.Game, seat cards.Seat) string {
	d, p := describer{game.Tables()}, game.Player(seat)
	text := message.String("{name}: {trend} Trend, {fandom} Fandom, {composure} Composure, {casts:# cast|# casts} this turn, {deck:# card|# cards} in the deck\n",
		termtext.Safe(game.Name(seat)), p.Trend, p.Fandom, p.Composure, p.Casts, p.Deck)
	hand := d.pile(p.Hand)
	if seat == w.hidden {
		hand = message.String("{hand:# hidden card|# hidden cards}", p.Hand)
	}
	return text + field("Hand", hand) + field("In play", d.inPlay(p)) + field("Discard", d.pile(p.Discard)) +
		field("Casts", d.casts(p.Casts))
}

func (d describer) inPlay(p cards.Player) string {
	var names []string
	for slot, card := range p.InPlay {
		used := lists.Count(p.Used, func(use cards.Use) bool { return use.Slot == slot })
		name := d.name(card)
		if used > 0 {
			name += " (used " + times(int64(used)) + " this turn)"
		} else if len(slices.Collect(d.Triggers.ByCard(card))) > 0 {
			name += " (not used this turn)"
		}
		names = append(names, name)
	}
	return strings.Join(names, ", ")
}

func (d describer) casts(casts []carddata.CardID) string {
	text := strings.Join(lists.Map(casts, d.name), ", ")
	if different := len(distinct(casts)); different < len(casts) {
		text += message.String(" ({count:# different card|# different cards})", different)
	}
	return text
}

// cardTexts spells out the hand of a player who has a choice to make, or who
// might wonder why they have none.
func cardTexts(game *cards.Game) string {
	d, progress := describer{game.Tables()}, game.Progress()
	hand := distinct(game.Player(progress.Priority).Hand)
	_, _, stacked := game.Top()
	choices := len(game.Legal())
	ownMain := progress.Phase == cards.Main && progress.Priority == progress.Active && !stacked
	if progress.Active == 0 || len(hand) == 0 || choices == 0 || choices == 1 && !ownMain {
		return ""
	}
	table := termtext.Table{Indent: "  "}
	for _, card := range hand {
		table.Row(d.name(card), fmt.Sprint("costs ", d.Cards.MustGet(card).Cost), d.typeName(card), ".")
	}
	text := "\n" + termtext.Safe(game.Name(progress.Priority)) + "'s cards:\n"
	for i, line := range table.Lines() {
		lead := strings.TrimSuffix(line, ".")
		text += termtext.Wrap(lead, strings.Repeat(" ", termtext.Width(lead)), termtext.Safe(d.text(hand[i])), play.ScreenWidth)
	}
	return text
}

func hint(game *cards.Game, action cards.Action) string {
	progress := game.Progress()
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
	return fmt.Sprintf("%d Fandom", game.Tables().Cards.MustGet(action.Card()).Cost)
}
