package cards

import "github.com/rulesheet/rulesheet/generated/carddata"

// Grant changes a resource with no card as its cause, which play does only to Fandom.
func (g *Game) Grant(seat Seat, resource carddata.Resource, amount int64) {
	g.change(Event{Player: seat, Resource: resource, Amount: amount}, nil)
	g.events = nil
}
