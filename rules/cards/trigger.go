package cards

import (
	"slices"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// queueTriggers gives the top spell a frame for each trigger that answers a
// gain. They run before the effect after that gain: the turn's player's first,
// and each player's in the order that the cards entered play.
func (g *Game) queueTriggers(gainer Seat, resource carddata.Resource, by Frame) {
	spell, causeType := g.top(), g.typeOf(by.Source).ID
	queued := len(spell.Frames)
	for _, seat := range []Seat{g.state.Active, g.state.Active.Other()} {
		for slot, card := range g.player(seat).InPlay {
			if by.Trigger != "" && by.Player == seat && by.Slot == slot {
				continue // a card's own bonus never sets it off
			}
			for trigger := range g.tables.Triggers.ByCard(card) {
				if trigger.Gains == resource && seat.at(trigger.Side) == gainer && slices.Contains(trigger.Causes, causeType) {
					origin := Origin{Source: card, Trigger: trigger.ID, Cause: by.Source}
					spell.Frames = append(spell.Frames, Frame{Origin: origin, Player: seat, Slot: slot})
				}
			}
		}
	}
	slices.Reverse(spell.Frames[queued:])
}

// waiting reports whether the frame is a trigger that is queued and not yet set off.
func (f *Frame) waiting() bool { return f.Trigger != "" && f.Done == 0 }

// admit says what becomes of a queued trigger: Triggered, Spent or Stopped.
func (g *Game) admit(spell *Spell, frame *Frame) EventType {
	limit, limited := g.tables.Triggers.MustGet(frame.Trigger).PerTurn.Get()
	if limited && int64(lists.Count(g.player(frame.Player).Used, func(use Use) bool { return use == frame.use() })) >= limit {
		return Spent
	}
	if spell.Triggers >= g.tables.Settings.TriggerLimit {
		return Stopped
	}
	return Triggered
}

// setOff starts a queued trigger, unless a limit forbids it.
func (g *Game) setOff(spell *Spell, frame *Frame) bool {
	outcome := g.admit(spell, frame)
	g.emit(Event{Type: outcome, Player: frame.Player, Origin: frame.Origin})
	if outcome != Triggered {
		return false
	}
	spell.Triggers++
	p := g.player(frame.Player)
	p.Used = append(p.Used, frame.use())
	return true
}

func (f *Frame) use() Use { return Use{Trigger: f.Trigger, Slot: f.Slot} }
