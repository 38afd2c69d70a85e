package cards

import "github.com/rulesheet/rulesheet/generated/carddata"

// maxResource is where a resource stops growing. It is far from overflow, and exact
// in any reader of JSON.
const maxResource = 1_000_000_000_000_000

// perform carries out one effect of the spell on top of the stack.
func (g *Game) perform(effect *carddata.Effect, spell *Spell, frame Frame) {
	switch value := effect.Value.(type) {
	case carddata.Quantity:
		g.change(Event{Player: frame.Player.at(value.Side), Resource: value.Resource, Amount: value.Amount}, &frame)
	case carddata.Damage:
		spell.Damage = value.Amount
		g.emit(Event{Type: DamagePending, Player: frame.Player, Amount: value.Amount, Effect: effect.Order, Origin: frame.Origin})
	case carddata.Count:
		g.draw(frame.Player, value.Cards, frame.Origin)
	}
	switch effect.Act {
	case carddata.ActReturnTarget:
		if p := g.player(frame.Player); p.discard.take(spell.Target) {
			p.hand.add(spell.Target)
			g.emit(Event{Type: Returned, Player: frame.Player, Card: spell.Target, Origin: frame.Origin})
		}
	case carddata.ActCounterTop:
		if below := len(g.state.Stack) - 2; below >= 0 {
			victim := g.state.Stack[below]
			g.emit(Event{Type: Countered, Player: victim.Player, Card: victim.Card, Origin: frame.Origin})
			g.discard(below)
		}
	}
}

// holds reports whether an effect's condition, if it has one, is met now.
func (g *Game) holds(effect *carddata.Effect, frame *Frame) bool {
	condition, ok := effect.ConditionRow(g.tables)
	if !ok {
		return true
	}
	switch value := condition.Value.(type) {
	case carddata.Count:
		return int64(len(g.player(frame.Player).Casts)) >= value.Cards
	case carddata.Quantity:
		return *g.player(frame.Player.at(value.Side)).resource(value.Resource) >= value.Amount
	case carddata.Cause:
		return frame.Cause != "" && g.typeOf(frame.Cause).ID == value.CardType
	}
	return false
}

// change moves an event's Resource by its Amount, but not below 0. Every change
// comes through here, so none escapes a trigger or a victory. The frame is nil
// if no card's effect made it.
func (g *Game) change(e Event, by *Frame) {
	p, settings := g.player(e.Player), &g.tables.Settings
	held := p.resource(e.Resource)
	e.Type, e.Total = Changed, min(max(*held+e.Amount, 0), maxResource)
	e.Amount = e.Total - *held
	*held = e.Total
	if e.Amount == 0 {
		return
	}
	if by != nil {
		e.Origin = by.Origin
	}
	g.emit(e)
	if by != nil && e.Amount > 0 {
		g.queueTriggers(e.Player, e.Resource, *by)
	}
	switch {
	case p.Trend >= settings.WinningTrend:
		g.win(e.Player, ByTrend, e.Origin)
	case p.Composure <= settings.LosingComposure:
		g.win(e.Player.Other(), ByComposure, e.Origin)
	}
}
