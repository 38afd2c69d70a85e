package cards

import "slices"

// win ends the game where it stands, and names each effect that was still to
// come, in the order that it would have come.
func (g *Game) win(seat Seat, reason Reason, origin Origin) {
	g.state.Winner = seat
	g.emit(Event{Type: Won, Player: seat, Reason: reason, Origin: origin})
	for _, spell := range slices.Backward(g.state.Stack) {
		if spell.Damage > 0 {
			g.cutOff(*spell.frame())
		}
		if len(spell.Frames) == 0 {
			g.cutOffRest(spell.firstFrame())
		}
		for _, frame := range slices.Backward(spell.Frames) {
			if !frame.waiting() || g.admit(&spell, &frame) == Triggered {
				g.cutOffRest(frame)
			}
		}
	}
}

// cutOffRest leaves out an effect whose condition fails as the game ends, since
// victory is not what kept that one from happening.
func (g *Game) cutOffRest(frame Frame) {
	for effect := g.nextEffect(&frame); effect != nil; effect = g.nextEffect(&frame) {
		frame.Done = effect.Order
		if g.holds(effect, &frame) {
			g.cutOff(frame)
		}
	}
}

func (g *Game) cutOff(frame Frame) {
	g.emit(Event{Type: CutOff, Player: frame.Player, Effect: frame.Done, Origin: frame.Origin})
}
