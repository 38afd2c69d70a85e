package cards

import (
	"slices"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/rules/engine"
)

func deal(tables *carddata.Tables, seed uint64, decks ...carddata.DeckID) *Game {
	g := newGame(tables, State{Progress: Progress{Phase: Setup, Priority: 1}, Rand: engine.NewRand(seed)})
	for i, deck := range decks {
		p := &g.players[i]
		for row := range tables.DeckCards.ByDeck(deck) {
			for range row.Copies {
				p.Deck = append(p.Deck, row.Card)
			}
		}
		p.Owned = len(p.Deck)
		p.Composure = tables.Settings.StartingComposure
		g.dealHand(Seat(i + 1))
	}
	g.events = nil
	return g
}

// dealHand shuffles a player's hand into the deck and draws an opening hand.
func (g *Game) dealHand(seat Seat) {
	p := g.player(seat)
	p.Deck, p.Hand = append(p.Deck, p.Hand...), p.Hand[:0]
	p.hand = newPile(&p.Hand)
	// Sorted first, so that reordering a sheet's rows deals the same games.
	slices.Sort(p.Deck)
	g.state.Rand.Shuffle(len(p.Deck), func(i, j int) { p.Deck[i], p.Deck[j] = p.Deck[j], p.Deck[i] })
	g.draw(seat, min(g.tables.Settings.OpeningHand, int64(len(p.Deck))), Origin{})
}

func (g *Game) chooseFirst(seat Seat) {
	g.state.Active, g.state.Priority = seat, seat
	g.emit(Event{Type: FirstChosen, Player: seat})
}

func (g *Game) settleHand(redraw bool) {
	s := &g.state
	if redraw {
		g.emit(Event{Type: Mulliganed, Player: s.Priority})
		g.dealHand(s.Priority)
	} else {
		g.emit(Event{Type: HandKept, Player: s.Priority})
	}
	if s.Priority == s.Active {
		s.Priority = s.Active.Other()
		return
	}
	g.beginTurn(s.Active)
}

func (g *Game) beginTurn(seat Seat) {
	s, settings := &g.state, &g.tables.Settings
	s.Turn++
	s.Phase = Main
	s.Active, s.Priority = seat, seat
	for _, p := range g.players {
		p.Casts, p.Used = p.Casts[:0], p.Used[:0]
	}
	g.emit(Event{Type: TurnBegan, Player: seat, Turn: s.Turn})
	g.draw(seat, settings.DrawsPerTurn, Origin{})
	if g.over() {
		return
	}
	turnsHad := (s.Turn + 1) / 2
	refill := turnsHad*settings.FandomPerTurn - g.player(seat).Fandom
	g.change(Event{Player: seat, Resource: carddata.ResourceFandom, Amount: refill, Reason: ByRefill}, nil)
}

func (g *Game) draw(seat Seat, count int64, origin Origin) {
	p := g.player(seat)
	for range count {
		if len(p.Deck) == 0 {
			if g.tables.Settings.EmptyDeckLoses {
				g.win(seat.Other(), ByEmptyDeck, origin)
			}
			return
		}
		card := p.Deck[len(p.Deck)-1]
		p.Deck = p.Deck[:len(p.Deck)-1]
		p.hand.add(card)
		g.emit(Event{Type: Drew, Player: seat, Card: card, Origin: origin})
	}
}

func (g *Game) pass() {
	s := &g.state
	g.emit(Event{Type: Passed, Player: s.Priority})
	if !s.Passed {
		s.Passed, s.Priority = true, s.Priority.Other()
		return
	}
	s.Passed, s.Priority = false, s.Active
	switch {
	case len(s.Stack) > 0:
		g.resolveTop()
	case s.Phase == Main:
		s.Phase = End
		g.emit(Event{Type: MainEnded, Player: s.Active})
	default:
		g.beginTurn(s.Active.Other())
	}
}

func (g *Game) cast(card, target carddata.CardID) {
	s := &g.state
	seat, p := s.Priority, g.player(s.Priority)
	p.hand.take(card)
	p.Casts = append(p.Casts, card)
	s.Passed, s.Priority = false, seat.Other()
	s.Stack = append(s.Stack, Spell{Card: card, Player: seat, Target: target})
	g.emit(Event{Type: Declared, Player: seat, Card: card, Target: target, Total: int64(len(p.Casts))})
	cost := g.tables.Cards.MustGet(card).Cost
	g.change(Event{Player: seat, Card: card, Resource: carddata.ResourceFandom, Amount: -cost, Reason: ByCost}, nil)
}
