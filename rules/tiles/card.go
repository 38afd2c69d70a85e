package tiles

import (
	"errors"

	"github.com/rulesheet/rulesheet/codegen/table"
	"github.com/rulesheet/rulesheet/generated/tiledata"
)

// wholeCard is all of a card, in percent.
const wholeCard = 100

// Card is the event of Lucky Scratch.
type Card struct {
	Prize     Prize `json:"prize,omitzero"` // drawn on landing
	Uncovered int64 `json:"uncovered"`      // percent
	// Revealed is set when the prize is paid.
	Revealed bool `json:"revealed"`
}

// RevealAt is the least whole percentage of a card that shows its prize.
func RevealAt(tables *tiledata.Tables) int64 {
	num, den := tables.Settings.ScratchRevealAt.Fraction()
	// Rounding down what may stay covered rounds up what may not.
	covered, _ := table.NewDecimal(den-num, den).Times(wholeCard)
	return wholeCard - covered
}

func (g *Game) newCard() *Card {
	g.storage.card = Card{}
	if drawn, won := g.tables.Scratch.Pick(&g.state.Rand); won {
		g.storage.card.Prize = Prize{Reward: drawn.Row.Reward, Amount: drawn.Count}
	}
	return &g.storage.card
}

func (c *Card) verbs(*Game) verbSet {
	if c.Revealed {
		return verbSet{closeEvent}
	}
	return verbSet{scratch}
}

func (c *Card) apply(g *Game, action Action) error {
	if action.verb == closeEvent {
		g.end()
		return nil
	}
	if action.arg < 1 || action.arg > wholeCard {
		return badArgument(scratch)
	}
	c.Uncovered = min(c.Uncovered+action.arg, wholeCard)
	g.emit(Event{Type: Scratched, Number: c.Uncovered})
	if c.Uncovered >= RevealAt(g.tables) {
		c.Revealed = true
		g.emit(Event{Type: Revealed, Reward: c.Prize.Reward, Number: c.Prize.Amount})
		g.pay(c.Prize)
	}
	return nil
}

func (c *Card) check(g *Game) error {
	if c.Uncovered < 0 || c.Uncovered > wholeCard || c.Revealed && c.Uncovered == 0 || !c.Revealed && c.Uncovered == wholeCard {
		return errors.New("how much of the card is uncovered does not fit whether its prize is revealed")
	}
	return c.Prize.check(g.tables, tiledata.EventScratch)
}
