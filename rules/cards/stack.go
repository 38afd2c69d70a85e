package cards

import (
	"slices"

	"github.com/rulesheet/rulesheet/generated/carddata"
)

// resolveTop takes the top card as far as it can go without more passes. Its
// frames are data and not Go's call stack, so that a save can hold a card that
// damage or victory has interrupted.
func (g *Game) resolveTop() {
	switch spell := g.top(); {
	case spell.Damage > 0:
		damage := spell.pending()
		spell.Damage = 0
		loss := Event{Player: damage.Player, Resource: carddata.ResourceComposure, Amount: -damage.Amount, Reason: ByDamage}
		g.change(loss, spell.frame())
	case spell.Target != "" && !g.player(spell.Player).discard.has(spell.Target):
		g.emit(Event{Type: Fizzled, Player: spell.Player, Card: spell.Card, Target: spell.Target})
		g.discard(len(g.state.Stack) - 1)
		return
	default:
		spell.Frames = append(spell.Frames, spell.firstFrame())
		g.emit(Event{Type: Resolving, Player: spell.Player, Card: spell.Card})
	}
	for !g.over() && g.top().Damage == 0 {
		if len(g.top().Frames) == 0 {
			g.finishTop()
			return
		}
		g.step(g.top())
	}
}

// step performs the next effect of a spell's innermost frame, or drops the frame.
func (g *Game) step(spell *Spell) {
	frame := spell.frame()
	effect := g.nextEffect(frame)
	if effect == nil || frame.waiting() && !g.setOff(spell, frame) {
		spell.Frames = spell.Frames[:len(spell.Frames)-1]
		return
	}
	frame.Done = effect.Order
	if !g.holds(effect, frame) {
		g.emit(Event{Type: Skipped, Player: frame.Player, Effect: effect.Order, Origin: frame.Origin})
		return
	}
	g.perform(effect, spell, *frame)
}

// nextEffect returns a frame's first effect after those that are done, or nil.
func (g *Game) nextEffect(frame *Frame) *carddata.Effect {
	for order := frame.Done + 1; ; order++ {
		if effect, ok := g.tables.Effects.Get(frame.Source, order); !ok || effect.Trigger.Or("") == frame.Trigger {
			return effect
		}
	}
}

func (g *Game) finishTop() {
	spell, last := g.top(), len(g.state.Stack)-1
	if !g.typeOf(spell.Card).Stays {
		g.discard(last)
		return
	}
	owner := g.player(spell.Player)
	owner.InPlay = append(owner.InPlay, spell.Card)
	g.emit(Event{Type: Entered, Player: spell.Player, Card: spell.Card})
	g.state.Stack = g.state.Stack[:last]
}

// discard moves a card from the stack to its owner's discard pile, which ends
// whatever it had still to do.
func (g *Game) discard(at int) {
	spell := g.state.Stack[at]
	g.state.Stack = slices.Delete(g.state.Stack, at, at+1)
	g.player(spell.Player).discard.add(spell.Card)
	g.emit(Event{Type: Discarded, Player: spell.Player, Card: spell.Card})
}
