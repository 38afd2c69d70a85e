package cards

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/rulesheet/rulesheet/generated/carddata"
)

// lastTurn is more than any game reaches, and keeps a refill from overflowing.
const lastTurn = 1 << 40

// Restore continues from a state. It refuses one that contradicts itself, or
// that names a card or a trigger which the tables lack. Other costs, effects,
// decks and settings are no obstacle: they apply from here on.
func Restore(tables *carddata.Tables, state State) (*Game, error) {
	g := newGame(tables, state.clone())
	if err := cmp.Or(playable(tables), checkProgress(&g.state), g.checkPlayer(1), g.checkPlayer(2)); err != nil {
		return nil, err
	}
	for i := range g.state.Stack {
		if err := g.checkSpell(&g.state.Stack[i]); err != nil {
			return nil, fmt.Errorf("card %d of the stack: %w", i+1, err)
		}
	}
	return g, nil
}

func checkProgress(s *State) error {
	switch {
	case s.Phase != Setup && s.Phase != Main && s.Phase != End:
		return fmt.Errorf("there is no phase %.40q", s.Phase)
	case s.Turn < 0 || s.Turn > lastTurn || (s.Turn == 0) != (s.Phase == Setup):
		return fmt.Errorf("turn %d has no %s phase", s.Turn, s.Phase)
	case !s.Priority.valid(), s.Winner != 0 && !s.Winner.valid(), !s.Active.valid() && (s.Active != 0 || s.Phase != Setup):
		return errors.New("the active player, the one with priority or the winner is neither 1 nor 2")
	case s.Phase == Setup && (s.Passed || s.Winner != 0 || len(s.Stack) > 0):
		return errors.New("setup has no pass, no stack and no winner")
	case s.Phase != Setup && len(s.Stack) == 0 && s.Passed == (s.Priority == s.Active):
		return errors.New("with an empty stack, the turn's player has priority until they pass")
	}
	return nil
}

func (g *Game) checkPlayer(seat Seat) error {
	p := g.player(seat)
	if min(p.Fandom, p.Trend, p.Composure) < 0 || max(p.Fandom, p.Trend, p.Composure) > maxResource {
		return fmt.Errorf("player %d has a resource that is negative or too large", seat)
	}
	cards := slices.Concat(p.Deck, p.Hand, p.Discard, p.InPlay)
	for _, spell := range g.state.Stack {
		if spell.Player != seat {
			continue
		}
		if !slices.Contains(p.Casts, spell.Card) {
			return fmt.Errorf("player %d has %.40q on the stack, and has not cast it this turn", seat, spell.Card)
		}
		cards = append(cards, spell.Card)
	}
	if len(cards) != p.Owned {
		return fmt.Errorf("player %d owns %d cards, but has %d", seat, p.Owned, len(cards))
	}
	err := g.checkIDs(append(cards, p.Casts...)...)
	for _, use := range p.Used {
		err = cmp.Or(err, g.checkUse(seat, use))
	}
	return err
}

func (g *Game) checkIDs(cards ...carddata.CardID) error {
	for _, card := range cards {
		if _, ok := g.tables.Cards.Get(card); !ok {
			return fmt.Errorf("there is no card %.40q", card)
		}
	}
	return nil
}

func (g *Game) checkUse(seat Seat, use Use) error {
	if _, ok := g.tables.Triggers.Get(use.Trigger); !ok {
		return fmt.Errorf("there is no trigger %.40q", use.Trigger)
	}
	if use.Slot < 0 || use.Slot >= len(g.player(seat).InPlay) {
		return fmt.Errorf("the card of the trigger %q is not in play", use.Trigger)
	}
	return nil
}

func (g *Game) checkSpell(spell *Spell) error {
	begun := len(spell.Frames) > 0
	switch {
	case !spell.Player.valid():
		return errors.New("its player is neither 1 nor 2")
	case spell.Damage < 0 || spell.Damage > maxAmount || spell.Triggers < 0:
		return errors.New("its damage or its count of triggers is out of range")
	case !begun && (spell.Damage > 0 || spell.Triggers > 0):
		return errors.New("it has damage or triggers, and has not begun to resolve")
	case begun && spell.Damage == 0 && !g.over():
		return errors.New("it has begun to resolve, and nothing has interrupted it")
	}
	var err error
	if spell.Target != "" {
		err = g.checkIDs(spell.Target)
	}
	for depth := range spell.Frames {
		err = cmp.Or(err, g.checkFrame(spell, depth))
	}
	return err
}

func (g *Game) checkFrame(spell *Spell, depth int) error {
	frame, own := spell.Frames[depth], spell.firstFrame()
	own.Done = frame.Done
	switch {
	case frame.Done < 0 || !frame.Player.valid():
		return errors.New("a frame's player or effect is out of range")
	case depth == 0 && frame != own:
		return errors.New("its first frame is not its own")
	case depth == 0:
		return nil
	}
	err := cmp.Or(g.checkIDs(frame.Cause), g.checkUse(frame.Player, frame.use()))
	if err == nil && g.player(frame.Player).InPlay[frame.Slot] != frame.Source {
		return fmt.Errorf("the card of the trigger %q is not in its slot", frame.Trigger)
	}
	return err
}
